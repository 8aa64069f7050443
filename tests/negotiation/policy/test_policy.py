from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.client import Mandate
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.policy import Policies, read_policy
from tests.negotiation.world import certain, one_database, policy_file

OPENING = '[wording.moves]\nopen = "{balance} is overdue. Could you pay {when}?"\n'
CONDUCT = read_policy(None).conduct


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[mandate]\nmax_days = 5", r"mandate: need 1 <= target days \(14\)"),
        ('[mandate]\nmax_days = "90"', "mandate: max_days: .*integer"),
        ("[conduct]\nmax_per_wek = 2", "max_per_wek: is not a known key"),
        ("[conduct]\ncloses = 22:00:00", "only from 08:00 to 21:00"),
        ("[conduct]\nopens = 12:00:00\ncloses = 09:00:00", "opens must be before closes"),
        ("[conduct]\nretention_years = 1", "keeps records for 3 years"),
        ('[wording.disclosures]\nopt_out = "Bye."', "is not a template that can be changed"),
        ('[wording.moves]\nagree = "Agreed."', r"moves.agree: must keep \{terms\}"),
        ('[wording.moves]\nwait = "You owe {balance}."', r"cannot use \{balance\}"),
        ('[wording.facts]\nsender = "{creditor} {creditor.__class__}"', "cannot use"),
        ('[wording.moves]\nclose = "Bye {"', "moves.close: Single"),
        ("[wording.leads]\nwarm = []", "leads.warm: must be text"),
        ("not toml", "is not TOML"),
    ],
)
def test_a_bad_policy_names_its_fault(tmp_path, text, fault):
    with pytest.raises(InputError, match=f"policy.toml: .*{fault}"):
        read_policy(policy_file(tmp_path, text))


def test_any_change_shows_in_the_version(tmp_path):
    texts = ("", "[conduct]\nmax_per_week = 1", "[mandate]\nmax_days = 60", OPENING)
    assert len({read_policy(policy_file(tmp_path, text)).version for text in texts}) == 4


def test_a_folder_gives_each_tenant_its_own(tmp_path):
    policy_file(tmp_path).rename(tmp_path / "default.toml")
    policy_file(tmp_path, profile="uk-conc7").rename(tmp_path / "london.toml")
    policies = Policies(tmp_path)
    assert [policies.of(name).profile for name in ("london", "x")] == ["uk-conc7", "us-consumer"]


@given(
    st.datetimes(datetime(2026, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    st.lists(
        st.sampled_from(["America/New_York", "Pacific/Honolulu", "America/St_Johns", "UTC"]),
        min_size=1,
    ),
)
def test_the_next_open_time_is_the_first_that_is_open_in_every_zone(moment, zones):
    def is_open(time):
        return all(8 <= time.astimezone(ZoneInfo(zone)).hour < 21 for zone in zones)

    found = CONDUCT.next_open(moment, zones)
    assert found >= moment
    assert is_open(found)
    steps = range(0, int((found - moment).total_seconds()), 900)
    assert not any(is_open(moment + timedelta(seconds=step)) for step in steps)


@one_database
async def test_the_policy_supplies_defaults_and_wording_and_is_on_each_turn(world, tmp_path):
    path = policy_file(tmp_path, f"[mandate]\ntarget_days = 21\n{OPENING}")
    await world.restart(policy=path)
    turn = await world.open(mandate=Mandate(max_days=60))
    assert "$15,700.00 is overdue. Could you pay by March 23" in turn.reply.text
    assert "attempt to collect a debt" in turn.reply.text
    assert turn.insight.policy_version == read_policy(path).version
    assert (await world.current()).mandate.max_days == 60


@one_database
async def test_unlawful_wording_stops_the_start(world, tmp_path):
    path = policy_file(tmp_path, '[wording.moves]\nclose = "Pay or we will have you arrested."')
    with pytest.raises(InputError, match="refuses the approved wording"):
        await world.restart(policy=path)


@one_database
async def test_wording_that_has_not_been_audited_is_not_sent(world, tmp_path):
    await world.stop("audit")
    await world.restart(policy=policy_file(tmp_path, OPENING))
    assert "is overdue. Reply YES to pay it in full" in (await world.open()).reply.text


@one_database
async def test_the_uk_profile_has_its_own_dates_and_points_to_advice_once(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, profile="uk-conc7"))
    assert "by 16 March 2026" in (await world.open()).reply.text
    world.emotion.readings["It is tight. 90 days?"] = certain(Signal.HARDSHIP)
    replies = [(await world.say(text)).reply.text for text in ("It is tight. 90 days?", "80 days")]
    assert ["MoneyHelper" in reply for reply in replies] == [True, False]
    assert all(reply.endswith("Reply STOP to opt out.") for reply in replies)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[collector]\nrole = "agency"', "collector.role"),
        ("[identity]\nneeded = 3", "at least as many as are needed"),
        ("[identity]\ntries = 50", "identity.tries"),
        ('[outreach]\nholidays = "Mars"', "outreach: holidays: must be a country"),
        ("[outreach]\nwaits = [0]", "outreach: waits.0"),
        ('[payments]\nlink = "http://pay.example.com"', "payments: link"),
        ('[payments]\nlink = "https://pay.example.com/{name}"', "cannot use {name}"),
        ("[payments]\ngrace_days = 30", "more than grace_days"),
        ('[trial]\nname = "t"', "either holdout"),
        ('[trial]\nname = "t"\n[trial.conduct]\nmax_per_week = 9', "cannot change conduct.max_per"),
        ('[trial]\nname = "t"\n[trial.mandate]\nmax_days = 1', "trial: mandate: need"),
        ('[wording.notices]\npaid = "Thanks."', "wording.notices.paid: must keep"),
    ],
)
def test_a_bad_section_for_outreach_names_its_fault(tmp_path, text, fault):
    with pytest.raises(InputError, match=fault):
        read_policy(policy_file(tmp_path, text))


def test_a_payment_link_keeps_an_odd_account_number_as_text(tmp_path):
    text = '[payments]\nlink = "https://pay.example.com/?a={account_id}"'
    link = read_policy(policy_file(tmp_path, text)).payments.link_for("7/1&x= {é}", "")
    assert link == "https://pay.example.com/?a=7%2F1%26x%3D%20%7B%C3%A9%7D"
