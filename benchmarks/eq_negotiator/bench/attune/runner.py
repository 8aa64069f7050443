"""Gets an answer for each case that the journal lacks, from a chat model or the encoder."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Generic

from pydantic import BaseModel
from tqdm import tqdm

from eq_negotiator.bench.attune.attunebench import AttuneBench
from eq_negotiator.bench.attune.closed_questions import askers
from eq_negotiator.bench.attune.conditions import Mode, PanasStrategy, Sitting
from eq_negotiator.bench.attune.suite import Answer, Case, EmotionSuite, Suite
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.measurement.chat import AT_ONCE, open_chat
from eq_negotiator.measurement.journal import Journal, fingerprint
from eq_negotiator.runtime.settings import load_settings


@dataclass(frozen=True)
class Results(Generic[Answer]):
    answers: Mapping[str, Answer]
    conditions: Mapping[str, object]
    asked: int = 0
    unparsed: int = 0
    # The measures that the answers speak to, if not all.
    only: Collection[str] | None = None


@dataclass(frozen=True)
class Candidate:
    """A chat model, and the terms of its test."""

    model: str
    url: str | None = None
    judge_model: str | None = None
    judge_url: str | None = None
    mode: Mode = Mode.DEFAULT
    strategy: PanasStrategy = PanasStrategy.ABSOLUTE
    max_chars: int | None = None
    seed: int = 0


class _Entry(BaseModel, Generic[Answer]):
    # Of the case, so that one whose file has changed is answered afresh.
    digest: str
    answer: Answer
    asked: int
    unparsed: int


# From a case to its answer, the number of questions asked, and the number not understood.
_Answering = Callable[[Case], tuple[Answer, int, int]]


def run_chat(suite: Suite[Case, Answer], folder: Path, candidate: Candidate) -> Results[Answer]:
    @contextmanager
    def start() -> Iterator[_Answering[Case, Answer]]:
        with ExitStack() as stack:
            chat = open_chat(candidate.model, candidate.url)
            new_asker = askers(stack.enter_context(chat), candidate.seed)
            new_judge = None
            if candidate.judge_model:
                judging = open_chat(candidate.judge_model, candidate.judge_url)
                new_judge = askers(stack.enter_context(judging), candidate.seed)

            def answer(case: Case) -> tuple[Answer, int, int]:
                asker, judge = new_asker(), new_judge() if new_judge else None
                terms = candidate.mode, candidate.strategy, candidate.max_chars
                found = suite.ask(case, Sitting(asker, judge, *terms))
                both = [each for each in (asker, judge) if each]
                return found, sum(e.asked for e in both), sum(e.unparsed for e in both)

            yield answer

    return _run(suite, folder, _conditions(suite, candidate), start, AT_ONCE, None)


def _conditions(suite: Suite[Case, Answer], candidate: Candidate) -> dict[str, object]:
    """Whatever could change an answer."""
    conditions: dict[str, object] = {
        "model": candidate.model,
        "answers": "in words" if candidate.url else "by likelihood",
    }
    if not candidate.url:
        conditions["quantization"] = load_settings().quantization
        if (folder := Path(candidate.model).expanduser()).is_dir():
            conditions["checkpoint"] = fingerprint(folder)
    if isinstance(suite, AttuneBench):
        conditions |= {
            "judge": candidate.judge_model or "none",
            "mode": candidate.mode,
            "PANAS strategy": candidate.strategy,
        }
    return conditions | {"characters shown": candidate.max_chars or "all", "seed": candidate.seed}


def run_encoder(
    suite: EmotionSuite[Case, Answer], folder: Path, weights: Path | None
) -> Results[Answer]:
    from eq_negotiator.emotion.encoder import EncoderReader  # An endpoint's user needs no torch.

    reader = EncoderReader(weights)

    def encode(texts: Sequence[str]) -> list[Perception]:
        return reader.read([own_words(text) for text in texts])

    @contextmanager
    def start() -> Iterator[_Answering[Case, Answer]]:
        yield lambda case: (suite.read(case, encode), 0, 0)

    conditions = {"model": f"encoder {reader.version}"}
    return _run(suite, folder, conditions, start, 1, suite.encoder_measures)


def _run(
    suite: Suite[Case, Answer],
    folder: Path,
    conditions: Mapping[str, object],
    start: Callable[[], AbstractContextManager[_Answering[Case, Answer]]],
    at_once: int,
    only: Collection[str] | None,
) -> Results[Answer]:
    conditions = {**conditions, "software version": version("eq-negotiator")}
    kind: type[_Entry[Answer]] = _Entry[suite.answer_type]  # type: ignore[name-defined]
    settled = {"kind of data": suite.title, **conditions}
    journal = Journal(folder, settled, kind, lambda entry: entry.digest, "answers")
    digests = {id: _digest(id, case) for id, case in suite.cases.items()}

    if waiting := [id for id in suite.cases if digests[id] not in journal.entries]:
        with ExitStack() as stack:
            answer = stack.enter_context(start())

            def settle(id: str) -> None:
                found, asked, unparsed = answer(suite.cases[id])
                journal.add(kind(digest=digests[id], answer=found, asked=asked, unparsed=unparsed))

            pool = ThreadPoolExecutor(at_once)
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
            work = as_completed([pool.submit(settle, id) for id in waiting])
            for done in tqdm(work, suite.unit, len(waiting), delay=1, mininterval=1):
                done.result()

    entries = {id: journal.entries[digest] for id, digest in digests.items()}
    return Results(
        {id: entry.answer for id, entry in entries.items()},
        conditions,
        sum(entry.asked for entry in entries.values()),
        sum(entry.unparsed for entry in entries.values()),
        only,
    )


def _digest(id: str, case: object) -> str:
    return hashlib.sha256(ascii((id, case)).encode()).hexdigest()[:16]
