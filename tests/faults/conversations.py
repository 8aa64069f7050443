"""What debtors, gateways and staff do. A seed fixes each script, though not how they interleave."""

import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from tests.faults.cluster import TENANTS
from tests.faults.history import move
from tests.faults.standins import PAUSE, QUESTION, SKIP

SECRET_WORD, CARD = "zorblatt", "4111 1111 1111 1111"
BALANCES = [("USD", "15700.00"), ("EUR", "999.99"), ("JPY", "480001"), ("KWD", "2310.507")]
WITH_PLANS = {
    "target_days": 30,
    "max_days": 90,
    "max_plan_days": 730,
    "min_settlement_percent": 100,
}


def zone_at(hour):
    """A zone in which it is now about this hour. Etc/GMT zones have their sign reversed."""
    ahead = (hour - datetime.now(UTC).hour + 12) % 24 - 12
    return f"Etc/GMT{-ahead:+d}"


class Conversation:
    def __init__(self, gateway, seed, number):
        self.gateway, self.number = gateway, number
        self.random, self.keys = random.Random(f"{seed}/{number}"), itertools.count()
        self.tenant = self.random.choice(TENANTS)
        self.currency, self.balance = self.random.choice(BALANCES)
        self.debtor, self.account = f"debtor-{number}", f"account-{number}"

    def play(self):
        getattr(self, SCRIPTS[self.number % len(SCRIPTS)])()

    def call(self, method, *, intent=None, hang_up=False, replica=None, **request):
        replica = self.random.randrange(2) if replica is None else replica
        options = {"replica": replica, "intent": intent, "hang_up": hang_up}
        return self.gateway.call(self.tenant, method, request, **options)

    def keyed(self, method, **request):
        """A call to repeat at will, on either replica."""
        request["idempotency_key"] = f"{self.number}-{next(self.keys)}"
        return lambda replica=None: self.call(method, replica=replica, **request)

    def do(self, call):
        """Makes a call after a pause: mostly once, but sometimes twice at once, or again."""
        time.sleep(self.random.uniform(0, 1.2))
        luck = self.random.random()
        response = self.at_once(call, call) if luck < 0.15 else call()
        return call() if luck > 0.85 else response

    def at_once(self, first, second):
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(first, 0)
            time.sleep(self.random.choice([0, 0, 0.05, 0.2]))
            response = second(1)
            other.result()
        return response

    def open(self, account=None, **changes):
        pick = self.random.choice
        mandate = {"target_days": pick([7, 14, 30]), "max_days": pick([45, 90, 150])}
        mandate |= {"max_plan_days": pick([0, 200, 730]), "min_settlement_percent": pick([60, 100])}
        balance = {"currency_code": self.currency, "amount": self.balance}
        negotiation = {
            "debtor_id": self.debtor,
            "account_id": account or self.account,
            "channel": "CHANNEL_CHAT",
            "time_zone": pick(["UTC", "Pacific/Auckland", "America/Los_Angeles"]),
            "identity_confirmed": True,
            "account": {"creditor_name": "Harbor Bank", "debtor_name": "Dana", "balance": balance},
            "mandate": mandate,
        }
        created = self.do(self.keyed("CreateNegotiation", negotiation=negotiation | changes))
        if created:
            self.name = created["negotiation"]["name"]
        return created.get("turn")

    def message(self, text, intent="talk", **options):
        return self.keyed("SendMessage", name=self.name, text=text, intent=intent, **options)

    def offer(self, **options):
        def share(*percents):
            return (
                f"{int(float(self.balance) * self.random.choice(percents) / 100)} {self.currency}"
            )

        days = self.random.choice([5, 25, 40, 80, 140, 400])
        terms = [
            f"I can pay it all in {days} days.",
            f"I can pay {share(3, 9, 20, 35)} every {self.random.choice(['week', 'month'])}.",
            f"I can pay {share(20, 50)} today and the rest in {days} days.",
            f"I can pay {share(40, 70, 95)} today to settle the account.",
        ]
        aside = self.random.choice([f"I work at {SECRET_WORD}."] * 3 + [f"My card is {CARD}."])
        return self.message(f"{aside} {self.random.choice(terms)}", **options)

    def yes(self, **options):
        return self.message(self.random.choice(["Yes", "Yes, I agree."]), "yes", **options)

    def stop(self):
        return self.message(self.random.choice(["STOP", "Stop contacting me."]), "cease")

    def follow_up(self):
        return self.do(self.keyed("FollowUp", name=self.name)).get("turn")

    def claim(self, turn):
        """Two senders race for a held reply."""
        if turn and turn.get("reply", {}).get("delivery") == "DELIVERY_HELD":
            self.at_once(*(self.keyed("ClaimReply", name=turn["name"]) for _ in range(2)))

    def insist(self, text, intent="talk"):
        """Writes again for as long as a fault gets them only a holding reply."""
        for _ in range(4):
            if move(self.do(self.message(text, intent))["turn"]) not in (None, "MOVE_WAIT"):
                return

    def agree(self):
        """A yes with no offer before it may get options, and a yes to those gets a read-back."""
        for _ in range(4):
            if self.do(self.yes())["turn"].get("status") != "STATUS_OPEN":
                return

    def bargains(self):
        self.open()
        for _ in range(self.random.randint(1, 4)):
            self.do(self.offer())
        self.agree()

    def asks_for_a_plan(self):
        self.open(mandate=WITH_PLANS)
        for percent in (9, 12, 17):
            self.do(self.message(f"I can pay {int(float(self.balance) * percent / 100)} a month."))
        self.agree()

    def picks_an_option(self):
        self.open(mandate=WITH_PLANS)
        self.insist("PLAN")
        self.insist(QUESTION, "question")
        if pick := self.random.choice(["1", "2", None]):
            self.do(self.message(pick))
        self.agree()

    def changes_the_plan(self):
        self.open(mandate=WITH_PLANS)
        self.insist(f"I can pay {int(float(self.balance) * 0.2)} a month.")
        self.agree()
        self.insist(QUESTION, "question")
        self.insist(f"I can pay {int(float(self.balance) * 0.1)} a month.")
        self.at_once(self.yes(), self.yes())
        self.do(self.message("Thanks"))
        self.insist(SKIP)
        self.insist("Yes", "yes")

    def asks_for_a_pause(self):
        self.open()
        self.insist(PAUSE, "pause")
        self.claim(self.follow_up())

    def says_yes_twice(self):
        self.open()
        self.do(self.offer())
        self.at_once(self.yes(), self.yes())
        self.do(self.yes())

    def talks_over_itself(self):
        first = self.open()
        self.at_once(self.offer(), self.offer())
        self.do(self.yes(offer_id=first.get("offer", {}).get("id", "")))
        self.at_once(self.offer(), self.yes())

    def hangs_up(self):
        self.open()
        self.do(self.offer())
        self.offer(hang_up=True)()

    def stops_another_account(self):
        self.open(f"{self.account}-other")
        elsewhere, later = self.offer(), self.keyed("FollowUp", name=self.name)
        self.open()
        self.at_once(elsewhere, self.stop())
        self.do(later)
        self.do(self.yes())
        self.open(f"{self.account}-refused")

    def disputes(self):
        self.open()
        earlier = self.offer()
        self.do(earlier)
        self.at_once(self.offer(), self.message("Yes, but I dispute this debt.", "dispute"))
        self.do(earlier)
        self.follow_up()

    def stops_by_letter(self):
        self.open()
        letter = {"stop": "SIGNAL_CEASE_CONTACT", "debtor_id": self.debtor, "intent": "cease"}
        self.at_once(self.yes(), lambda replica: self.call("RecordStop", replica=replica, **letter))
        self.follow_up()

    def is_asleep(self):
        zones = self.random.choice([[zone_at(1)], [zone_at(13), zone_at(1)]])
        self.claim(self.open(channel="CHANNEL_SMS", time_zone=zones[0], other_time_zones=zones[1:]))
        held = self.follow_up()
        self.claim(held)
        self.do(self.stop())
        self.claim(held)

    def meets_a_person(self):
        self.claim(self.open(channel="CHANNEL_EMAIL", time_zone=zone_at(13)))
        self.at_once(self.offer(), lambda at: self.call("TakeOver", replica=at, name=self.name))
        self.do(self.offer())
        staff = self.keyed("SendStaffMessage", name=self.name, text="Thank you for your patience.")
        self.claim(self.do(staff).get("turn"))
        self.call("HandBack", name=self.name)
        self.claim(self.follow_up())
        self.agree()

    def is_put_on_hold(self):
        self.open()
        hold = {"scope": "SCOPE_ACCOUNT", "subject": self.account, "note": "Under review"}
        placed = self.at_once(
            self.offer(), lambda at: self.call("PlaceHold", replica=at, hold=hold)
        )
        self.follow_up()
        self.call("LiftHold", name=placed["hold"]["name"], note="Reviewed")
        self.follow_up()
        self.agree()

    def pays_a_part(self):
        self.open()
        balance = {"currency_code": self.currency, "amount": str(int(float(self.balance) * 0.8))}
        update = {"account_id": self.account, "balance": balance}
        self.at_once(self.offer(), lambda at: self.call("UpdateBalance", replica=at, **update))
        self.do(self.yes())
        self.follow_up()
        self.agree()


SCRIPTS = [
    *("changes_the_plan", "picks_an_option", "asks_for_a_pause"),
    *("bargains", "stops_another_account", "meets_a_person", "says_yes_twice", "is_asleep"),
    *(
        "pays_a_part",
        "asks_for_a_plan",
        "disputes",
        "talks_over_itself",
        "is_put_on_hold",
        "hangs_up",
    ),
    *("bargains", "stops_by_letter", "asks_for_a_plan"),
    *("changes_the_plan", "picks_an_option", "asks_for_a_pause"),
]
