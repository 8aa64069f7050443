"""The approved templates, filled in for one account, and the frame around every reply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from babel.dates import format_date

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST_DAY, Payday, Paydays
from eq_negotiator.domain.review import Author, Passage
from eq_negotiator.domain.terms import Instalments, Payment, Period, Terms
from eq_negotiator.negotiation.policy import Templates, variants
from eq_negotiator.negotiation.reply.schedules import WEEKS, Schedule, short_date

# Between them, these plans use every phrase that a schedule can.
_SAMPLE_PLANS: tuple[tuple[Period, Paydays], ...] = (
    *((every, ()) for every in Period),
    (Period.WEEK, (Payday(weekday=4),)),
    (Period.FORTNIGHT, (Payday(weekday=4),)),
    (Period.HALF_MONTH, (Payday(15), Payday(LAST_DAY))),
    (Period.HALF_MONTH, (Payday(1), Payday(weekday=2, week=3))),
    *((Period.MONTH, (Payday(weekday=2, week=week),)) for week in WEEKS),
)

_SAMPLES = {
    **dict.fromkeys(("amount", "added", "taken_off"), "$200"),
    "days": 30,
    "date": "Mar 2",
    "ending": "4417",
    "link": "https://pay.example.com/4417",
    "facts": "your date of birth",
    "matter": "your account",
    "sender": "Harbor",
}


@dataclass(frozen=True)
class Wording:
    templates: Templates = field(repr=False)
    account: Account
    terms: Terms | None = None
    options: tuple[Terms, ...] = ()
    counts_days: bool = True
    # An e-mail has a greeting, paragraphs and a signature.
    is_letter: bool = False
    # A count of turns, which picks among an entry's wordings, so that none comes twice running.
    turn: int = 0
    # Answers from the account's ledger, which take the place of the approved ones.
    known: Mapping[Topic, str] = field(default_factory=dict)

    def say(self, section: str, *names: str, **values: object) -> str:
        entries = (variants(self.templates.sections[section][name]) for name in names)
        return " ".join(self.fill(each[self.turn % len(each)], **values) for each in entries)

    def day(self, day: date, today: date) -> str:
        return short_date(day, today, self.templates.locale, with_weekday=True)

    def long_day(self, day: date) -> str:
        return format_date(day, "long", locale=self.templates.locale)

    @property
    def greeting(self) -> str:
        return self.say("disclosures", "greeting" if self.account.debtor_name else "plain_greeting")

    def framed(
        self, body: Sequence[Passage], footer: str, *, introduces: bool = False, signed: bool = True
    ) -> tuple[Passage, ...]:
        """With the greeting and introduction if they are due, and the disclosures last."""
        introduction = self.say("disclosures", "introduction") if introduces else ""
        if not self.is_letter:
            head, foot = f"{self.greeting} {introduction}" if introduces else "", footer
        else:
            head = "".join(f"{each}\n\n" for each in (self.greeting, introduction) if each)
            closing = [self.say("letter", name) for name in ("closing", "signature") if signed]
            foot = "\n\n".join(filter(None, ["\n".join(closing), footer]))
            *others, last = body
            body = [*others, replace(last, text=last.text.rstrip("\n") + "\n\n" * bool(foot))]
        passages = Passage(Author.TEMPLATE, head), *body, Passage(Author.TEMPLATE, foot)
        return tuple(each for each in passages if each.text)

    def staff_footer(self, *, names_debt: bool, introduced: bool) -> str:
        if not names_debt:
            return self.say("disclosures", "opt_out")
        return self.say("disclosures", "sender" if introduced else "staff_introduction", "opt_out")

    def every_sentence(self) -> Iterator[str]:
        """Each template as it would be sent, for the audit."""
        balance, today = self.account.balance, date(2026, 3, 2)
        part = Money.at_least(balance.amount / 7, balance.currency)
        plans = [
            Terms.plan(
                balance,
                Instalments(part.amount, every),
                today + timedelta(every.days),
                today,
                Payment(part, today),
                paydays,
            )
            for every, paydays in _SAMPLE_PLANS
        ]
        whole, until = replace(self, options=(plans[0],)), self.day(today, today)
        for section, entries in self.templates.sections.items():
            for entry in entries.values() if section != "terms" else ():
                yield from (whole.fill(each, until=until, **_SAMPLES) for each in variants(entry))
        for terms in (Terms.settlement(part, 30, today), *plans):
            yield replace(self, terms=terms).say("moves", "read_back")
        for terms in plans[: len(Period)]:
            yield replace(self, options=(terms,)).say("moves", "one_option")

    @property
    def facts(self) -> dict[str, object]:
        """What any template may state. One that the account or the policy lacks is empty."""
        account, instructions = self.account, self.account.payment_instructions
        notes = self.templates.sections["notes"]
        return {
            # The templates supply the full stop after "Inc".
            "debtor": account.debtor_name.removesuffix("."),
            "creditor": account.creditor_name.removesuffix("."),
            "description": account.description.removesuffix("."),
            "payment_instructions": instructions + ("" if instructions[-1:] in ".!?" else "."),
            "balance": account.balance,
            "contact": self.templates.sender.contact.removesuffix("."),
            **{name: variants(notes[name])[0] for name in ("asked", "debt_advice")},
        }

    def fill(self, template: str, **values: object) -> str:
        if self.terms:
            schedule = Schedule(self.templates, self.terms, self.counts_days)
            due = (each.due for each in self.terms.payments if each.due >= self.terms.stated_on)
            first = schedule.date(next(due, self.terms.due))
            values |= {"first": first, "when": schedule.when, "terms": schedule.in_full}
            values["rate"] = schedule.rate
            values["dates"] = ", ".join(schedule.date(each.due) for each in self.terms.payments)
        outlines = [Schedule(self.templates, each, False).in_outline for each in self.options]
        listed = "".join(f"\n{place}) {each}" for place, each in enumerate(outlines, 1)) + "\n"
        options = outlines[0] if len(outlines) == 1 else listed
        return template.format(**self.facts, **values, options=options)
