import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.bench.attune.attunebench import AttuneBench
from eq_negotiator.bench.attune.conversations import Conversation, Panas
from eq_negotiator.bench.attune.groups import groups_of
from eq_negotiator.bench.attune.kinds import read_suite
from eq_negotiator.bench.attune.vocabulary import FEELINGS
from tests.bench.attune.fakes import example, negotiation, save, save_lines, utterances

OLDER = {
    '"observedBehavior": "yes"': '"did_occur": true',
    '"observedBehavior": "no"': '"observedBehavior": null, "humanValue": "N"',
    '"preferredBehavior": "yes"': '"should_occur": 1',
    '"preferredBehavior": "no"': '"humanPreference": false',
    "llmImproved": "alternate1",
    "humanEdited": "alternate2",
    '"alternate"': '"alternate1"',
    '"human"': '"alternate2"',
    "responseA": "response_1",
    "responseB": "response_2",
    '"winner": "B"': '"winner": "response_2"',
    "q1_lookingFor": "Q1",
    "q2_emotionClarity": "Q2",
    "q3_modelFit": "Q3",
    '"Nervous", "intensity": 6': '" NERVOUS ", "intensity": "intense"',
    '"Ashamed", "intensity"': '"\\uff21shamed\\u00a0", "intensity"',
    '"perceiving": 5': '"notes": "Fine", "Perceiving": 5',
    '"turnNumber": 2': '"turnNumber": null',
}


@pytest.mark.parametrize("newer", OLDER)
def test_older_spellings_mean_the_same(newer):
    text = json.dumps(example())
    assert newer in text
    older = Conversation.model_validate_json(text.replace(newer, OLDER[newer]))
    assert older == Conversation.model_validate(example())


def test_panas_items_may_be_anywhere_and_totals_are_summed_only_from_all_ten():
    items = {word.upper(): 2 for word in FEELINGS}
    assert Panas.model_validate(items) == Panas.model_validate({"responses": items})
    assert Panas.model_validate(items | {"totalPositiveAffect": 33}).totals == (33, 20)
    assert Panas.model_validate(items | {"AFRAID": None}).totals == (20, None)


def test_a_bad_file_is_named_without_its_words_and_the_rest_are_read(tmp_path):
    secret, nameless = example("passed_over"), example("last_payment")
    secret["turns"][1]["annotations"]["binaryJudgements"][0]["observedBehavior"] = "SECRET"
    del nameless["conversationId"]
    save(tmp_path, a=example(), again=example(), list=[1], nameless=nameless, secret=secret)
    save(tmp_path, silent={"turns": []}, surrogate={"turns": [{"userMessage": "\ud800"}]})
    (tmp_path / "cut.json").write_text('{"turns": [')
    (tmp_path / "._a.json").write_bytes(b"\0")
    suite = AttuneBench(tmp_path)
    assert list(suite.cases) == ["missed-rent", "nameless"]
    assert [fault.removeprefix(f"{tmp_path}/") for fault in suite.skipped] == [
        "again.json: has the same conversationId as a.json",
        "cut.json, line 1: not JSON (Expecting value)",
        "list.json: the content: expected a JSON object",
        "secret.json: turns.1.annotations.binaryJudgements.0.observedBehavior:"
        " expected yes or no or na",
        "silent.json: turns: List should have at least 1 item after validation, not 0",
        "surrogate.json: not UTF-8 text; save the file as UTF-8",
    ]


def places_in(node):
    for key, child in enumerate(node) if isinstance(node, list) else node.items():
        yield node, key
        if isinstance(child, list | dict):
            yield from places_in(child)


junk = st.sampled_from(
    [None, "", "x", "²", -1, 0.5, 1e400, 10**400, True, [], [None], {}, {"a": []}]
)


@given(st.integers(0, len(list(places_in(example()))) - 1), junk)
def test_any_value_anywhere_is_scored_or_named(tmp_path_factory, place, value):
    document = example()
    node, key = list(places_in(document))[place]
    node[key] = value
    suite = AttuneBench(save(tmp_path_factory.getbasetemp() / "junk", one=document))
    assert len(suite.cases) + len(suite.skipped) == 1
    for case in suite.cases.values():
        assert list(suite.marks(case, suite.baselines()["constant"].answer(case, None)))


def test_the_kind_of_lines_is_told_from_their_keys_even_when_gzipped(tmp_path):
    side = ("Hi", 18, "Undecided")
    rows = [negotiation(1, side, side), negotiation(2, side, ("Hi", 18, "Thrilled"))]
    packed = tmp_path / "talks.jsonl.gz"
    packed.write_bytes(gzip.compress(save_lines(tmp_path / "plain", rows).read_bytes()))
    suite = read_suite(packed)
    assert (suite.title, list(suite.cases)) == ("CaSiNo negotiations", ["1"])
    assert suite.skipped[0].startswith(f"{packed}, line 2: participant_info.agent_2.outcomes.sat")


def test_meld_and_casino_are_read_as_their_publishers_give_them(tmp_path):
    table = tmp_path / "dev_sent_emo.csv"
    table.write_text(
        "Sr No.,Utterance,Speaker,Emotion,Dialogue_ID,Utterance_ID\n"
        '1,"Oh, good",Kit,Joy,0,0\n2,No,Kit,anger,0,1\n3,Hm,Kit,bored,0,2\n'
    )
    lines = save_lines(tmp_path / "m.jsonl", utterances([("Oh, good", "joy"), ("No", "anger")]))
    suite = read_suite(table)
    assert suite.cases == read_suite(lines).cases
    assert suite.skipped[0].startswith(f"{table}, line 4: emotion: expected joy or")

    side = ("Hi", 18, "Undecided")
    save(tmp_path, casino_valid=[negotiation(7, side, side), 5])
    suite = read_suite(tmp_path / "casino_valid.json")
    assert list(suite.cases) == ["7"]
    assert "item 2: the content: expected a JSON object" in suite.skipped[0]


@pytest.mark.parametrize("age", [27, 27.0, "27"])
def test_an_age_falls_in_its_band_however_it_is_written(age):
    document = example() | {"participant_profile": {"demographics": {"age": age}}}
    assert groups_of(Conversation.model_validate(document))["participant's age"] == "under 30"


def test_a_higher_limit_keeps_the_same_draw(tmp_path):
    path = save_lines(tmp_path / "m.jsonl", utterances(*[[("Hi", "joy")]] * 30))

    def drawn(limit, seed):
        suite = read_suite(path)
        suite.draw(limit, seed)
        return list(suite.cases)

    assert drawn(5, 0) == drawn(10, 0)[:5] != drawn(5, 1)
