"""Moves as text, for people and for models that write."""

import re

from eq_negotiator.strategy.standing import Gesture
from eq_negotiator.training.arena.moves import Act, Event, IllegalMoveError, Move, Source
from eq_negotiator.training.arena.views import View

_LONGEST_WORDS = 1000
_MARKUP = re.compile(r"[*`\"]|^[\W_]+")
_FIRST_WORD = re.compile(r"(?:(?:my )?move\W+)?([a-z]+)_*:?", re.I)
# A move ends with its line or its sentence, or at a bar.
_END_OF_MOVE = re.compile(r"[\n|]|[.!;]+[*`\"]*(?=\s|$)")
_SYNONYMS = {"quit": "leave", "decline": "leave", "propose": "offer"}
_SPEAKERS = {Source.US: "You", Source.THEM: "They", Source.REFEREE: "Referee"}


def rules(view: View) -> str:
    return (
        f"{view.seat.briefing}\n\n"
        "Start each answer with one move, on a line of its own:\n"
        f"offer {view.seat.form}\naccept\nreject\n"
        + ("leave\n" if Gesture.LEAVE in view.gestures else "")
        + "hold (ask as much as before)\nsmall, medium or large (concede that much)\n"
        "Anything that you write on later lines is sent to the other side."
    )


def read_move(text: str, view: View) -> Move:
    """A move binds, so it must be whole and alone: "Accept if you drop to $50" is no move."""
    line, *rest = _END_OF_MOVE.split(text.strip(), maxsplit=1)
    line, words = _MARKUP.sub("", line), "".join(rest).lstrip(" \t\r\n|")[:_LONGEST_WORDS]
    found = _FIRST_WORD.match(line)
    name = _SYNONYMS.get(found[1].lower(), found[1].lower()) if found else ""
    if not found or name not in (*Act, *Gesture):
        raise IllegalMoveError("start with offer, accept, reject or another listed move.")
    terms = line[found.end() :].strip()
    if name == Act.OFFER:
        return Move(Act.OFFER, view.seat.read(terms), words)
    if terms:
        raise IllegalMoveError(f"{name} must stand alone, with any words on the next line.")
    if name == Act.REJECT:
        return Move(Act.REJECT, None, words)
    if name not in view.gestures:
        raise IllegalMoveError(f"you cannot {name} now.")
    return view.move_for(Gesture(name))._replace(words=words)


def write_move(move: Move, view: View) -> str:
    """As `read_move` reads it."""
    line = move.act if move.terms is None else f"{move.act} {view.seat.describe(move.terms)}"
    return f"{line}\n{move.words}".strip()


def write_event(event: Event, view: View) -> str:
    is_notice = event.source is Source.REFEREE
    said = event.move.words if is_notice else write_move(event.move, view)
    # On one line, so that an opponent's words cannot pose as the referee's.
    return f"{_SPEAKERS[event.source]}: {' | '.join(said.splitlines())}"
