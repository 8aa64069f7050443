"""Harbor Bank places accounts, and a gateway sends whatever is due.

In the `World`, it is noon UTC on Monday, March 2, 2026. Dana is in Chicago, where it is 6 a.m.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from eq_negotiator.client import (
    AccountStage,
    Channel,
    Delivery,
    Itemisation,
    Missing,
    Money,
    Notice,
    Placement,
    ReceivedPayment,
)
from eq_negotiator.domain import wire
from eq_negotiator.negotiation.storage import enums
from tests.negotiation.household import says
from tests.negotiation.world import policy_file

MOBILE, EMAIL, BORN = "+13125550142", "dana@example.com", "4/12/1985"
CREDITOR = 'role = "creditor"\nname = "Harbor Bank"'
AGENCY = 'name = "Northside Recovery"\naddress = "PO Box 12, Tulsa, OK 74101"'
ITEMISED = {
    "creditor_name": "Harbor Bank",
    "mailing_address": "18 Elm St, Chicago, IL",
    "itemisation": Itemisation(
        date="2025-10-31", amount="1200", interest="65", fees="25", payments="50"
    ),
}


def usd(amount):
    return Money(currency_code="USD", amount=str(amount))


def dana(**changes):
    """A field that is given as None is left out."""
    fields = {
        "account_id": "0004417",
        "debtor_id": "customer-1",
        "debtor_name": "Dana Reyes",
        "balance": 1240,
        "mobile": MOBILE,
        "email": EMAIL,
        "postcode": "60614",
        "date_of_birth": "1985-04-12",
        "text_consent": True,
    } | changes
    if fields["balance"] is not None and not isinstance(fields["balance"], Money):
        fields["balance"] = usd(fields["balance"])
    return Placement(**fields)


def stranger(number, **changes):
    own = {
        "account_id": f"account-{number}",
        "debtor_id": f"debtor-{number}",
        "mobile": f"+1312556{number:04}",
        "email": f"debtor{number}@example.com",
    }
    return dana(**own | changes)


@dataclass
class Sent:
    time: datetime
    negotiation: str
    account_id: str
    channel: str
    address: str
    text: str
    notice: str

    @property
    def day(self):
        """In Chicago, near enough."""
        return f"{self.time - timedelta(hours=6):%b %-d}"


class Lender:
    def __init__(self, world, folder):
        self.world, self.folder, self.sent = world, folder, []

    @property
    def client(self):
        return self.world.client

    async def adopt(self, more="", collector=CREDITOR, payments="", profile="us-consumer"):
        text = (
            f'[sender]\nname = "Harbor"\n[collector]\n{collector}\n'
            "[mandate]\nmax_plan_days = 365\nmin_settlement_percent = 70\n"
            f'[payments]\nlink = "https://pay.example.com/{{account_id}}"\n{payments}\n{more}'
        )
        await self.world.restart(policy=policy_file(self.folder, text, profile))

    async def place(self, *placements, **options):
        return await self.client.import_accounts(placements or [dana()], **options)

    async def deliver(self):
        """Does what is due, and returns what the gateway then sends."""
        await self.client.run_outreach()
        new = []
        for due in [each async for each in self.client.list_due_replies()]:
            reply = await self.client.claim_reply(due.turn)
            if reply.delivery == Delivery.DELIVERY_RELEASED:
                notice = Notice.Name((await self.client.get_turn(due.turn)).notice)
                channel = Channel.Name(due.channel).removeprefix("CHANNEL_").lower()
                notice = notice.removeprefix("NOTICE_").lower().replace("unspecified", "")
                where = due.negotiation, due.account_id, channel, due.address
                new.append(Sent(self.world.now, *where, reply.text, notice))
                self.world.name = due.negotiation
        self.sent += new
        await self.client.run_outreach()
        return new

    async def wait(self, days=0, hours=0, step=24):
        """Looks every `step` hours, and returns what was sent."""
        end, new = self.world.now + timedelta(days, hours=hours), []
        while self.world.now < end:
            self.world.now = min(self.world.now + timedelta(hours=step), end)
            new += await self.deliver()
        return new

    async def reach(self, *placements):
        """Places Dana's account, and returns the first message, at 10 a.m. her time."""
        await self.place(*placements)
        (first,) = await self.wait(hours=4)
        return first

    async def meet(self, *placements):
        await self.reach(*placements)
        return await self.world.say(BORN)

    async def agree(self, *placements):
        """Six payments of $200 from March 15, and then $40 on September 15."""
        await self.meet(*placements)
        roles = {"instalment": "200", "payday": "the 15th"}
        await says(self.world, "200 on the 15th", "propose", "month", **roles)
        return await self.world.say("yes")

    async def pay(self, amount, payment_id="p1", account_id="0004417", **more):
        payment = ReceivedPayment(
            account_id=account_id, payment_id=payment_id, amount=usd(amount), **more
        )
        return await self.client.record_payment(payment)

    async def account(self, account_id="0004417"):
        await self.client.run_outreach()
        return (await self.client.get_account(account_id)).account

    async def stage(self, account_id="0004417"):
        return wire.read_label(enums.AccountStage, (await self.account(account_id)).stage)

    async def balance(self, account_id="0004417"):
        got = await self.client.get_account(account_id)
        total = sum(Decimal(each.amount.amount) for each in got.postings)
        assert total == Decimal(got.account.balance.amount), "the ledger must add up"
        return total


def missing(counted):
    return {Missing.Name(c.missing).removeprefix("MISSING_").lower(): c.accounts for c in counted}


def stages(counted):
    return {
        AccountStage.Name(each.stage).removeprefix("ACCOUNT_STAGE_").lower(): each.accounts
        for each in counted
    }
