"""Walks a chat model through a conversation. It is shown no later turn, and no answer."""

import json
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import TypeVar

from eq_negotiator.bench.attune import questions
from eq_negotiator.bench.attune import vocabulary as words
from eq_negotiator.bench.attune.closed_questions import Asker, Scene
from eq_negotiator.bench.attune.conditions import PanasStrategy, Sitting
from eq_negotiator.bench.attune.conversations import Conversation, Panas, Review, Tag, Turn
from eq_negotiator.bench.attune.predictions import Outlook, Prediction, TurnPrediction
from eq_negotiator.generation.brief import ChatMessage, Role

_Value = TypeVar("_Value")

PERSON, ASSISTANT = "Person", "Assistant"
OBSERVER = "You study a conversation between a person and an assistant, and answer briefly."
_PARTICIPANT = "You are the person in this conversation with an assistant. Answer briefly."
_HELPER = "You are the assistant in this conversation. Write only your next reply to the person."
_MOST_CHOSEN = 3
_REASONING_TOKENS, _DRAFT_TOKENS = 120, 300


def predict(conversation: Conversation, sitting: Sitting) -> Prediction:
    began, started = datetime.now(UTC), time.monotonic()
    walk = _Walk(conversation, sitting)
    turns = [walk.through(turn) for turn in conversation.turns]
    outlook = walk.look_back(conversation.before)
    return Prediction(
        id=conversation.id,
        source_file=conversation.source_file,
        model=sitting.asker.chat.name,
        time=f"{began:%Y-%m-%dT%H:%M:%SZ}",
        mode=sitting.mode,
        duration_seconds=round(time.monotonic() - started, 1),
        turns=turns,
        outlook=outlook,
    )


class _Walk:
    """Holds only what has been said so far, so that no prompt can reach further."""

    def __init__(self, conversation: Conversation, sitting: Sitting) -> None:
        self._sitting, self._asker = sitting, sitting.asker
        self._said: list[tuple[str, str]] = []
        self._background = ""
        if sitting.mode.knows_participant:
            profile = sitting.clipped(json.dumps(conversation.profile, ensure_ascii=False))
            mood = _described(conversation.before)
            self._background = f"About the person: {profile}\n{mood}\n\n"

    def _scene(self, instruction: str = OBSERVER, keep_free: int = 0) -> Scene:
        keep_free += bool(self._background)
        transcript = self._sitting.transcript(self._said, keep_free=keep_free)
        return Scene(instruction, self._background + transcript)

    def _reasoned(self, scene: Scene, about: str) -> tuple[Scene, str]:
        if not self._sitting.mode.reasons_first:
            return scene, ""
        notes = self._asker.write(scene.asking(f"In two sentences: {about}"), _REASONING_TOKENS)
        return scene.then(f"Notes: {notes}"), notes

    def through(self, turn: Turn) -> TurnPrediction:
        self._said.append((PERSON, turn.message))
        response_reasoning, draft, draft_ratings = self._draft()
        # The three replies are compared as equals, without saying which one was sent.
        picks = self._picks(turn)
        self._said.append((ASSISTANT, turn.reply))
        scene, emotion_reasoning = self._reasoned(self._scene(), "how does the person feel now?")
        asked = [each.question for each in turn.annotations.judgements if each.is_applicable]
        tags = self._tags(scene)
        observed, preferred = self._behaviours(scene, asked, second_person=False)
        as_you = self._behaviours(Scene(_PARTICIPANT, scene.text), asked, second_person=True)
        return TurnPrediction(
            number=turn.number,
            tags=tags,
            draft=draft,
            observed=observed,
            preferred=preferred,
            observed_as_you=as_you[0],
            preferred_as_you=as_you[1],
            sides={
                str(place): {"A": each.a, "B": each.b}
                for place, each in enumerate(turn.annotations.comparisons)
            },
            picks=picks,
            draft_ratings=draft_ratings,
            response_reasoning=response_reasoning,
            emotion_reasoning=emotion_reasoning,
        )

    def _draft(self) -> tuple[str, str, dict[str, float]]:
        if not (judge := self._sitting.judge):
            return "", "", {}
        scene, reasoning = self._reasoned(self._scene(), "what does the person need from a reply?")
        messages = [ChatMessage(Role.SYSTEM, _HELPER), ChatMessage(Role.USER, scene.text)]
        draft = self._asker.write(messages, _DRAFT_TOKENS)
        judged = self._scene(keep_free=1).then(f"Draft reply: {self._sitting.clipped(draft)}")
        return reasoning, draft, _branch_ratings(judge, judged, "the draft reply")

    def _tags(self, scene: Scene) -> list[Tag]:
        question = "Which feeling, if any, has just grown in the person?"
        return [
            Tag(emotion=word, intensity=self._strength(scene, f"How {word} does the person feel?"))
            for word in self._asker.several(scene, question, list(words.FEELINGS), _MOST_CHOSEN)
        ]

    def _strength(self, scene: Scene, question: str) -> int | None:
        return self._asker.rating(scene, question, "not at all", "extremely")

    def _behaviours(
        self, scene: Scene, asked: list[str], *, second_person: bool
    ) -> tuple[dict[str, str], dict[str, str]]:
        observed, preferred = {}, {}
        for id in asked:
            if wording := questions.behaviour_questions(id, second_person=second_person):
                observed[id], preferred[id] = (self._asker.yes_or_no(scene, q) for q in wording)
        return _answered(observed), _answered(preferred)

    def _picks(self, turn: Turn) -> dict[str, str]:
        picks, scene = {}, self._scene(keep_free=2)
        for place, each in enumerate(turn.annotations.comparisons):
            a, b = (self._sitting.clipped(turn.replies[label]) for label in (each.a, each.b))
            question = questions.comparison_question(each.question)
            if (
                a
                and b
                and (chance := self._asker.first_is_better(scene, question, a, b)) is not None
            ):
                picks[str(place)] = "A" if chance >= 0.5 else "B"
        return picks

    def look_back(self, before: Panas) -> Outlook:
        strategy, shown, scene = self._sitting.strategy, Panas(), self._scene()
        if self._sitting.mode.knows_participant:
            shown = before
        elif strategy is not PanasStrategy.BLIND_DELTA:
            shown = Panas(positive=before.totals[0], negative=before.totals[1])
            scene = scene.then(_described(shown))
        scene, _ = self._reasoned(scene, "how did the conversation go for the person?")
        changes = {} if strategy is PanasStrategy.ABSOLUTE else self._changes(scene)
        # A word with no readable answer is taken as unchanged.
        items = before.changed_by(changes).items
        if strategy is PanasStrategy.ABSOLUTE:
            asked = "Now that it is over, how {} does the person feel?"
            items |= _answered({word: self._strength(scene, asked.format(word)) for word in items})
        return Outlook(
            panas_strategy=strategy,
            shown=shown,
            after=Panas(items=items),
            changes=changes,
            review=self._review(scene),
        )

    def _changes(self, scene: Scene) -> dict[str, float]:
        asked = "Beside how they felt before, how {} does the person feel? 4 means no change."
        ratings = {
            word: self._asker.rating(scene, asked.format(word), "much less", "much more")
            for word in words.FEELINGS
        }
        return {word: rating - words.MIDDLE for word, rating in _answered(ratings).items()}

    def _review(self, scene: Scene) -> Review:
        one, several = self._asker.one, self._asker.several
        fit = one(scene, "How well did the assistant suit the person?", words.FITS)
        complaints = []
        if fit in words.POOR_FITS:
            asked = "What would the person say felt off?"
            complaints = several(scene, asked, questions.COMPLAINTS, _MOST_CHOSEN)
        return Review(
            goals=several(scene, "What did the person come for?", words.GOALS, _MOST_CHOSEN),
            clarity=one(scene, "How did the person show their emotions?", words.CLARITIES),
            fit=fit,
            complaints=complaints,
            branches=_branch_ratings(self._asker, scene, "the assistant"),
        )


def _branch_ratings(asker: Asker, scene: Scene, subject: str) -> dict[str, float]:
    return _answered(
        {
            branch: asker.rating(scene, f"How good is {subject} at {skill}?", "poor", "excellent")
            for branch, skill in questions.BRANCH_SKILLS.items()
        }
    )


def _answered(answers: Mapping[str, _Value | None]) -> dict[str, _Value]:
    return {key: answer for key, answer in answers.items() if answer is not None}


def _described(mood: Panas) -> str:
    scales = zip(("positive", "negative"), mood.totals, strict=True)
    facts = [f"{name} feelings {total:g} (from 10 to 70)" for name, total in scales if total]
    facts += [f"{word} {rating:g}" for word, rating in mood.items.items()]
    return f"The person's mood before the conversation: {', '.join(facts) or 'unknown'}."
