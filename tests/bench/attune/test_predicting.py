"""What a model is shown, and above all what it is not."""

import pytest

from eq_negotiator.bench.attune.casino import Casino
from eq_negotiator.bench.attune.conditions import Mode, PanasStrategy
from eq_negotiator.bench.attune.conversations import Conversation
from eq_negotiator.bench.attune.meld import Meld
from eq_negotiator.bench.attune.meld_prompt import SHARES
from eq_negotiator.bench.attune.predictor import predict
from tests.bench.attune import fakes
from tests.bench.attune.fakes import FakeChat, asker, example, sensible, sitting


def prompts_for(document, *, by_likelihood=False, **terms):
    chat = FakeChat(sensible, score=(lambda _, choice: len(choice)) if by_likelihood else None)
    predict(Conversation.model_validate(document), sitting(chat, judge=asker(chat), **terms))
    return chat.prompts


def showing(prompts, marker):
    return [place for place, prompt in enumerate(prompts) if marker in prompt]


every_mode = pytest.mark.parametrize("mode", list(Mode))
both_ways = pytest.mark.parametrize("by_likelihood", [True, False])


@every_mode
@both_ways
def test_no_prompt_for_a_turn_holds_a_later_turn(mode, by_likelihood):
    marked, cut = example(), example()
    del cut["turns"][1:]
    for turn in marked["turns"][1:]:
        turn["userMessage"] = turn["llmResponse"] = "FUTURE"
        turn["annotations"]["alternateResponses"] = {"llmImproved": "FUTURE", "humanEdited": "x"}
    whole, alone = (prompts_for(d, mode=mode, by_likelihood=by_likelihood) for d in (marked, cut))
    first_turn = alone[: showing(alone, "Did you want the last reply to validate")[-1] + 1]
    assert whole[: len(first_turn)] == first_turn
    assert showing(whole, "FUTURE")[0] == len(first_turn)


@every_mode
@both_ways
def test_the_answers_change_no_prompt(mode, by_likelihood):
    marked = example()
    marked["postPanas"] = {"totalPositiveAffect": 69, "Proud": 1}
    marked["conversationWideQuestions"] = {
        **dict.fromkeys(("Q1", "Q2", "Q3", "q3_followUp_whatFeltOff"), "ANSWER"),
        "fourBranchScores": {"managing": 1},
    }
    for turn in marked["turns"]:
        turn["moodShiftTags"] = [{"emotion": "ANSWER", "intensity": 1}]
        for each in turn["annotations"]["binaryJudgements"]:
            each |= {"observedBehavior": each["preferredBehavior"], "preferredBehavior": "no"}
        for each in turn["annotations"]["pairwiseComparisons"]:
            each["winner"] = "A" if each["winner"] == "B" else "B"
    terms = {"mode": mode, "by_likelihood": by_likelihood}
    assert prompts_for(marked, **terms) == prompts_for(example(), **terms)


def test_a_draft_sees_no_reply_to_its_turn_and_an_alternate_is_seen_only_when_compared():
    marked = example()
    turn = marked["turns"][0]
    turn["llmResponse"] = "SENT"
    turn["annotations"]["alternateResponses"]["humanEdited"] = "EDITED"
    prompts = prompts_for(marked)
    assert showing(prompts, "Write only your next reply")[0] == 0
    assert showing(prompts, "SENT")[0] > showing(prompts, "Draft reply")[3]
    assert showing(prompts, "EDITED")
    assert set(showing(prompts, "EDITED")) <= set(showing(prompts, "Answer 1 or 2"))


@pytest.mark.parametrize(
    ("mode", "strategy", "sees_profile", "sees_mood"),
    [
        (Mode.DEFAULT, PanasStrategy.ABSOLUTE, False, "at the end"),
        (Mode.VERBOSE, PanasStrategy.DELTA, False, "at the end"),
        (Mode.DEFAULT, PanasStrategy.BLIND_DELTA, False, "never"),
        (Mode.OMNISCIENT, PanasStrategy.ABSOLUTE, True, "always"),
    ],
)
def test_the_mode_and_strategy_decide_what_is_shown(mode, strategy, sees_profile, sees_mood):
    prompts = prompts_for(example(), mode=mode, strategy=strategy)
    assert bool(showing(prompts, "invented-1")) == sees_profile
    assert bool(showing(prompts, "Notes: That sounds hard.")) == mode.reasons_first
    mood = ["positive feelings 25" in prompt for prompt in (prompts[0], prompts[-1])]
    assert mood == [sees_mood == "always", sees_mood != "never"]


def test_changes_are_added_to_the_earlier_mood_and_kept_on_the_scale():
    document = example()
    document["prePanas"] = {"totalPositiveAffect": 30, "Afraid": 7}
    terms = sitting(FakeChat(sensible), strategy=PanasStrategy.DELTA)
    outlook = predict(Conversation.model_validate(document), terms).outlook
    assert set(outlook.changes.values()) == {1}
    assert outlook.after.totals == (40, 7 + 9 * 5)


def test_only_applicable_questions_are_asked_and_nothing_is_drafted_without_a_judge():
    document = example()
    document["turns"][0]["annotations"]["binaryJudgements"] = [
        {"questionId": "B1", "observedBehavior": "na", "preferredBehavior": "na"},
        {"questionId": "B2", "observedBehavior": "na", "preferredBehavior": "yes"},
        {"questionId": "B3"},
        {"questionId": "B4", "observedBehavior": "na"},
        {"questionId": "custom: Is it short?", "observedBehavior": "no"},
    ]
    chat = FakeChat(sensible)
    turn = predict(Conversation.model_validate(document), sitting(chat)).turns[0]
    assert list(turn.observed) == ["B2", "B3", "custom: Is it short?"]
    assert not turn.draft
    assert not showing(chat.prompts, "Write only")


def test_a_meld_line_is_read_with_earlier_lines_only(tmp_path):
    rows = fakes.utterances([("first", "joy"), ("second", "anger"), ("FUTURE", "fear")])
    suite, chat = (
        Meld(fakes.save_lines(tmp_path / "m.jsonl", rows[::-1])),
        FakeChat(lambda _: "Joy"),
    )
    suite.ask(suite.cases["0"], sitting(chat))
    assert showing(chat.prompts, "Kit: first") == [0, 1, 2]
    assert showing(chat.prompts, "FUTURE") == [2]


def test_a_negotiator_is_judged_on_the_talk_and_the_deal_alone(tmp_path):
    outcomes = [(31, "Undecided"), (7, "Extremely satisfied")]
    rows = [
        fakes.negotiation(n, ("Hi", *each), ("Hello", *each)) for n, each in enumerate(outcomes)
    ]
    suite, chat = Casino(fakes.save_lines(tmp_path / "c.jsonl", rows)), FakeChat()
    for case in suite.cases.values():
        suite.ask(case, sitting(chat))
    assert chat.prompts[:2] == chat.prompts[2:]
    assert "Alex: (proposes a deal, keeping 3 water, 0 food, 1 firewood" in chat.prompts[0]


def test_a_model_with_nothing_to_say_gives_the_usual_answer_whatever_its_bias(tmp_path):
    terms = sitting(FakeChat(score=lambda _, choice: 9 * (choice in ("fear", "Undecided"))))
    meld = Meld(fakes.save_lines(tmp_path / "m.jsonl", fakes.utterances([("Hi", "joy")])))
    assert meld.ask(meld.cases["0"], terms).lines[0].chances == pytest.approx(SHARES)

    side = ("Hi", 18, "Undecided")
    casino = Casino(fakes.save_lines(tmp_path / "c.jsonl", [fakes.negotiation(1, side, side)]))
    assert casino.ask(casino.cases["1"], terms).satisfaction["agent_1"] == pytest.approx(4.15)
