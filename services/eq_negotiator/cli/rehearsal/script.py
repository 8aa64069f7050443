"""What each line that is typed in a rehearsal does."""

import sys
import uuid
from asyncio import Runner
from collections.abc import Callable, Iterable
from datetime import timedelta
from zoneinfo import ZoneInfo

from rich.console import Console

from eq_negotiator.cli.account_words import STAGE_WORDS
from eq_negotiator.cli.rehearsal.stage import Clock, Stage
from eq_negotiator.cli.results.report import Question, fetch_report
from eq_negotiator.cli.results.report_text import write_report_text
from eq_negotiator.cli.results.words import one_line, sum_of
from eq_negotiator.cli.transcript import show_row
from eq_negotiator.client import (
    Channel,
    Delivery,
    GatewayClient,
    Money,
    OutboundMessage,
    PlacedAccount,
    Placement,
    ReceivedPayment,
    StaffClient,
)
from eq_negotiator.domain.errors import InputError

HELP = """\
Type an answer as the debtor, or one of these:
  /as ACCOUNT   be that account's debtor
  /next         move the clock to the next message for this account
  /wait DAYS    move the clock, and show all that goes out meanwhile
  /pay AMOUNT   record a payment on this account
  /back         hand this account back to the agent, as your staff would
  /accounts     see where each account stands
  /report       see the report
  /quit         end the rehearsal, and forget it"""

_LONGEST_WAIT_DAYS, _PATIENCE, _TO_A_FIRST_MESSAGE = 366, timedelta(45), timedelta(7)


class Rehearsal:
    def __init__(
        self,
        staff: StaffClient,
        gateway: GatewayClient,
        loop: Runner,
        clock: Clock,
        rows: Callable[[], Iterable[Placement]],
    ) -> None:
        self._rows = rows
        self._staff, self._loop, self._clock, self._console = staff, loop, clock, Console()
        self._stage = Stage(gateway, clock, self._show)
        # The last message to each account's debtor, and the zone that their times are shown in.
        self._last, self._zones = dict[str, OutboundMessage](), dict[str, ZoneInfo]()
        self._told = set[tuple[str, str]]()
        self.account_id = ""

    def begin(self) -> None:
        self._loop.run(self._stage.wait(_TO_A_FIRST_MESSAGE, lambda: bool(self._last)))
        if not self._last:
            _remark("Nothing would go out in the first week. /accounts shows why.")
            return
        self._introduce()

    def do(self, line: str) -> None:
        """Raises InputError or NegotiatorError, and the rehearsal can go on."""
        if not line.startswith("/"):
            self._answer(line)
            return
        commands: dict[str, Callable[[str], None]] = {
            "/as": self._become,
            "/next": self._next,
            "/wait": self._wait,
            "/pay": self._pay,
            "/back": self._hand_back,
            "/accounts": self._accounts,
            "/report": self._report,
            "/help": lambda _: _remark(HELP),
        }
        name, _, rest = line.partition(" ")
        if name.lower() not in commands:
            raise InputError(f"there is no {one_line(name)}; /help lists what there is")
        commands[name.lower()](rest.strip())

    def _show(self, message: OutboundMessage) -> None:
        account_id = message.account_id
        if account_id not in self._zones:
            zones = self._staff.get_account(account_id).account.time_zones if account_id else ()
            self._zones[account_id] = ZoneInfo(zones[0] if zones else "UTC")
        time = self._clock().astimezone(self._zones[account_id])
        way = "text" if message.channel == Channel.CHANNEL_SMS else "e-mail"
        heading = f"{time:%a %b} {time.day}, {time:%H:%M %Z}: {way} to {message.address}"
        show_row(self._console, "Sent", f"{heading}, account {account_id}", "bold")
        if message.subject:
            show_row(self._console, "Subject", message.subject)
        show_row(self._console, "Agent", message.text)
        self._console.print()
        self._last[account_id] = message
        self.account_id = self.account_id or account_id

    def _answer(self, text: str) -> None:
        if not (message := self._last.get(self.account_id)):
            raise InputError("nothing has been sent to this debtor yet; try /next or /as ACCOUNT")
        self._loop.run(self._stage.send_what_is_due())
        turn = self._loop.run(self._stage.answer(message, text))
        handoff = self._staff.get_negotiation(turn.name.partition("/turns/")[0]).handoff
        if handoff.reason and (told := (message.negotiation, handoff.reason)) not in self._told:
            self._told.add(told)
            _remark(f"It waits for a person, and /back returns it. {one_line(handoff.reason)}")
        if turn.reply.delivery == Delivery.DELIVERY_HELD:
            _remark("The reply waits for the contact hours; /next moves the clock.")
        elif turn.reply.delivery == Delivery.DELIVERY_SUGGESTED:
            _remark("The reply waits for a person's approval.")
        elif turn.reply.delivery != Delivery.DELIVERY_RELEASED:
            _remark("No reply is sent.")

    def _become(self, account_id: str) -> None:
        if not account_id:
            raise InputError("give an account's number; /accounts lists them")
        self.account_id = self._staff.get_account(account_id).account.placement.account_id
        self._introduce()
        if last := self._last.get(self.account_id):
            _remark(f"The last message to them was: {one_line(last.text)}")

    def _introduce(self) -> None:
        """The server keeps only a hash of the date of birth, so it comes from the file."""
        row = next(each for each in self._rows() if each.account_id == self.account_id)
        facts = {"born": row.date_of_birth, "postcode": row.postcode}
        known = "".join(f", {name} {value}" for name, value in facts.items() if value)
        _remark(one_line(f"You are the debtor of account {self.account_id}{known}."))
        self._say_where_it_stands()

    def _next(self, _: str) -> None:
        before = self._last.get(self.account_id)

        def has_come() -> bool:
            return self._last.get(self.account_id) is not before

        self._loop.run(self._stage.wait(_PATIENCE, has_come))
        if not has_come():
            _remark(f"{_PATIENCE.days} days have passed with no message for this account.")
            self._say_where_it_stands()

    def _hand_back(self, _: str) -> None:
        queued = [n for n in self._staff.list_handoffs() if n.account_id == self.account_id]
        if not queued:
            raise InputError("this account is not waiting for a person")
        for each in queued:
            self._staff.hand_back(each.name)
        self._told.clear()
        self._loop.run(self._stage.send_what_is_due())
        self._say_where_it_stands()

    def _wait(self, days: str) -> None:
        if not (days.isdecimal() and len(days) < 4 and 0 < int(days) <= _LONGEST_WAIT_DAYS):
            raise InputError(f"give a number of days from 1 to {_LONGEST_WAIT_DAYS}, as in /wait 7")
        self._loop.run(self._stage.wait(timedelta(int(days))))
        _remark(f"It is now {self._clock():%Y-%m-%d %H:%M} UTC.")

    def _pay(self, amount: str) -> None:
        payment = ReceivedPayment(
            account_id=self.account_id, payment_id=uuid.uuid4().hex, amount=Money(amount=amount)
        )
        self._staff.record_payment(payment)
        self._loop.run(self._stage.send_what_is_due())
        self._say_where_it_stands()

    def _accounts(self, _: str) -> None:
        for each in self._staff.list_accounts():
            print(f"{one_line(each.placement.account_id)}  {_standing(each)}")
        print(flush=True)

    def _report(self, _: str) -> None:
        write_report_text(fetch_report(self._staff, Question(None, None, None, "", "")), sys.stdout)
        print(flush=True)

    def _say_where_it_stands(self) -> None:
        if self.account_id:
            _remark(_standing(self._staff.get_account(self.account_id).account))


def _standing(account: PlacedAccount) -> str:
    name, stage = one_line(account.placement.debtor_name), STAGE_WORDS[account.stage]
    return f"{name} owes {sum_of(account.balance)}, and the account is {stage}."


def _remark(text: str) -> None:
    print(text, end="\n\n", file=sys.stderr, flush=True)
