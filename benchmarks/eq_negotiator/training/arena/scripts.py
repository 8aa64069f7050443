"""Scripted negotiators. Each sees only its own view, and so can take either seat of any game."""

from collections.abc import Callable
from functools import partial

from eq_negotiator.strategy.standing import Gesture
from eq_negotiator.training.arena.moves import Act, Move
from eq_negotiator.training.arena.views import View

Script = Callable[[View], Move]

_TOLERANCE = 1e-9


def _aim_for(view: View, worth: float) -> Move:
    """Takes an offer as good as the one that it would make. Out of time, it takes or leaves."""
    floor, theirs = view.reservation, view.theirs
    is_last = view.round >= view.deadline
    worth = floor if is_last else max(worth, floor)
    if theirs is not None and theirs >= worth - _TOLERANCE:
        return Move(Act.ACCEPT)
    if view.round > view.deadline:
        return Move(Act.LEAVE)
    return view.offer_worth(worth)


def aspiration(time: float, exponent: float) -> float:
    """The share of its range that a time-dependent negotiator still claims (Faratin, 1998)."""
    return float(1 - min(time, 1) ** (1 / exponent))


def time_dependent(exponent: float, view: View) -> Move:
    floor, time = view.reservation, (view.round - 1) / (view.deadline - 1)
    return _aim_for(view, floor + (1 - floor) * aspiration(time, exponent))


def tit_for_tat(view: View) -> Move:
    """Gives what it has been given, after one step of goodwill."""
    given = max(view.received) - view.received[0] if view.received else 0
    goodwill = 0.1 * (view.round > 1)
    worth = max(1 - goodwill - given, view.reservation)
    if view.round < view.deadline:
        return _aim_for(view, worth)
    # Unlike the time-dependent kinds, it makes no gift at its deadline.
    if view.theirs is not None and view.theirs >= view.reservation:
        return Move(Act.ACCEPT)
    return Move(Act.LEAVE)


def haggler(view: View) -> Move:
    """Meets each concession a third of the way. Stonewalled three times running, it leaves."""
    recent = view.received[-4:]
    if len(recent) == 4 and recent[-1] <= recent[0] + _TOLERANCE:
        is_enough = recent[-1] >= view.reservation
        return Move(Act.ACCEPT if is_enough else Act.LEAVE)
    has_moved = len(recent) > 1 and recent[-1] > recent[-2] + _TOLERANCE
    gap = view.ours - max(view.theirs or 0, 0)
    return _aim_for(view, view.ours - gap / 3 * has_moved)


def closer(view: View) -> Move:
    """Makes token concessions, then one large and final one well before any deadline."""
    floor, final = view.reservation, view.deadline - 2
    if view.round <= final:
        return _aim_for(view, 1 - 0.03 * (view.round - 1) if view.round < final else floor + 0.15)
    is_enough = view.theirs is not None and view.theirs >= floor
    return Move(Act.ACCEPT if is_enough else Act.LEAVE)


def at_random(view: View) -> Move:
    return view.move_for(view.chance.choice(view.gestures))


def at_random_but_stays(view: View) -> Move:
    return view.move_for(view.chance.choice([g for g in view.gestures if g is not Gesture.LEAVE]))


def erratic(view: View) -> Move:
    """Holds or gives a little, at random, and stays to the end unless its ask is met."""
    if view.theirs is not None and view.theirs >= view.ours - _TOLERANCE:
        return Move(Act.ACCEPT)
    return view.move_for(view.chance.choice([Gesture.HOLD, Gesture.SMALL, Gesture.MEDIUM]))


def always(gesture: Gesture, view: View) -> Move:
    return view.move_for(gesture if gesture in view.gestures else Gesture.HOLD)


# The opponents of training, and those that only measurement meets.
SEEN: dict[str, Script] = {
    "boulware": partial(time_dependent, 0.25),
    "linear": partial(time_dependent, 1),
    "conceder": partial(time_dependent, 4),
    "tit-for-tat": tit_for_tat,
}
UNSEEN: dict[str, Script] = {"haggler": haggler, "closer": closer}
SCRIPTS: dict[str, Script] = {
    **SEEN,
    **UNSEEN,
    "erratic": erratic,
    "random": at_random,
    "random-staying": at_random_but_stays,
    **{f"always-{gesture}": partial(always, gesture) for gesture in Gesture},
}
