from eq_negotiator.training.arena.batches import Agent


class Reciting(Agent):
    """Says its lines in order, and then repeats the last."""

    def __init__(self, *lines):
        self.lines = lines

    def choose(self, views):
        return [self.lines[min(view.round, len(self.lines)) - 1] for view in views]
