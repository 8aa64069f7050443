"""A saved history, indexed for the checker. It imports nothing from the product."""

from collections import defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo


def dig(value, *path):
    for key in path:
        value = (value or {}).get(key)
    return value


def released_text(holder):
    released = dig(holder, "reply", "delivery") == "DELIVERY_RELEASED"
    return holder["reply"].get("text", "") if released else None


def move(turn):
    return dig(turn, "insight", "decision", "move")


def negotiation_of(turn_name):
    return turn_name.partition("/turns/")[0]


def number(turn_name):
    return int(turn_name.rpartition("/")[2])


def local_time(event, zone):
    return datetime.fromisoformat(event["event_time"]).astimezone(ZoneInfo(zone))


class History:
    def __init__(self, saved):
        self.saved, self.calls, self.tenants = saved, saved["calls"], saved["tenants"]
        self.answered = [call for call in self.calls if call["code"] == "OK"]
        self.negotiations, self.turns, self._events = {}, {}, defaultdict(list)
        for tenant in self.tenants.values():
            for negotiation in tenant["negotiations"]:
                self.negotiations[negotiation["name"]] = negotiation
                self.turns |= {turn["name"]: turn for turn in negotiation["turns"]}
            for event in tenant["events"]:
                kind = event["kind"].removeprefix("EVENT_KIND_").lower()
                for subject in {event.get("negotiation"), event.get("turn")}:
                    self._events[subject, kind].append(event | {"at": int(event["sequence"])})
        # What the caller asked for, since the server's own copy may be what is wrong.
        self.asked = {
            call["response"]["negotiation"]["name"]: call["request"]["negotiation"]
            for call in self.answers("CreateNegotiation")
        }
        self.new_balances = {
            call["request"]["account_id"]: call["request"]["balance"]
            for call in self.answers("UpdateBalance")
        }
        # Every reply that is on record as sent, or that a caller was told to send.
        self.sent = {name: released_text(turn) for name, turn in self.turns.items()}
        self.sent = {name: text for name, text in self.sent.items() if text is not None}
        self.sent |= {name: text for _, name, text in self.deliveries()}

    def answers(self, method):
        return [call for call in self.answered if call["method"] == method]

    def events(self, subject, kind):
        return self._events[subject, kind]

    def when(self, subject, kind):
        """The place in the tenant's record of the first such event, or infinity."""
        return min((event["at"] for event in self.events(subject, kind)), default=float("inf"))

    def deliveries(self):
        """Each answer that told a caller to send a reply: the call, the turn's name, the text."""
        for call in self.answered:
            holder = call["response"].get("turn", call["response"])
            if (text := released_text(holder)) is not None:
                yield call, holder.get("name") or call["request"]["name"], text

    def sent_turns(self):
        return [(self.turns[name], text) for name, text in self.sent.items() if name in self.turns]

    def balance(self, turn):
        """What was owed when the turn finished. An account's balance changes once at most."""
        name = negotiation_of(turn["name"])
        if self.when(name, "balance_updated") < self.when(turn["name"], "turn_finished"):
            return self.new_balances[self.asked[name]["account_id"]]
        return self.asked[name]["account"]["balance"]

    def agreeing(self, name):
        """The turns that made a negotiation's agreement, and then each change to it."""
        turns = dig(self.negotiations, name, "turns") or ()
        return [turn for turn in turns if move(turn) == "MOVE_AGREE"]

    def agreed_before(self, turn):
        earlier = self.agreeing(negotiation_of(turn["name"]))
        return [each for each in earlier if number(each["name"]) < number(turn["name"])]

    def answering(self, intent):
        """The turns whose sent reply answers a message with this intent."""
        texts = {call["request"].get("text") for call in self.calls if call["intent"] == intent}
        return [pair for pair in self.sent_turns() if pair[0].get("debtor_text", "") in texts]

    def granted_pauses(self):
        return [turn for turn, _ in self.answering("pause") if move(turn) == "MOVE_ACKNOWLEDGE"]

    def stops(self):
        """Each acknowledged stop, with a negotiation that it covers and its place in the record."""
        for call in self.answered:
            if call["intent"] not in ("cease", "dispute"):
                continue
            scope = "debtor_id" if call["intent"] == "cease" else "account_id"
            subject = self.asked.get(call["request"].get("name"), call["request"])[scope]
            stored = self.when(dig(call, "response", "turn", "name") or "", "message_received")
            for name, asked in self.asked.items():
                if asked[scope] == subject:
                    yield call, name, min(stored, self.when(name, "stopped"))
