"""Assembles replies from the approved templates. Every figure in a reply is filled in here."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import groupby

from babel.dates import format_date, get_day_names

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import OTHER_READER_SIGNALS, Fact, Gap, Move, Signal, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST, LAST_DAY, Payday, Paydays
from eq_negotiator.domain.review import Author, Passage
from eq_negotiator.domain.terms import Instalments, Payment, Period, Terms, TermsKind
from eq_negotiator.negotiation.policy import Templates

# The reader may not be the debtor, or is in no state to be reminded of a debt.
_SAY_NOTHING_OF_DEBT = OTHER_READER_SIGNALS | {Signal.SELF_HARM}
_ENDINGS = {Move.CLOSE, Move.HAND_OFF}
# Carriers ask that the answers to their keywords name the sender.
_SIGNED = {Move.STOP, Move.HELP, Move.RESUME}
_WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd"}
# Between them, these plans use every phrase that a schedule can.
_SAMPLE_PLANS: tuple[tuple[Period, Paydays], ...] = (
    *((every, ()) for every in Period),
    (Period.WEEK, (Payday(weekday=4),)),
    (Period.FORTNIGHT, (Payday(weekday=4),)),
    (Period.HALF_MONTH, (Payday(15), Payday(LAST_DAY))),
    (Period.HALF_MONTH, (Payday(1), Payday(weekday=2, week=3))),
    *((Period.MONTH, (Payday(weekday=2, week=week),)) for week in _WEEKS),
)


@dataclass(frozen=True)
class Wording:
    """The templates, filled in for one account and, if there are any, its terms."""

    templates: Templates = field(repr=False)
    account: Account
    terms: Terms | None = None
    # Only in a chat. Any other reply may wait overnight, by when the count would be wrong.
    counts_days: bool = True

    def say(self, section: str, *names: str) -> str:
        return " ".join(self._fill(self.templates.sections[section][name]) for name in names)

    def introduction(self) -> str:
        return self.say("disclosures", self._greeting, "introduction")

    def lead(self, move: Move, tone: Tone, already_said: Collection[str]) -> Passage:
        return self.leads(move, tone, already_said)[0]

    def leads(self, move: Move, tone: Tone, already_said: Collection[str]) -> list[Passage]:
        """The least used first."""
        leads = self.templates.sections["leads"]
        texts = map(self._fill, leads.get(move) or leads[tone])
        return [Passage(Author.TEMPLATE, t) for t in sorted(texts, key=list(already_said).count)]

    def fixed_sentences(self, move: Move, signal: Signal | None, note: str | None = None) -> str:
        """The part of a fixed reply that is not disclosure."""
        if note:
            return self.say("notes", note)
        if signal:
            return self.say("checks" if move is Move.CHECK else "signals", signal)
        return self.say("moves", move)

    def fixed_reply(
        self,
        move: Move,
        signal: Signal | None,
        note: str | None = None,
        *,
        confirmed: bool,
        introduced: bool,
    ) -> str:
        """A reply that no model has a part in. `confirmed` means that the reader is the debtor."""
        heart, sender = self.fixed_sentences(move, signal, note), self.templates.sender
        names_debt = confirmed and signal not in _SAY_NOTHING_OF_DEBT
        if move is Move.VERIFY_IDENTITY:
            return f"{self.say('disclosures', self._greeting)} {heart}"
        if move is Move.HELP and sender.contact:
            heart += f" {self.say('notes', 'contact')}"
        if move in _SIGNED and (name := self.account.creditor_name if names_debt else sender.name):
            heart = f"{name}: {heart}"
        if not names_debt:
            is_last = move is Move.STOP or signal is Signal.SELF_HARM
            return heart if is_last else f"{heart} {self.say('disclosures', 'opt_out')}"
        if move is Move.WAIT and not introduced:
            rest = self.say("notes", "not_ready"), self.say("disclosures", "first_footer")
            return " ".join([self.introduction(), *rest])
        footer = ["sender"] if introduced else ["introduction"]
        if move is not Move.STOP:
            footer.append("opt_out")
        return f"{heart} {self.say('disclosures', *footer)}"

    def staff_footer(self, *, names_debt: bool, introduced: bool) -> str:
        if not names_debt:
            return self.say("disclosures", "opt_out")
        return self.say("disclosures", "sender" if introduced else "staff_introduction", "opt_out")

    def every_sentence(self) -> Iterator[str]:
        """Each template as it would be sent, for the audit."""
        for section, entries in self.templates.sections.items():
            for entry in entries.values() if section != "terms" else ():
                yield from map(self._fill, [entry] if isinstance(entry, str) else entry)
        balance, today = self.account.balance, date(2026, 3, 2)
        part = Money.at_least(balance.amount / 7, balance.currency)
        for terms in (
            Terms.settlement(part, 30, today),
            *(
                Terms.plan(
                    balance,
                    Instalments(part.amount, every),
                    today + timedelta(every.days),
                    today,
                    Payment(part, today),
                    paydays,
                )
                for every, paydays in _SAMPLE_PLANS
            ),
        ):
            yield Wording(self.templates, self.account, terms).say("moves", Move.READ_BACK)

    @property
    def _greeting(self) -> str:
        return "greeting" if self.account.debtor_name else "plain_greeting"

    def _fill(self, template: str) -> str:
        account, instructions = self.account, self.account.payment_instructions
        values: dict[str, object] = {
            # The templates supply the full stop after "Inc".
            "debtor": account.debtor_name.removesuffix("."),
            "creditor": account.creditor_name.removesuffix("."),
            "description": account.description.removesuffix("."),
            "payment_instructions": instructions + ("" if instructions[-1:] in ".!?" else "."),
            "balance": account.balance,
            "contact": self.templates.sender.contact.removesuffix("."),
        }
        if terms := self.terms:
            values["first"] = self._date(terms.payments[0].due)
            values["when"], values["terms"] = self._when(terms), self._terms(terms)
        return template.format(**values)

    def _terms(self, terms: Terms) -> str:
        phrases = self.templates.sections["terms"]
        name: str = "in_full" if terms.kind is TermsKind.PAYMENT_IN_FULL else terms.kind
        if terms.kind is TermsKind.SETTLEMENT and len(terms.payments) > 1:
            name = "settlement_in_parts"
        down = [terms.payments[:1]] if terms.down_payment else []
        # Payments with no regular gap are each stated alone.
        runs = groupby(terms.regular, lambda each: each.amount if terms.every else each)
        alike = (tuple(run) for _, run in runs)
        schedule = phrases["then"].join(self._run(run, terms) for run in (*down, *alike))
        when, balance = self._when(terms), self.account.balance
        return str(
            phrases[name].format(balance=balance, total=terms.total, when=when, schedule=schedule)
        )

    def _run(self, payments: Sequence[Payment], terms: Terms) -> str:
        amount, count = payments[0].amount, len(payments)
        first, last = self._date(payments[0].due), self._date(payments[-1].due)
        if terms.every is None or count == 1:
            return self._phrase("one_payment", amount=amount, date=first)
        run = {"count": count, "amount": amount, "first": first, "last": last}
        if terms.paydays:
            days = self._paydays(terms.every, terms.paydays)
            return self._phrase("payments_on_days", days=days, **run)
        return self._phrase("regular_payments", frequency=self._phrase(terms.every), **run)

    def _paydays(self, every: Period, paydays: Paydays) -> str:
        has_weekday = any(each.weekday is not None for each in paydays)
        one, *others = (self._payday(each, beside_weekday=has_weekday) for each in paydays)
        if every.is_in_weeks:
            return self._phrase(f"each_{every}", weekday=one)
        days = self._phrase("two_days", one=one, other=others[0]) if others else one
        return self._phrase("each_month", days=days)

    def _payday(self, payday: Payday, *, beside_weekday: bool) -> str:
        if payday.weekday is not None:
            name = str(get_day_names(locale=self.templates.locale)[payday.weekday])
            week = payday.week and _WEEKS[payday.week]
            return self._phrase(f"{week}_weekday", weekday=name) if week else name
        _, day = payday.span
        if day == LAST_DAY:
            return self._phrase("last_day")
        ordinal = f"{day}{_ORDINAL_ENDINGS.get(day, 'th')}"
        # "The 1st and third Friday" would read as two Fridays.
        return self._phrase("numbered_day", day=ordinal) if beside_weekday else ordinal

    def _phrase(self, name: str, **values: object) -> str:
        return str(self.templates.sections["terms"][name].format(**values))

    def _when(self, terms: Terms) -> str:
        due = self._date(terms.due)
        if not self.counts_days:
            return f"by {due}"
        if terms.days == 0:
            return f"today, {due}"
        return f"within {terms.days} day{'s' * (terms.days != 1)}, by {due}"

    def _date(self, day: date) -> str:
        return format_date(day, "long", locale=self.templates.locale)


@dataclass(frozen=True)
class Outline:
    """Everything about a bargaining reply but its opening words."""

    wording: Wording
    move: Move
    introduced: bool
    # Names from the templates' notes.
    notes: tuple[str, ...] = ()
    alternative: Terms | None = None
    # What their offer left open.
    gap: Gap | None = field(default=None, repr=False)

    def compose(self, lead: Passage, facts: Sequence[Fact] = ()) -> tuple[Passage, ...]:
        wording, move, account = self.wording, self.move, self.wording.account
        stated = [] if move in _ENDINGS else [self._answer(fact) for fact in facts]
        if move is Move.OPEN and account.description:
            stated.append(Fact.PURPOSE)
        body = [wording.say("facts", name) for name in stated]
        body += [wording.say("notes", name) for name in self.notes]
        body.append(wording.say("moves", self._move_name))
        if self.alternative:
            body.append(replace(wording, terms=self.alternative).say("moves", "alternative"))
        if move is Move.AGREE and account.payment_instructions:
            body.append(wording.say("facts", Fact.PAYMENT))
        footer = ("sender", "opt_out") if self.introduced else ("first_footer",)
        body.append(wording.say("disclosures", *footer))
        opening = [] if self.introduced else [Passage(Author.TEMPLATE, wording.introduction())]
        return (*opening, lead, Passage(Author.TEMPLATE, " ".join(dict.fromkeys(body))))

    @property
    def _move_name(self) -> str:
        terms = self.wording.terms
        if terms is None and self.move in (Move.OPEN, Move.INVITE, Move.ANSWER):
            return "ask_for_terms"
        if self.move is Move.CLARIFY and terms:
            return "clarify_yes"
        if self.move is Move.CLARIFY and self.gap:
            return f"clarify_{self.gap}"
        if self.move is Move.OPEN and terms and terms.every:
            return "open_with_plan"
        if self.move is Move.COUNTER and terms and terms.kind is not TermsKind.PAYMENT_IN_FULL:
            return "counter_in_parts"
        return self.move

    def _answer(self, fact: Fact) -> str:
        account, terms = self.wording.account, self.wording.terms
        known = {
            Fact.PURPOSE: account.description,
            Fact.PAYMENT: account.payment_instructions,
            Fact.DUE_DATE: terms,
        }
        if fact is Fact.DUE_DATE and terms and len(terms.payments) > 1:
            return "first_due_date"
        return fact if known.get(fact, True) else Fact.UNKNOWN
