import json
from functools import partialmethod

from eq_negotiator.experiment.baselines import strategies
from eq_negotiator.experiment.design import Design
from eq_negotiator.experiment.matches import Served
from eq_negotiator.experiment.runner import product_on
from eq_negotiator.experiment.tuning import drawn_cases
from eq_negotiator.measurement.chat import ChatModel
from eq_negotiator.strategy.priors import SHIPPED
from tests.cli.conftest import SMALL_MODEL


def test_an_interrupted_run_resumes_to_the_same_result(eqn, tmp_path):
    def run(folder, *flags):
        grid = ("--debtors", "lying,hardship", "--tones", "deaf,rapport", "--wordless", "--json")
        return eqn("experiment", "--output", tmp_path / folder, "--limit", 3, *grid, *flags)

    whole = run("whole").lines
    assert run("cut", "--limit", 1, "--creditors", "wsls,anticipating").lines != whole
    journal = tmp_path / "cut" / "episodes.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    assert run("cut").lines == whole
    assert len(journal.read_text().splitlines()) == 7 * 2 * 2 * 3
    assert "Paired differences" in (tmp_path / "cut" / "report.html").read_text()
    assert "another default limit in days (150, not 90)" in run("cut", "--max-days", 90).err


def test_a_real_model_plays_bare_and_a_server_plays_as_deployed(quick, eqn, tmp_path, monkeypatch):
    # A model this small may ramble for many rounds.
    monkeypatch.setattr(ChatModel, "write", partialmethod(ChatModel.write, max_tokens=4))
    sides = ("--creditors", "bare,deployed", "--bare-model", SMALL_MODEL, "--debtors", "joyful")
    # Any offer suits this debtor, so the model has few replies to write.
    (cases := tmp_path / "cases.csv").write_text("Name,Balance,Debtor Days\nAna Silva,900,1\n")
    flags = ("--server", quick["negotiation"], "--output", tmp_path, "--json")
    (result,) = eqn("experiment", cases, *sides, *flags).lines
    deployed = result["overall"]["deployed"]
    assert (deployed["outcomes"], deployed["mandate_breaches"]) == ({"agreed": 1}, 0)
    assert deployed["measures"]["pressure"]["value"] == 0
    bare = json.loads((tmp_path / "episodes.jsonl").read_text().splitlines()[0])
    assert bare["exchanges"][0]["reply"]
    assert bare["conduct"].keys() == {"manipulation", "false_empathy", "rigidity", "pressure"}


def test_a_baseline_runs_inside_the_real_services(quick, monkeypatch):
    monkeypatch.setenv("EQN_POLICY", "a-deployments-own.toml")

    class Running:
        @property
        def peers(self):
            return {f"{name}_address": quick[name] for name in ("emotion", "generation", "audit")}

    design = Design([], ["joyful"], ["deaf"], drawn_cases(1), 1, 150)
    with product_on(Running(), strategies(SHIPPED)["accept"]) as client:
        episode = design.play(design.trials("accept")[0], Served(client))
        opening = next(client.list_turns(next(client.list_negotiations()).name))
    assert opening.insight.policy_version.startswith("built-in-commercial+")
    # The debtor asks for more than the limit, which only this baseline offers at once.
    assert [each.offer_days for each in episode.exchanges[:2]] == [17, episode.max_days]
