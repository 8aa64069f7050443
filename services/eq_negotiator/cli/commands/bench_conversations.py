"""`eqn bench conversations`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Unpack

from cyclopts import Parameter

from eq_negotiator.bench.conversations.cases import Case, Household, Script, read_cases
from eq_negotiator.bench.conversations.handouts import Handout, read_handouts
from eq_negotiator.bench.conversations.judge import judge
from eq_negotiator.bench.conversations.player import Player
from eq_negotiator.bench.conversations.report import summarise, transcript
from eq_negotiator.bench.conversations.scripts import play_script
from eq_negotiator.bench.conversations.talk import Talk
from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for
from eq_negotiator.cli.files import output_file
from eq_negotiator.cli.parameters import Count, flag, one_of, positional
from eq_negotiator.cli.progress import each_at_once
from eq_negotiator.client import Client
from eq_negotiator.domain.errors import InputError
from eq_negotiator.measurement.chat import AT_ONCE, open_chat

_WHO_PLAYS = one_of()
_Open = Annotated[
    Path | None,
    Parameter("--open"),
    flag("only open the households, and write their briefs here for other players", "OUT"),
    _WHO_PLAYS,
]
_Judge = Annotated[
    Path | None,
    Parameter("--judge"),
    flag("judge the negotiations that --open wrote here", "OUT"),
    _WHO_PLAYS,
]


def conversations(
    file: Annotated[Path, positional("FILE", "scripts and households, as JSON lines")],
    /,
    *,
    persona_model: Annotated[flags.Player, flag("plays the households"), _WHO_PLAYS] = None,
    persona_url: flags.PlayerUrl = None,
    max_messages: Annotated[Count, flag("the most that the model sends in a conversation")] = 12,
    seed: flags.Seed = 0,
    to_open: _Open = None,
    to_judge: _Judge = None,
    limit: flags.Limit = None,
    transcripts: Annotated[Path | None, flag("also write them, with verdicts", "FILE")] = None,
    **given: Unpack[flags.Conversation],
) -> None:
    """Sound outcomes, messages, length and handoffs, in whole conversations."""
    cases = read_cases(file)
    opened = read_handouts(to_judge, cases)[:limit] if to_judge else []
    cases = cases[:limit]
    if (to_open or to_judge) and not given.get("server"):
        raise InputError("--open and --judge need --server, which keeps the negotiations")
    if to_open and transcripts:
        raise InputError("--open writes no transcripts; give --transcripts with --judge")
    if to_open and to_open.exists():
        raise InputError(f"{to_open} exists, and --judge may still need it; name a new file")
    if persona_url and not persona_model:
        raise InputError("--persona-url needs --persona-model")
    has_households = any(isinstance(case, Household) for case in cases)
    if has_households and not (persona_model or to_open or to_judge):
        raise InputError(f"{file} has households, so give --persona-model or --open")

    with ExitStack() as stack:
        path = to_open or transcripts
        output = stack.enter_context(output_file(path)) if path else None
        player = None
        if persona_model and has_households:
            player = Player(
                stack.enter_context(open_chat(persona_model, persona_url)), max_messages
            )
        client = stack.enter_context(client_for(given))
        talks = (
            ((case, Talk.stored(client, name)) for case, name in opened)
            if to_judge
            else _play(client, cases, player, seed)
        )
        if to_open:
            for case, talk in talks:
                print(Handout.of(case, talk).model_dump_json(), file=output, flush=True)
            return
        verdicts = []
        for number, (case, talk) in enumerate(talks, 1):
            verdicts.append(judge(case, talk))
            if output:
                print(transcript(number, verdicts[-1]), file=output, flush=True)
    print(json.dumps(summarise(verdicts)))


def _play(
    client: Client, cases: Sequence[Case], player: Player | None, seed: int
) -> Iterator[tuple[Case, Talk]]:
    """Without a player, a household is only opened."""

    def play(case: Case) -> tuple[Case, Talk]:
        talk = Talk.open(client, case)
        if isinstance(case, Script):
            play_script(client, case, talk)
        elif player:
            player.play(client, case, talk, seed)
        return case, Talk.stored(client, talk.name)

    return each_at_once(play, cases, "conversation", AT_ONCE)
