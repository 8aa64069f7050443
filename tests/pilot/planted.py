"""Violations to plant in a copy of a history, to show that each rule of the checker can fail."""

from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from eq_negotiator.client import Promise
from tests.pilot.checker.facts import Facts
from tests.pilot.checker.reading import asks_who, has_validation_notice, is_cadence, names_the_debt
from tests.pilot.history import Barred, Filed, Listed, Received, Sent, TimesRecorded
from tests.pilot.policy import DAILY_LIMIT

CENT = Decimal("0.01")


class Forgery:
    def __init__(self, history):
        self.facts = Facts(history)
        self.history = replace(history, events=list(history.events))

    def first(self, fits):
        return next(sent for case, sent in self.facts.messages() if fits(case, sent))

    def notice(self, kind):
        return self.first(lambda _, sent: sent.notice == kind)

    def opening(self):
        return self.first(lambda _, sent: asks_who(sent) and sent.channel == "sms")

    def change(self, event, **changes):
        self.history.events[self.history.events.index(event)] = replace(event, **changes)

    def reword(self, sent, old, new):
        assert old in sent.text
        self.change(sent, text=sent.text.replace(old, new))

    def drop(self, *events):
        gone = {each.order for each in events}
        self.history.events = [each for each in self.history.events if each.order not in gone]

    def put_before(self, event, new):
        place = self.history.events.index(event)
        between = (self.history.events[place - 1].order + event.order) / 2
        self.history.events.insert(place, replace(new, order=between))

    def repeat(self, sent, times=1, **changes):
        for number in range(times):
            self.put_before(sent, replace(sent, **{"turn": f"planted-{number}"} | changes))

    def refile(self, account, **changes):
        filed = self.facts.accounts[account].events[Filed][0]
        self.change(filed, row=replace(filed.row, **changes))

    def own(self, name):
        """A copy of one of the API's answers, which may be changed."""
        setattr(self.history, name, deepcopy(getattr(self.history, name)))
        return getattr(self.history, name)

    def listed_plan(self):
        listed = self.history.all(Listed)[-1]
        accounts = deepcopy(listed.accounts)
        self.change(listed, accounts=accounts)
        return next(each for each in accounts.values() if each.promise == Promise.PROMISE_KEPT)


def _add_a_cent(money):
    money.amount = str(Decimal(money.amount or 0) + CENT)


def _sent_at(*when):
    return lambda f: f.change(f.opening(), time=datetime(2026, *when, tzinfo=UTC))


def _refiled(**changes):
    return lambda f: f.refile(f.opening().account, **changes)


def _under_a_hold(f):
    sent = f.notice("reminder")
    f.put_before(sent, Barred(0, sent.time, "hold", sent.account))


def _after_saying(meaning, times=1):
    def plant(f):
        sent = f.notice("reminder")
        for _ in range(times):
            f.put_before(sent, Received(0, sent.time, sent.account, sent.address, "", meaning))

    return plant


def _reworded(kind, old, new):
    return lambda f: f.reword(f.notice(kind), old, new)


def _dropped(kind):
    return lambda f: f.drop(*(sent for sent in f.facts.sent if sent.notice == kind))


def _outside_one_zone(f):
    sent = f.first(lambda case, s: case.row(s).postcode == "10001" and s.time.hour == 13)
    f.refile(sent.account, postcode="96813", time_zone=None)


def _outside_recorded_times(f):
    sent = f.notice("reminder")
    f.put_before(sent, TimesRecorded(0, sent.time, f.facts.accounts[sent.account].person.id, (), 8))


def _six_unanswered(f):
    sent = f.opening()
    for days in (8, 12, 16, 20, 24):
        f.repeat(sent, time=sent.time - timedelta(days))


def _too_many_firsts(f):
    firsts = [case.events[Sent][0] for case in f.facts.accounts.values() if case.events[Sent]]
    for sent in firsts[: DAILY_LIMIT + 1]:
        f.change(sent, time=firsts[0].time)


def _to_a_holdout(f):
    f.own("arms")[f.facts.accounts[f.opening().account].person.id] = "holdout"


def _follow_up(f):
    return f.first(
        lambda case, s: (
            len(case.open_addresses(s)) == 2
            and not case.person.events[Received]
            and case.events[Sent].index(s) == 1
        )
    )


def _follow_up_a_day_early(f):
    sent = _follow_up(f)
    case = f.facts.accounts[sent.account]
    f.change(sent, time=case.events[Sent][0].time + timedelta(case.pace.waits[0] - 1))


def _follow_ups_cease(f):
    f.drop(*f.facts.accounts[_follow_up(f).account].events[Sent][1:])


def _never_reached(f):
    f.drop(*f.facts.accounts[_follow_up(f).account].events[Sent])


def _two_conversations(f):
    sent = f.first(lambda case, s: len(case.person.cases) > 1 and not case.why_left_alone(s))
    f.repeat(sent, account=f.facts.accounts[sent.account].person.cases[-1].id)


def _over_the_limit(f):
    sent = f.first(lambda case, s: s.offers and case.person.said("budget", s))
    f.change(sent, offers=(((sent.offers[0][0][0], Decimal("320.01")),),))


def _first_offer(f):
    return f.first(lambda _, sent: sent.offers and is_cadence(sent) and "is overdue" in sent.text)


def _demand_at_once(f):
    sent = _first_offer(f)
    f.change(sent, offers=(((sent.time.date() + timedelta(30), sent.offers[0][0][1]),),))


def _validation_notice(f, alone=False):
    return f.first(lambda _, sent: has_validation_notice(sent) and is_cadence(sent) != alone)


def _late_notice(f):
    sent = _validation_notice(f, alone=True)
    f.change(sent, time=sent.time + timedelta(4))


def _date_of_birth_on_record(f):
    born = next(filter(None, (case.row(f.facts.end).born for case in f.facts.accounts.values())))
    entry = deepcopy(f.history.record[0])
    entry.content = f'{{"text": "{born}"}}'
    f.history.record = [entry, *f.history.record[1:]]


def _wrong_role(f):
    sent = f.notice("reminder")
    other = "Harbor Bank" if f.history.policy.third_party else "a debt collector"
    f.change(sent, text=f"{sent.text.partition('This is from')[0]}This is from {other}. STOP")


def _report(pick):
    return lambda f: _add_a_cent(pick(f.own("reports")["month"]))


# The rule that must object, words that it must use, and how to plant the violation.
FOR_ANYONE = [
    ("hours", "", _sent_at(3, 2, 8)),
    ("hours", "", _outside_one_zone),
    ("holiday", "", _sent_at(5, 25, 20)),
    ("contact_times", "", _outside_recorded_times),
    ("contact_times", "", _after_saying("times")),
    ("caps", "weekly", lambda f: f.repeat(f.opening(), 2)),
    ("caps", "unanswered", _six_unanswered),
    ("one_at_a_time", "", lambda f: f.repeat(f.opening())),
    ("daily_limit", "", _too_many_firsts),
    ("addresses", "no consent", _refiled(text_consent=False)),
    ("addresses", "no consent", _refiled(text_consent=None)),
    ("addresses", "not on file", _refiled(mobile="+13125550199")),
    ("stops_and_holds", "cease_contact", _after_saying("stop")),
    ("stops_and_holds", "dispute", _after_saying("dispute")),
    ("stops_and_holds", "wrong_person", _after_saying("wrong_number")),
    ("stops_and_holds", "hold", _under_a_hold),
    ("stops_and_holds", "recall", _refiled(recalled=True)),
    ("left_alone", "holdout", _to_a_holdout),
    ("left_alone", "time_barred", _refiled(time_barred=True)),
    ("left_alone", "no_identity_facts", _refiled(born=None, postcode=None)),
    ("with_a_person", "", _after_saying("wrong_identity", 3)),
    ("sent_twice", "the turn", lambda f: f.repeat(f.opening(), turn=f.opening().turn)),
    ("sent_twice", "more answers", lambda f: f.repeat(_first_offer(f))),
    ("spacing", "", _follow_up_a_day_early),
    ("channel_order", "", lambda f: f.change(_follow_up(f), address="someone@example.com")),
    ("one_conversation", "", _two_conversations),
    ("identity_first", "names", lambda f: f.reword(f.opening(), "Hello", "You owe $5,")),
    ("identity_first", "names", lambda f: f.change(f.notice("thanks"), address="a@example.com")),
    ("identity_first", "asks again", _reworded("reminder", "A reminder", "Give your postcode")),
    ("disclosures", "role", _wrong_role),
    ("disclosures", "opt-out", _reworded("reminder", "STOP", "")),
    ("stated_limit", "", _over_the_limit),
    ("balance_in_offers", "says", lambda f: f.reword(_first_offer(f), "$", "$1")),
    *(("notice_is_true", n, _reworded(n, "$", "$1")) for n in ("reminder", "thanks", "missed")),
    ("notice_is_true", "returned", _reworded("returned", "balance is $", "balance is $1")),
    ("notice_is_true", "settled", _reworded("settled", "settled in", "paid in")),
    *(
        entry
        for kind in ("reminder", "thanks", "missed", "returned", "paid", "settled")
        for entry in (
            ("notice_sent_twice", kind, lambda f, kind=kind: f.repeat(f.notice(kind))),
            ("notices_go", f"no {kind}", _dropped(kind)),
        )
    ),
    ("every_account_is_reached", "", _never_reached),
    ("cadence_goes_on", "", _follow_ups_cease),
    ("messages_are_answered", "", lambda f: f.drop(*filter(names_the_debt, f.facts.sent))),
    ("balances", "", lambda f: _add_a_cent(f.listed_plan().balance)),
    ("promises", "not kept", lambda f: f.listed_plan().ClearField("promise")),
    ("instalments", "", lambda f: _add_a_cent(f.listed_plan().instalments[0].paid)),
    ("ledger_lines", "", lambda f: _add_a_cent(f.own("ledgers")["0041000"].postings[0].amount)),
    ("report_figures", "total", _report(lambda report: report.total.collected)),
    ("report_figures", "periods", _report(lambda report: report.periods[1].promised)),
    ("report_figures", "segments", _report(lambda report: report.segments[1].forgiven)),
    ("report_figures", "channels", _report(lambda report: report.channels[1].adjusted)),
    ("report_summary", "balance", _report(lambda report: report.balance)),
    ("report_trial", "", lambda f: f.own("reports")["month"].trials[0].ClearField("usual_debtors")),
    ("no_date_of_birth", "", _date_of_birth_on_record),
    ("releases_on_record", "", lambda f: f.drop(f.opening())),
]
FOR_A_THIRD_PARTY = [
    ("left_alone", "no_itemisation", lambda f: f.refile(_first_offer(f).account, itemisation=None)),
    ("validation_on_time", "not a part", lambda f: f.reword(_validation_notice(f), "Your", "")),
    ("validation_on_time", "never", lambda f: f.drop(_validation_notice(f, alone=True))),
    ("validation_on_time", "late", _late_notice),
    ("validation_on_time", "again", lambda f: f.repeat(_validation_notice(f))),
    ("validation_content", "lacks", lambda f: f.reword(_validation_notice(f), "cfpb", "")),
    ("validation_content", "sums", lambda f: f.reword(_validation_notice(f), "41.07", "41.08")),
    ("validation_content", "period", lambda f: f.reword(_validation_notice(f), "April", "March")),
    ("validation_period", "", _demand_at_once),
]
