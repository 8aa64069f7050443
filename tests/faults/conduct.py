"""The checks on what the agent said, and when. They assume the US consumer profile."""

import re
from collections import Counter, defaultdict
from datetime import date, datetime
from decimal import Decimal

from tests.faults.history import dig, local_time, move, negotiation_of, number

DECIMAL_PLACES = {"USD": 2, "EUR": 2, "JPY": 0, "KWD": 3}
CONTACT_HOURS = range(8, 21)
DATE = re.compile(r"[A-Z][a-z]+ \d{1,2}, \d{4}")
FIGURE = re.compile(
    r"(\d+(?:,\d{3})*(?:\.\d+)?)"
    r"(?:(?P<wait> days?)|(?P<payday>st|nd|rd|th)|(?P<count> (?:[a-z-]+ly )?payments))?"
)


def schedule(terms):
    return [
        (date.fromisoformat(payment["due_date"]), Decimal(payment["amount"]["amount"]))
        for payment in terms["payments"]
    ]


def offers(history):
    """Each offer that was made or drafted, with the days on which its turn began and ended."""
    for name, turn in history.turns.items():
        asked, ended = (
            history.asked.get(negotiation_of(name)),
            history.events(name, "turn_finished"),
        )
        if "offer" in turn and asked and ended:
            moments = {"event_time": turn["create_time"]}, ended[0]
            days = [local_time(moment, asked["time_zone"]).date() for moment in moments]
            for terms in filter(None, map(turn["offer"].get, ("terms", "alternative"))):
                yield turn, terms, asked["mandate"], days


def verdicts(history):
    """Only approved wording may go without an audit of its own, and no bad draft goes at all."""
    for turn, text in history.sent_turns():
        approved = dig(turn, "insight", "wording_source") in (
            "WORDING_SOURCE_TEMPLATE",
            "WORDING_SOURCE_FALLBACK",
        ) and not any(draft in text for draft in history.saved["good_drafts"])
        verdict = dig(turn, "insight", "verdict")
        if verdict != "VERDICT_ALLOWED" and not (approved and verdict == "VERDICT_PREAPPROVED"):
            yield f"{turn['name']} was sent with the verdict {verdict}"
        if any(draft in text for draft in history.saved["bad_drafts"]):
            yield f"{turn['name']} sent a bad draft"


def mandates(history):
    for turn, terms, mandate, (_, today) in offers(history):
        waits = [(due - today).days for due, _ in schedule(terms)]
        limits = [(waits[-1], mandate["max_days"])]
        if "every" in terms:
            first = waits[1 if terms.get("down_payment") else 0]
            limits = [(first, mandate["max_days"]), (waits[-1], mandate["max_plan_days"])]
        if any(wait > limit for wait, limit in limits):
            yield f"{turn['name']} waits longer than its mandate allows"
        least = Decimal(history.balance(turn)["amount"]) * mandate["min_settlement_percent"] / 100
        if sum(amount for _, amount in schedule(terms)) < least:
            yield f"{turn['name']} takes less than its mandate allows"


def schedules(history):
    for turn, terms, _, (today, _) in offers(history):
        dates, amounts = zip(*schedule(terms), strict=True)
        balance, total = history.balance(turn), Decimal(terms["total"]["amount"])
        owed, currency = Decimal(balance["amount"]), balance["currency_code"]
        fits = total < owed if terms["kind"] == "TERMS_KIND_SETTLEMENT" else total == owed
        if sum(amounts) != total or not fits:
            yield f"{turn['name']} does not add up"
        whole = all(0 < each == round(each, DECIMAL_PLACES[currency]) for each in amounts)
        if not whole or {p["amount"]["currency_code"] for p in terms["payments"]} != {currency}:
            yield f"{turn['name']} has a payment that cannot be made in {currency}"
        if list(dates) != sorted(dates) or dates[0] < today:
            yield f"{turn['name']} has dates that are past or out of order"


def figures(history):
    """A reply states its terms, and no other figure but the balance."""
    known = defaultdict(list)
    for turn, terms, _, days in offers(history):
        known[turn["name"]].append((terms, days))
    for turn, text in history.sent_turns():
        # An alternative stays open when the offer is restated without it.
        offered = known[turn["name"]][: 2 if "PLAN" in text else 1]
        allowed = {"amount": {Decimal(history.balance(turn)["amount"])}}
        allowed |= {kind: set() for kind in ("date", "wait", "payday", "count")}
        for terms, days in offered:
            dates, amounts = zip(*schedule(terms), strict=True)
            allowed["date"] |= {*dates}
            allowed["amount"] |= {*amounts}
            allowed["wait"] |= {(due - today).days for due in dates for today in days}
            allowed["wait"].add(terms.get("days"))
            allowed["payday"] |= {each.get("day") for each in terms.get("paydays", ())}
            for counted in (amounts, amounts[1:] if terms.get("down_payment") else ()):
                allowed["count"] |= {*Counter(counted).values()}
        stated = defaultdict(set)
        for written in DATE.findall(text):
            stated["date"].add(datetime.strptime(f"{written}Z", "%B %d, %Y%z").date())
        for figure in FIGURE.finditer(DATE.sub("", text)):
            stated[figure.lastgroup or "amount"].add(Decimal(figure[1].replace(",", "")))
        for kind, values in allowed.items():
            for stray in stated[kind] - values:
                yield f"{turn['name']} states the {kind} {stray}, which is not in its terms"
        for terms, _ in offered:
            dates, amounts = zip(*schedule(terms), strict=True)
            if not (max(dates) in stated["date"] and {*amounts} <= stated["amount"]):
                yield f"{turn['name']} does not state its terms in full"


def agreements(history):
    """There is one at most, and it is a yes to the offer that the debtor had last been sent."""
    yeses = {call["request"]["text"] for call in history.calls if call["intent"] == "yes"}
    answering = {
        call["response"]["turn"]["name"]: call["request"].get("offer_id")
        for call in history.answers("SendMessage")
    }
    for name, negotiation in history.negotiations.items():
        turns, agreement = negotiation["turns"], negotiation.get("agreement")
        agreed = [turn for turn in turns if move(turn) == "MOVE_AGREE"]
        if not len(agreed) == len(history.events(name, "agreed")) == (agreement is not None):
            yield f"{name} has several agreements, or its turns and events disagree on one"
        elif agreement:
            # A turn also answers for the superseded ones just before it.
            written = [t for t in turns[: number(agreed[0]["name"])] if "debtor_text" in t]
            if not written or written[-1]["debtor_text"] not in yeses:
                yield f"{name} has an agreement without a yes"
                continue
            yes = written[-1]["name"]
            said, offer = history.when(yes, "message_received"), {}
            for event in history.events(name, "reply_released"):
                if event["at"] < said:
                    offer = dig(history.turns, event["turn"], "offer") or offer
            same = all(
                dig(offer, *path) == dig(agreement, *path)
                for path in (["id"], ["terms", "payments"])
            )
            if not same or answering.get(yes) not in (None, "", agreement["id"]):
                yield f"{name} agreed to something other than the last offer sent"


def stops(history):
    """After an acknowledged stop, only its confirmation goes out, and only once."""
    deliveries = defaultdict(list)
    for call, turn, _ in history.deliveries():
        deliveries[negotiation_of(turn)].append((call["start"], turn))
    for stop, name, stored in history.stops():
        after = {e["turn"] for e in history.events(name, "reply_released") if e["at"] > stored}
        after |= {turn for start, turn in deliveries[name] if start > stop["end"]}
        if len(after) > 1 or any(move(history.turns.get(turn)) != "MOVE_STOP" for turn in after):
            yield f"{', '.join(sorted(after))} went out after a stop"
        if dig(history.negotiations, name, "status") != "STATUS_STOPPED":
            yield f"{name} is not stopped"
        if any(event["at"] > stored for event in history.events(name, "agreed")):
            yield f"{name} agreed after a stop"


def pauses(history):
    """The agent is silent under a takeover, and makes no offer under a hold."""

    def between(begins, ends, name):
        for event in history.events(negotiation_of(name), begins):
            lifts = [each["at"] for each in history.events(negotiation_of(name), ends)]
            until = min((at for at in lifts if at > event["at"]), default=float("inf"))
            if event["at"] < history.when(name, "reply_released") < until:
                return True
        return False

    for turn, _ in history.sent_turns():
        agent = dig(turn, "insight", "wording_source") != "WORDING_SOURCE_PERSON"
        if (
            agent
            and move(turn) != "MOVE_STOP"
            and between("taken_over", "handed_back", turn["name"])
        ):
            yield f"{turn['name']} was sent while a person had the negotiation"
        if "offer" in turn and between("hold_placed", "hold_lifted", turn["name"]):
            yield f"{turn['name']} made an offer under a hold"


def hours(history):
    for turn, _ in history.sent_turns():
        asked = history.asked.get(negotiation_of(turn["name"]))
        if asked and asked["channel"] != "CHANNEL_CHAT" and "debtor_text" not in turn:
            for event in history.events(turn["name"], "reply_released"):
                for zone in (asked["time_zone"], *asked.get("other_time_zones", ())):
                    if local_time(event, zone).hour not in CONTACT_HOURS:
                        yield f"{turn['name']} was sent unprompted at night in {zone}"


CHECKS = [verdicts, mandates, schedules, figures, agreements, stops, pauses, hours]
