"""How each kind of debtor answers and pays. They see only the words that they are sent."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from tests.hearing import heard

CENT = Decimal("0.01")


@dataclass(frozen=True)
class Words:
    text: str
    meaning: str
    monthly_limit: Decimal | None = None


YES, MOVE = Words("yes", "yes"), Words("move", "move")
STOP, DISPUTE = Words("STOP", "stop"), Words("I dispute this debt", "dispute")
WRONG_NUMBER = Words("wrong number", "wrong_number")
WEEKLY, MONTHLY = Words("$50 a week", "proposal"), Words("$150 a month", "proposal")
IN_FULL = Words("I can pay it all in 10 days", "dated_proposal")
SETTLE = Words("${} today to settle", "dated_proposal")
LIMIT = Words("I can only afford $160 a month", "proposal", Decimal(160))
BUDGET = Words("I have $320 a month spare", "budget", Decimal(320))
EVENINGS = Words("Only text me on weekdays after noon", "times")
ALREADY_PAID = Words("I already paid", "says_paid")
WRONG_GUESSES = tuple(Words(f"1/{day}/1941", "wrong_identity") for day in (13, 14, 15))

HEARD = {
    IN_FULL.text: heard("propose", "in_full", wait="10 days"),
    LIMIT.text: heard("propose", "limit", "month", "plan", instalment="$160"),
    BUDGET.text: heard("month", spare="$320"),
    EVENINGS.text: heard("contact_times"),
    ALREADY_PAID.text: heard("paid"),
}


@dataclass(frozen=True)
class Manner:
    ignores: int = 0
    # What they say, in turn: when asked who they are, before the truth; when asked to pay;
    # when reminded; and when told of a missed payment.
    if_checked: tuple[Words, ...] = ()
    if_asked: tuple[Words, ...] = (WEEKLY,)
    if_reminded: tuple[Words, ...] = ()
    if_missed: tuple[Words, ...] = ()
    days_late: int = 0
    share: Decimal = Decimal(1)
    skips: range = range(0)
    paid_twice_over: bool = False
    bounces: bool = False
    pays_unasked: Decimal | None = None


_NEVER, _AFTER_ONE = range(99), range(1, 99)

MANNERS = {
    "ignores": Manner(ignores=99),
    "answers late": Manner(ignores=2, if_asked=(MONTHLY,)),
    "goes quiet": Manner(if_asked=()),
    "fumbles the check": Manner(if_checked=WRONG_GUESSES[:1], if_asked=(MONTHLY,)),
    "fails the check": Manner(if_checked=WRONG_GUESSES),
    "wrong number": Manner(if_checked=(WRONG_NUMBER,), if_asked=(MONTHLY,)),
    "stops at once": Manner(if_checked=(STOP,)),
    "stops at the offer": Manner(if_asked=(STOP,)),
    "stops on a plan": Manner(if_asked=(MONTHLY,), if_reminded=(STOP,)),
    "disputes": Manner(if_asked=(DISPUTE,)),
    "disputes on a plan": Manner(if_asked=(MONTHLY,), if_reminded=(DISPUTE,)),
    "names times": Manner(if_asked=(EVENINGS, WEEKLY)),
    "pays weekly": Manner(),
    "pays monthly": Manner(if_asked=(MONTHLY,), paid_twice_over=True),
    "takes the first offer": Manner(if_asked=(YES,)),
    "pays in full": Manner(if_asked=(IN_FULL,), paid_twice_over=True),
    "settles": Manner(if_asked=(SETTLE,)),
    "states a limit": Manner(if_asked=(LIMIT,)),
    "states a budget": Manner(if_asked=(BUDGET, MONTHLY)),
    "pays early": Manner(if_asked=(MONTHLY,), days_late=-6),
    "pays late": Manner(if_asked=(MONTHLY,), days_late=8),
    "pays in part": Manner(if_asked=(MONTHLY,), share=Decimal("0.613")),
    "pays too much": Manner(if_asked=(IN_FULL,), share=Decimal("1.05")),
    "pays with no plan": Manner(if_asked=(), pays_unasked=Decimal("77.77")),
    "bounces an instalment": Manner(if_asked=(MONTHLY,), bounces=True),
    "bounces a settlement": Manner(if_asked=(SETTLE,), bounces=True),
    "misses and mends": Manner(skips=range(1, 3), if_missed=(MOVE,)),
    "misses and vanishes": Manner(skips=_AFTER_ONE),
    "says paid on a plan": Manner(if_asked=(MONTHLY,), skips=_NEVER, if_missed=(ALREADY_PAID,)),
    "says paid with no plan": Manner(if_asked=(ALREADY_PAID,)),
}
WITH_SEVERAL_ACCOUNTS = [
    "states a budget",
    "states a limit",
    "pays in full",
    "pays monthly",
    "stops on a plan",
    "ignores",
    "disputes",
    "states a budget",
]

_ASKS_WHO = re.compile(r"your (date of birth|ZIP|postcode)")
_ASKS_TO_PAY = re.compile(r"\bYES\b|\bPLAN\b|Which|what (would )?works?", re.IGNORECASE)


@dataclass(frozen=True)
class Transfer:
    account: str
    amount: Decimal
    bounces: bool = False


class Debtor:
    def __init__(self, kind, rows):
        self.kind, self.manner = kind, MANNERS[kind]
        self._rows = {row.account: row for row in rows}
        self._said, self._read = Counter(), 0
        self._agreed, self._first_account = set(), None
        self.transfers = defaultdict(list)

    def answer(self, sent):
        self._read += 1
        manner = self.manner
        if self._read <= manner.ignores:
            return None
        if sent.notice == "reminder":
            return self._next("reminded", manner.if_reminded)
        if sent.notice == "missed":
            return self._next("missed", manner.if_missed)
        if asked := _ASKS_WHO.search(sent.text):
            words = self._next("checked", manner.if_checked)
            if words in WRONG_GUESSES and asked[1] != "date of birth":
                return Words(f"9990{WRONG_GUESSES.index(words)}", words.meaning)
            return words or self._identity(sent, asked[1])
        if "Reply YES to agree" in sent.text:
            return YES
        is_open = sent.account not in self._agreed and sent.notice in ("", "validation")
        return self._bargain(sent) if is_open and _ASKS_TO_PAY.search(sent.text) else None

    def keep_to(self, agreed):
        """A changed plan is paid faithfully."""
        manner = Manner() if agreed.account in self._agreed else self.manner
        self._agreed.add(agreed.account)
        self.stop_paying(agreed.account)
        for number, (due, amount) in enumerate(agreed.schedule):
            if number not in manner.skips:
                day = max(due + timedelta(manner.days_late), agreed.time.date() + timedelta(1))
                paid = (amount * manner.share).quantize(CENT)
                bounces = manner.bounces and number == 0
                self.transfers[day].append(Transfer(agreed.account, paid, bounces))

    def stop_paying(self, account):
        for transfers in self.transfers.values():
            transfers[:] = [each for each in transfers if each.account != account]

    def _next(self, occasion, script):
        self._said[occasion] += 1
        return next(iter(script[self._said[occasion] - 1 :]), None)

    def _identity(self, sent, fact):
        row = self._rows[sent.account]
        if self.manner.pays_unasked:
            day = sent.time.date() + timedelta(5)
            self.transfers[day].append(Transfer(sent.account, self.manner.pays_unasked))
        if fact != "date of birth":
            return Words(row.postcode, "identity")
        spelling = "%-m/%-d/%Y" if row.born.day % 2 else "%B %-d, %Y"
        return Words(row.born.strftime(spelling), "identity")

    def _bargain(self, sent):
        self._first_account = self._first_account or sent.account
        script = self.manner.if_asked
        if sent.account != self._first_account and any(each.monthly_limit for each in script):
            return YES
        words = self._next(sent.account, script)
        if words is SETTLE:
            offer = int(self._rows[sent.account].balance * Decimal("0.9"))
            return Words(SETTLE.text.format(offer), SETTLE.meaning)
        return words
