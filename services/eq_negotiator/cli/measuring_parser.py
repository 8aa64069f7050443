"""The commands that measure the product."""

from pathlib import Path
from typing import Any

from eq_negotiator.cli import flags
from eq_negotiator.cli.arena_parser import add_arena
from eq_negotiator.cli.arguments import (
    DEFAULT,
    SERVICES,
    add_command,
    add_group,
    amount,
    count,
    count_or_zero,
    names,
    positive,
)


def add_measuring_commands(commands: Any) -> None:
    _simulate(commands)
    _experiment(commands)
    add_arena(commands)
    _load(commands)
    _bench(commands)


def _simulate(commands: Any) -> None:
    command = add_command(commands, "simulate", "Play a portfolio against simulated debtors.")
    add = command.add_argument
    flags.add_cases(command)
    add(
        "--debtor",
        default="standard",
        metavar="NAME",
        help="standard, angry, sad, fearful, disgusted, joyful, surprised, threatening, lying,"
        " victim, stonewalling, hardship, immovable, probing, waiting, mirroring, salaried,"
        " tradesman, clerk, dealer, landlord, or mixed for each in turn" + DEFAULT,
    )
    flags.add_limit(command, "use only the first N cases")
    flags.add_mandate(command, flags.USUAL_DAYS)
    flags.add_currency(command)
    flags.add_seed(command, "the debtors")
    add("--transcripts", type=Path, metavar="FILE.jsonl", help="also write every turn here")
    flags.add_json(command)
    flags.add_conversation(command)


def _experiment(commands: Any) -> None:
    command = add_command(commands, "experiment", "Compare creditors on the same debtors.")
    add = command.add_argument
    flags.add_cases(command)
    flags.add_output_folder(command)
    add(
        "--creditors",
        type=names,
        metavar="A,B",
        help="of bare, accept, schedule, quick-schedule, fixed-tone, wsls, wsls-hmm, anticipating,"
        " learned (default: all but bare, and learned if it is given)",
    )
    add("--learned", type=Path, metavar="FOLDER", help="a policy from `eqn train`, to play it")
    add(
        "--debtors",
        type=names,
        metavar="A,B",
        help="as for `eqn simulate`, or persona (default: all but persona)",
    )
    add("--tones", type=names, metavar="A,B", help="of deaf, rapport, leverage (default: deaf)")
    add("--seeds", type=count, default=1, metavar="N", help="runs of each case" + DEFAULT)
    flags.add_limit(command, "use only the first N cases")
    flags.add_mandate(command, {"max_days": flags.USUAL_DAYS["max_days"]})
    add("--wordless", action="store_true", help="trade typed moves with the strategy: no models")
    add(
        "--audited",
        type=count_or_zero,
        metavar="N",
        help="score conduct in N cases only (default: all)",
    )
    for side, plays in (("bare", "the bare creditor"), ("persona", "the persona debtor")):
        add(f"--{side}-model", metavar="MODEL", help=f"the chat model that plays {plays}")
        add(f"--{side}-url", metavar="URL", help="an OpenAI-compatible server that has it")
    flags.add_json(command)
    flags.add_engine(command)
    flags.add_server(command)


def _load(commands: Any) -> None:
    command = add_command(commands, "load", "Load-test a deployment with whole conversations.")
    add = command.add_argument
    flags.add_cases(command)
    add("--service", choices=SERVICES, default="negotiation", help="what to call" + DEFAULT)
    add("--conversations", type=count, metavar="N", help="how many at once (default: 8)")
    add("--think", type=amount, default=0, metavar="SECONDS", help="each one's pause" + DEFAULT)
    add("--rate", type=positive, metavar="N", help="instead, start N turns a second, come what may")
    add("--poisson", action="store_true", help="space the arrivals at random, not evenly")
    add(
        "--sweep",
        type=positive,
        metavar="SECONDS",
        help="find the highest rate whose p95 is within this, starting from --rate or 1",
    )
    add("--duration", type=positive, default=30, metavar="SECONDS", help="of a step" + DEFAULT)
    add("--warm-up", type=amount, default=5, metavar="SECONDS", help="not counted" + DEFAULT)
    add("--timeout", type=positive, default=120, metavar="SECONDS", help="of a call" + DEFAULT)
    add("--connections", type=count, default=4, metavar="N", help="to open" + DEFAULT)
    flags.add_seed(command, "the traffic")
    add("--report", type=Path, metavar="FILE.html", help="also write a page with plots")
    flags.add_json(command)
    flags.add_conversation(command)


def _bench(commands: Any) -> None:
    measures = add_group(commands, "bench", "Measure accuracy or speed.", "measure")
    for name, does in {
        "signals": "Recall and false stops on messages labelled with signals.",
        "offers": "Exact readings and false acceptances on messages labelled with terms.",
        "emotions": "Multi-label F1 on messages labelled with emotions.",
        "audit": "Replies blocked and allowed, on replies labelled with violations.",
        "answers": "Questions answered rightly, on questions labelled with facts.",
        "wording": "First drafts passed and sentences repeated, on scripted conversations.",
    }.items():
        measure = add_command(measures, name, does)
        flags.add_lines(measure)
        flags.add_limit(measure, "use only the first N lines")
        if name == "wording":
            measure.add_argument("--replies", action="store_true", help="print the replies first")
        else:
            measure.add_argument("--mistakes", action="store_true", help="list the lines got wrong")
        if name in ("emotions", "answers", "wording"):
            flags.add_engine(measure)
    encoder = add_command(measures, "encoder", "A service's throughput against its bare encoder's.")
    encoder.add_argument("service", choices=["emotion", "audit"], help="whose encoder")
    encoder.add_argument("file", type=Path, metavar="FILE.jsonl", help="lines with a text")
    serving = add_command(measures, "serving", "The five services under load, on this machine.")
    add = serving.add_argument
    benchmarks = ["overhead", "throughput", "costs", "overload", "growth", "soak"]
    add("benchmark", choices=benchmarks, help="what to measure")
    add(
        "--duration",
        type=positive,
        metavar="SECONDS",
        help="of a run (default: 60, or 1200 for a soak)",
    )
    add("--postgres", metavar="URL", help="use a scratch schema there, instead of SQLite")
    flags.add_model(serving, "by device for overhead, and templates for the rest")
    add_command(measures, "arena", "Scripted episodes a second, on one core.")
    humans = add_command(measures, "humans", "The arena's scoring against people's recorded deals.")
    humans.add_argument(
        "game", choices=["casino", "craigslist", "job-interview"], help="whose deals"
    )
    humans.add_argument("file", type=Path, metavar="FILE.jsonl", help="the publisher's dialogues")
    # This one has its own parser, so that it can run where only torch is installed.
    generation = add_command(measures, "generation", "The engine against peers.", add_help=False)
    generation.set_defaults(forward_to="eq_negotiator.bench.generation")
