"""The stages as `eqn train` runs them: from what is on disk to a finished policy's folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation import adapters
from eq_negotiator.generation.policies import Note
from eq_negotiator.measurement.journal import fingerprint
from eq_negotiator.training.arena.agents import open_agent
from eq_negotiator.training.arena.catalogue import game_called
from eq_negotiator.training.learning import distillation, ppo, recorded_ppo, warm_up
from eq_negotiator.training.learning.origin import Origin
from eq_negotiator.training.learning.policy import Policy
from eq_negotiator.training.learning.rollouts import Ground, validate
from eq_negotiator.training.learning.runs import Run, processes
from eq_negotiator.training.learning.transfer import Transfer


@dataclass(frozen=True)
class Recipe:
    origin: Origin
    output: Path
    seed: int
    episodes: int
    iterations: int = 1
    learning_rate: float = 0
    # Scenario files, by game.
    data: Mapping[str, Path] = field(default_factory=dict)

    def warm_up(self, games: Sequence[str], teacher: str, traces: bool) -> None:
        grounds = self._grounds(games)
        with open_agent(teacher) as agent:
            run = self._run("warm-up", games, teacher=teacher, traces=traces)
            warm_up.warm_up(run, grounds, agent, self.episodes, traces)
        run.finish(self._note(), f"warm-up{' with traces' * traces}", games)

    def ppo(self, game: str) -> None:
        (ground,) = self._grounds([game])
        run = self._run("PPO", [game])
        ppo.train_ppo(run, ground, self.episodes)
        run.finish(self._note(), "PPO", [game])

    def ppo_on_recorded(self, rollouts: Path) -> None:
        judged = recorded_ppo.judged_calls(rollouts)
        player = judged[0].call
        if not self.origin.adapter:
            if player.adapter:
                raise InputError(f"{player.adapter} played these; give its folder as --start")
            self = replace(self, origin=replace(self.origin, model=player.model))
        elif _digest(player.adapter) != _digest(adapters.fingerprint(self.origin.adapter)):
            raise InputError(f"{self.origin.adapter} is not the policy that played these")
        quantization = recorded_ppo.quantization_of(player)
        if self.origin.quantization not in (None, quantization):
            raise InputError(f"these were played with --quantization {quantization}; train so too")
        self = replace(self, origin=replace(self.origin, quantization=quantization))
        run = self._run("PPO on recorded episodes", [], rollouts=fingerprint(rollouts))
        recorded_ppo.train_on_recorded(run, judged)
        run.finish(self._note(), "PPO on recorded episodes", [])

    def transfer(self, folders: Sequence[Path]) -> Transfer:
        specialists = specialists_in(folders)
        grounds = self._grounds(list(specialists))
        policy = Policy(replace(self.origin.after(folders[0]), adapter=None), self.seed)

        def rewards() -> dict[str, float]:
            scores = (validate(policy, each, self.episodes, self.seed) for each in grounds)
            return {game: round(score, 4) for game, score in zip(specialists, scores, strict=True)}

        untrained, rows = rewards(), {}
        for game, folder in specialists.items():
            policy.load(folder)
            rows[game] = rewards()
        folders_by_game = {game: folder.resolve() for game, folder in specialists.items()}
        return Transfer(specialists=folders_by_game, untrained=untrained, rewards=rows)

    def cascade(self, transfer: Transfer) -> None:
        """The first game's specialist is the first stage. The last stage's folder is the output."""
        first, *rest = order = transfer.order()
        self._grounds(order)
        start = transfer.specialists[first]
        for number, game in enumerate(rest, 2):
            output = self.output if game == rest[-1] else self.output / f"{number}-{game}"
            data = {name: path for name, path in self.data.items() if name == game}
            replace(self, origin=self.origin.after(start), output=output, data=data).ppo(game)
            start = output

    def distill(self, folders: Sequence[Path]) -> None:
        specialists = specialists_in(folders)
        self = replace(self, origin=self.origin.after(self.origin.adapter or folders[0]))
        _check_alike([self.origin.note, Note.read(folders[0])], "the student and its teachers")
        games, grounds = list(specialists), self._grounds(list(specialists))
        run = self._run("distillation", games, teachers=fingerprint(*folders))
        teachers = [
            distillation.Teacher(run.policy, run.policy.weights_in(folder), ground)
            for folder, ground in zip(folders, grounds, strict=True)
        ]
        distillation.distill(run, teachers, self.episodes)
        run.finish(self._note(*folders), "distillation", games)

    def _note(self, *teachers: Path) -> Note:
        notes = [self.origin.note, *map(Note.read, teachers)]
        seen = {each for note in notes for each in note.data}
        data = sorted(seen.union(map(fingerprint, self.data.values())))
        return notes[0].model_copy(update={"data": data})

    def _grounds(self, names: Sequence[str]) -> list[Ground]:
        games = list(map(game_called, names))
        if strays := [name for name in self.data if name not in names]:
            raise InputError(f"--data names {strays[0]}, which is not being played")
        return [
            Ground(game, game.scenarios_in(self.data[game.name]) if game.name in self.data else ())
            for game in games
        ]

    def _run(self, stage: str, games: Sequence[str], **more: object) -> Run:
        origin = self.origin
        if origin.adapter and origin.adapter.resolve() == self.output.resolve():
            raise InputError("--output must not be the folder that the run starts from")
        conditions = {
            "stage": stage,
            "game": ", ".join(games),
            "model": origin.model,
            "number of layers": origin.layers,
            "start": fingerprint(origin.adapter) if origin.adapter else "none",
            "number of episodes": self.episodes,
            "data": fingerprint(*self.data.values()) if self.data else "none",
            **more,
        }
        processes(origin.device)
        return Run(
            Policy(origin, self.seed),
            self.output,
            conditions,
            iterations=self.iterations,
            learning_rate=self.learning_rate,
            seed=self.seed,
        )


def _digest(adapter: str) -> str:
    """Without the folder's name, which may have changed."""
    return adapter.rpartition("-")[2]


def specialists_in(folders: Sequence[Path]) -> dict[str, Path]:
    """By the game that each was last trained on."""
    notes = list(map(Note.read, folders))
    specialists = {n.games[-1]: each for n, each in zip(notes, folders, strict=True) if n.games}
    if len(specialists) < max(len(folders), 2):
        raise InputError("give two or more policies, each trained on a different game")
    _check_alike(notes, "the specialists")
    return specialists


def _check_alike(notes: Sequence[Note], who: str) -> None:
    if len({(note.model, note.layers) for note in notes}) > 1:
        raise InputError(f"{who} must adapt the same layers of the same model")
