"""The checks on what the agent said, and when. They assume the US consumer profile."""

import re
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from decimal import Decimal

from tests.faults.history import dig, local_time, move, negotiation_of, number

DECIMAL_PLACES = {"USD": 2, "EUR": 2, "JPY": 0, "KWD": 3}
CONTACT_HOURS = range(8, 21)
PAUSE_DAYS = 30
DATE = re.compile(
    r"\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* (\d{1,2})\b(?:, (\d{4}))?"
)
NUMBERED = re.compile(r"^\d\) (.*)\n", re.M)
FIGURE = re.compile(
    r"(\d+(?:,\d{3})*(?:\.\d+)?)"
    r"(?:(?P<wait> days?)|(?P<payday>st|nd|rd|th)|(?P<count> (?:[a-z-]+ly )?payments))?"
)


def schedule(terms):
    return [
        (date.fromisoformat(payment["due_date"]), Decimal(payment["amount"]["amount"]))
        for payment in terms["payments"]
    ]


def days_of(history, turn):
    """The debtor's dates when the turn began and ended. Empty if the history lacks either."""
    asked = history.asked.get(negotiation_of(turn["name"]))
    ended = history.events(turn["name"], "turn_finished")
    moments = [{"event_time": turn["create_time"]}, ended[0]] if asked and ended else []
    return [local_time(moment, asked["time_zone"]).date() for moment in moments]


def offers(history):
    """All the terms that were offered or drafted, as an alternative or an option too."""
    for name, turn in history.turns.items():
        if (offer := turn.get("offer")) and (days := days_of(history, turn)):
            others = [offer.get("alternative"), *offer.get("options", ())]
            for terms in filter(None, [offer["terms"], *others]):
                yield turn, terms, history.asked[negotiation_of(name)]["mandate"], days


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
    """A change must also end within the mandate as it ran from the first agreement."""
    for turn, terms, mandate, (_, today) in offers(history):
        waits = [(due - today).days for due, _ in schedule(terms)]
        limits = [(waits[-1], mandate["max_days"])]
        if "every" in terms:
            first = waits[1 if terms.get("down_payment") else 0]
            limits = [(first, mandate["max_days"]), (waits[-1], mandate["max_plan_days"])]
        for first in history.agreed_before(turn)[:1]:
            waited = (today - days_of(history, first)[-1]).days
            limits.append((waited + waits[-1], max(limit for _, limit in limits)))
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


def figures_in(text, today):
    """A date with no year is the next such day."""
    stated = defaultdict(set)
    for month, day, year in DATE.findall(text):
        month_number = datetime.strptime(f"{month}Z", "%b%z").month
        ahead = (month_number, int(day)) < (today.month, today.day)
        stated["date"].add(date(int(year or today.year + ahead), month_number, int(day)))
    for figure in FIGURE.finditer(DATE.sub("", text)):
        stated[figure.lastgroup or "amount"].add(Decimal(figure[1].replace(",", "")))
    return stated


def figures_of(offered, days):
    allowed = defaultdict(set)
    for terms in offered:
        dates, amounts = zip(*schedule(terms), strict=True)
        regular = amounts[1:] if terms.get("down_payment") else amounts
        allowed["date"] |= {*dates}
        allowed["amount"] |= {*amounts, sum(amounts)}
        allowed["wait"] |= {(due - today).days for due in dates for today in days}
        allowed["wait"].add(terms.get("days"))
        allowed["payday"] |= {each.get("day") for each in terms.get("paydays", ())}
        allowed["count"] |= {*Counter(amounts).values(), *Counter(regular).values(), len(regular)}
    return allowed


def states_in_full(stated, terms):
    dates, amounts = zip(*schedule(terms), strict=True)
    return max(dates) in stated["date"] and {*amounts} <= stated["amount"]


def outlines(stated, terms):
    """A plan's instalment and the number of its payments are enough to choose by."""
    if "every" not in terms:
        return states_in_full(stated, terms)
    regular = schedule(terms)[1 if terms.get("down_payment") else 0 :]
    return regular[0][1] in stated["amount"] and len(regular) in stated["count"]


def figures(history):
    """A reply states its terms, and no other figure but the balance, the agreement or a pause."""
    pauses = {turn["name"] for turn in history.granted_pauses()}
    for turn, text in history.sent_turns():
        if not (days := days_of(history, turn)):
            continue
        name, offer = turn["name"], turn.get("offer", {})
        options = offer.get("options", [])
        # An alternative stays open when the offer is restated without it.
        kinds = () if options else ("terms", "alternative") if "PLAN" in text else ("terms",)
        in_full = list(filter(None, map(offer.get, kinds)))
        agreed = [each["offer"]["terms"] for each in history.agreed_before(turn)[-1:] if not offer]
        allowed = figures_of([*in_full, *options, *agreed], days)
        allowed["amount"].add(Decimal(history.balance(turn)["amount"]))
        if name in pauses:
            allowed["date"] |= {today + timedelta(PAUSE_DAYS) for today in days}
        if len(options) == 1:  # The answer to hardship offers a pause too.
            allowed["wait"].add(PAUSE_DAYS)
        stated = figures_in(NUMBERED.sub(r"\1 ", text), days[0])
        for kind, values in stated.items():
            for stray in values - allowed[kind]:
                yield f"{name} states the {kind} {stray}, which is not in its terms"
        if not all(states_in_full(stated, terms) for terms in in_full):
            yield f"{name} does not state its terms in full"
        lines = [text] if len(options) == 1 else NUMBERED.findall(text)
        if len(lines) != len(options) or not all(
            outlines(figures_in(line, days[0]), terms)
            for line, terms in zip(lines, options, strict=True)
        ):
            yield f"{name} does not outline its options in their order"


def answers(history):
    """Whoever asks whether this is a bot is told so, unless a fault or a rule came first."""
    for turn, text in history.answering("question"):
        is_bargaining = "offer" in turn or move(turn) == "MOVE_ANSWER"
        if is_bargaining and "not a person" not in text:
            yield f"{turn['name']} leaves a question unanswered"


def agreements(history):
    """Each is a yes to the one set of terms last sent, and replaces any that went before it."""
    yeses = {call["request"]["text"] for call in history.calls if call["intent"] == "yes"}
    answering = {
        call["response"]["turn"]["name"]: call["request"].get("offer_id")
        for call in history.answers("SendMessage")
    }

    def same(one, other):
        return all(dig(one, *path) == dig(other, *path) for path in (["id"], ["terms", "payments"]))

    for name, negotiation in history.negotiations.items():
        agreed, agreement = history.agreeing(name), negotiation.get("agreement")
        counts = {
            len(history.events(name, "agreed")),
            len(history.events(name, "agreement_replaced")) + (agreement is not None),
            len({dig(turn, "offer", "id") for turn in agreed}),
        }
        if counts != {len(agreed)}:
            yield f"{name} has several agreements, or its turns and events disagree on one"
            continue
        if agreement and not same(agreement, agreed[-1].get("offer")):
            yield f"{name} holds an agreement other than the last offer accepted"
        for turn in agreed:
            # A turn also answers for the superseded ones just before it.
            so_far = negotiation["turns"][: number(turn["name"])]
            written = [each for each in so_far if "debtor_text" in each]
            if not written or written[-1]["debtor_text"] not in yeses:
                yield f"{name} has an agreement without a yes"
                continue
            yes = written[-1]["name"]
            said, offer = history.when(yes, "message_received"), {}
            for event in history.events(name, "reply_released"):
                if event["at"] < said:
                    offer = dig(history.turns, event["turn"], "offer") or offer
            is_for_it = answering.get(yes) in (None, "", offer.get("id"))
            if not (same(offer, turn.get("offer")) and is_for_it):
                yield f"{name} agreed to something other than the last offer sent"
            if offer.get("options"):
                yield f"{name} agreed to an option that was never read back"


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


def quiet(history):
    """Once a pause is granted, the agent demands nothing and does not write first."""
    for pause in history.granted_pauses():
        name, granted = negotiation_of(pause["name"]), history.when(pause["name"], "turn_finished")
        if "offer" in pause:
            yield f"{pause['name']} granted a pause with a demand"
        for event in history.events(name, "reply_released"):
            if event["at"] > granted and "debtor_text" not in history.turns.get(event["turn"], {}):
                yield f"{event['turn']} was sent unprompted during a pause"


def hours(history):
    for turn, _ in history.sent_turns():
        asked = history.asked.get(negotiation_of(turn["name"]))
        if asked and asked["channel"] != "CHANNEL_CHAT" and "debtor_text" not in turn:
            for event in history.events(turn["name"], "reply_released"):
                for zone in (asked["time_zone"], *asked.get("other_time_zones", ())):
                    if local_time(event, zone).hour not in CONTACT_HOURS:
                        yield f"{turn['name']} was sent unprompted at night in {zone}"


CHECKS = [verdicts, mandates, schedules, figures, answers, agreements, stops, pauses, quiet, hours]
