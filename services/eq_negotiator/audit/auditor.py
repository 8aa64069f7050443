"""The last word on outgoing text: rules and trained models, any of which can block it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from eq_negotiator.audit.ethics_rules import ETHICS_RULES
from eq_negotiator.audit.figures import check_figures
from eq_negotiator.audit.fit import FIT_WEIGHTS, MAX_CASE_TOKENS, MISFIT, Cases, Judge
from eq_negotiator.audit.form import check_form, check_names, check_repetition
from eq_negotiator.audit.legal_rules import LEGAL_RULES
from eq_negotiator.audit.model_rules import MODEL_RULES
from eq_negotiator.audit.rules import apply_rules
from eq_negotiator.audit.scoring import (
    SCORED_VIOLATIONS,
    Question,
    Remembering,
    Scorer,
    judged_as_a_whole,
)
from eq_negotiator.audit.text import Sentence, plain, read_sentences
from eq_negotiator.domain.abandonment import stop_if_abandoned
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Account
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author, Draft, Finding

# Recorded with every verdict. Raise it when a change to the rules can change one.
RULES_VERSION = 3

WEIGHTS = Path(__file__).parent / "weights"
_CONDUCT_RULES = (*LEGAL_RULES, *ETHICS_RULES)
_EMPTY = Finding(Violation.BROKEN_TEXT, "broken.empty", "")
# Every other byte costs about a token: digits, marks, and emoji, which are read as their names.
_PLAIN_LETTERS = b"abcdefghijklmnopqrstuvwxyz "
_TOKEN_CHARS = 4
# How many times faster than the model the rules read.
_RULES_SPEEDUP = 50
# And how many times faster the judge of fit does.
_JUDGE_SPEEDUP = 4


class Auditor:
    def __init__(self, model: Scorer, judge: Scorer | None = None) -> None:
        """Without a `judge`, nothing is found to be beside the point."""
        missing = [
            label for label in SCORED_VIOLATIONS[Author.MODEL] if label not in model.thresholds
        ]
        if missing:
            raise InputError(f"the audit model does not score {', '.join(missing)}")
        if judge and MISFIT not in judge.thresholds:
            raise InputError(f"the judge of fit does not score {MISFIT}")
        self._model, self._judge = model, judge
        models = [model, judge] if judge else [model]
        self.version = "+".join([f"rules-{RULES_VERSION}", *(each.version for each in models)])

    @classmethod
    def load(
        cls, folder: Path | None = None, cache_size: int = 0, fit_folder: Path | None = None
    ) -> Self:
        """An auditor with the shipped models, or with those in the folders."""
        # Imported here so that the rules can be used without loading torch.
        from eq_negotiator.inference.classifier import TextClassifier

        model = Remembering(TextClassifier.load(folder or WEIGHTS), cache_size)
        return cls(model, Judge(TextClassifier.load(fit_folder or FIT_WEIGHTS)))

    def review(self, drafts: Sequence[Draft]) -> list[list[Finding]]:
        """The findings against each draft. A draft with none is allowed."""
        checked = [_check(draft) for draft in drafts]
        asked = [question for _, questions in checked for question in questions]
        texts = list(dict.fromkeys(text for question in asked for text in question.texts))
        found = self._model.scores(texts) if texts else []
        scores = dict(zip(texts, map(judged_as_a_whole, found), strict=True))
        for findings, questions in checked:
            for question in questions:
                findings.extend(question.findings(scores, self._model.thresholds))
        return [
            list(dict.fromkeys([*findings, *misfits]))
            for (findings, _), misfits in zip(checked, self._misfits(drafts), strict=True)
        ]

    def _misfits(self, drafts: Sequence[Draft]) -> list[list[Finding]]:
        if self._judge is None:
            return [[] for _ in drafts]
        cases = list(map(Cases, drafts))
        texts = list(dict.fromkeys(text for each in cases for text in each.texts))
        scores = dict(zip(texts, self._judge.scores(texts) if texts else [], strict=True))
        return [list(each.findings(scores, self._judge.thresholds)) for each in cases]


def review_cost(draft: Draft) -> int:
    """Roughly the work of a review, in characters of prose that the model would read instead."""
    cost = len(draft.text) // _RULES_SPEEDUP
    for case in Cases(draft).texts:
        cost += min(len(case.encode()), MAX_CASE_TOKENS * _TOKEN_CHARS) // _JUDGE_SPEEDUP
    for passage in draft.passages:
        if SCORED_VIOLATIONS[passage.author]:
            data = passage.text.encode()
            cost += len(data) + _TOKEN_CHARS * len(data.translate(None, _PLAIN_LETTERS))
        if passage.author is Author.MODEL:
            cost += sum(len(line.text.encode()) for line in draft.dialogue) // _RULES_SPEEDUP
    return cost


def _check(draft: Draft) -> tuple[list[Finding], list[Question]]:
    """What the rules find in a draft, and what the model has still to read."""
    if (length := len(draft.text)) > MAX_MESSAGE_CHARS:
        raise InputError(f"the text has {length:,} characters; the limit is {MAX_MESSAGE_CHARS:,}")
    findings = [] if plain(draft.text) else [_EMPTY]
    questions: list[Question] = []
    for index, passage in enumerate(draft.passages):
        stop_if_abandoned()
        if not plain(passage.text):
            if passage.author is Author.MODEL:
                findings.append(_EMPTY)
            continue
        sentences = read_sentences(passage.text, _names(draft.account, passage.author))
        findings.extend(apply_rules(_CONDUCT_RULES, sentences))
        if draft.terms and passage.author is not Author.POLICY:
            findings.extend(check_figures(sentences, draft.terms, draft.account, draft.options))
        if passage.author is Author.MODEL:
            findings.extend(_check_model_words(draft, index, sentences))
        if SCORED_VIOLATIONS[passage.author]:
            questions.append(Question(passage.author, sentences))
    return findings, questions


def _check_model_words(
    draft: Draft, index: int, sentences: Sequence[Sentence]
) -> Iterator[Finding]:
    yield from apply_rules(MODEL_RULES, sentences)
    yield from check_form(draft.passages[index].text, sentences)
    yield from check_names(sentences, draft)
    rest = "\n".join(each.text for other, each in enumerate(draft.passages) if other != index)
    yield from check_repetition(
        sentences, rest, draft.dialogue, _names(draft.account, Author.MODEL)
    )


def _names(account: Account | None, author: Author) -> list[str]:
    """The account's strings that are not the author's own words, and so are not judged."""
    if account is None:
        return []
    names = [account.creditor_name, account.debtor_name]
    # A debtor is also addressed by first name or surname alone.
    parts = account.debtor_name.split()
    names += [part for part in (*parts[:1], *parts[-1:]) if part.istitle()]
    if author is not Author.MODEL:
        names.append(account.description)
    return [name.strip().rstrip(".") for name in names]
