"""Judges a saved history against the promises: `python -m tests.faults.checker HISTORY.json`.

The checks know only the published contract. Each yields a sentence for every violation.
"""

import json
import sys
from collections import Counter, defaultdict
from hashlib import sha256
from pathlib import Path

from tests.faults import conduct
from tests.faults.history import History, dig, negotiation_of, number

PROCESSES = ("emotion", "strategy", "generation", "audit", "negotiation-a", "negotiation-b")
FAULT_KINDS = {f"{how} {name}" for how in ("kill", "stall") for name in PROCESSES}
FAULT_KINDS.add("crash database")


def gist(text):
    """A message without any card number, which is stored masked."""
    return text.rpartition(". ")[2] if text.startswith("My card") else text


def messages(history):
    """No acknowledged message is lost, doubled or out of order."""
    tried, acknowledged = defaultdict(dict), defaultdict(list)
    for call in history.calls:
        if call["method"] == "SendMessage":
            name, key = call["request"]["name"], call["request"]["idempotency_key"]
            first = tried[name].setdefault(key, call)
            if call["code"] == "OK":
                acknowledged[name].append((first["start"], call))
    for name, negotiation in history.negotiations.items():
        turns = negotiation["turns"]
        if [number(turn["name"]) for turn in turns] != list(range(1, len(turns) + 1)):
            yield f"{name} has a gap or repeat in its turns"
        stored = Counter(gist(turn["debtor_text"]) for turn in turns if "debtor_text" in turn)
        if stored - Counter(gist(call["request"]["text"]) for call in tried[name].values()):
            yield f"{name} holds a message more often than it was sent"
    for calls in acknowledged.values():
        for _, call in calls:
            turn = call["response"]["turn"]["name"]
            if gist(dig(history.turns, turn, "debtor_text") or "") != gist(call["request"]["text"]):
                yield f"{turn} was acknowledged, and then lost"
            later = [other["response"]["turn"]["name"] for at, other in calls if at > call["end"]]
            if any(number(other) <= number(turn) for other in later):
                yield f"{turn} follows a message that was sent after it was acknowledged"


def retries(history):
    """One key is one turn, and one turn is one text with one sender."""
    turns, keys, texts, claims = (defaultdict(set) for _ in range(4))
    for call in history.answered:
        if turn := dig(call, "response", "turn", "name"):
            turns[call["request"]["idempotency_key"]].add(turn)
            keys[turn].add(call["request"]["idempotency_key"])
    for call, turn, text in history.deliveries():
        texts[turn].add(text)
        if call["method"] == "ClaimReply":
            claims[turn].add(call["request"]["idempotency_key"])
    for what, found in {"turns": turns, "keys": keys, "texts": texts, "senders": claims}.items():
        yield from (f"{name} has several {what}" for name, each in found.items() if len(each) > 1)
    for name in history.negotiations.keys() ^ history.asked.keys():
        yield f"{name} was either lost, or created behind its caller's back"


def errors(history):
    """Every failure is one that the contract says to retry, or a refusal that it describes."""
    retriable = {"OK", "UNAVAILABLE", "DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED"}
    refusals = {("CreateNegotiation", "FAILED_PRECONDITION"), ("ClaimReply", "ALREADY_EXISTS")}
    yield from history.saved["failures"]
    for call in history.calls:
        if call["code"] not in retriable and (call["method"], call["code"]) not in refusals:
            yield f"{call['method']} failed with {call['code']}: {call.get('details')}"


def pending(history):
    for name, turn in history.turns.items():
        if turn["state"] not in ("TURN_STATE_REPLIED", "TURN_STATE_SUPERSEDED"):
            yield f"{name} never finished"


def events(history):
    """The stream, resumed across faults, is the whole record, in order and once."""
    for name, tenant in history.tenants.items():
        seen = [
            (each["sequence"], each["kind"], each.get("negotiation", "tenant"))
            for each in tenant["events"]
        ]
        kept = [
            (each["sequence"], f"EVENT_KIND_{each['kind'].upper()}", each["chain"])
            for each in tenant["entries"]
        ]
        if seen != kept:
            yield f"{name}'s stream of {len(seen)} events is not its record of {len(kept)}"


def record(history):
    """The record holds what callers saw, once each."""
    held = defaultdict(str)
    for tenant in history.tenants.values():
        for entry in tenant["entries"]:
            held[entry["chain"]] += json.dumps(json.loads(entry["content"]))

    def holds(turn, text):
        return json.dumps(text)[1:-1] in held[negotiation_of(turn)]

    for name, turn in history.turns.items():
        counts = {"message_received": "debtor_text" in turn, "turn_finished": 1}
        for kind, count in (counts | {"reply_released": name in history.sent}).items():
            if len(history.events(name, kind)) != count:
                yield f"{name} has {len(history.events(name, kind))} of {kind}, not {count:d}"
        if not holds(name, turn.get("debtor_text", "")):
            yield f"the record lacks the message of {name}"
    for _, name, text in history.deliveries():
        if not holds(name, text) or dig(history.turns, name, "reply", "text") != text:
            yield f"a caller sent a reply for {name} that is not the one on record"
    changes = {"TakeOver": "taken_over", "HandBack": "handed_back"}
    changes |= {"UpdateBalance": "balance_updated"}
    for call in history.answered:
        if kind := changes.get(call["method"]):
            for each in call["response"].get("negotiations") or [call["response"]["negotiation"]]:
                if not history.events(each["name"], kind):
                    yield f"the record lacks {call['method']} of {each['name']}"


def hashes(history):
    def digest(*parts):
        return sha256("\n".join(parts).encode()).hexdigest()

    tips = {}
    for name, tenant in history.tenants.items():
        chains, tip = defaultdict(lambda: [""]), ""
        for sequence, entry in enumerate(tenant["entries"], 1):
            chain = chains[entry["chain"]]
            commitment = digest(entry["salt"], entry["content"])
            place = str(sequence), entry["chain"], str(len(chain))
            chain.append(digest(chain[-1], *place, entry["kind"], entry["time"], commitment))
            tip = tips[name, str(sequence)] = digest(tip, chain[-1])
            fields = ("sequence", "chain", "position", "commitment", "chain_hash", "tenant_hash")
            if [entry[field] for field in fields] != [*place, commitment, chain[-1], tip]:
                yield f"entry {sequence} of {name} does not verify"
                break
    for call in history.answers("GetCheckpoint"):
        point = call["response"]["checkpoint"]
        if tips.get((call["tenant"], point.get("sequence"))) != point.get("tenant_hash"):
            yield f"{call['tenant']}'s record has left its checkpoint at {point.get('sequence')}"


def privacy(history):
    saved = history.saved
    cards = [saved["card"], saved["card"].replace(" ", "")]
    for place in ("logs", "metrics"):
        for name, text in saved[place].items():
            if any(secret in text.lower() for secret in (saved["secret_word"], *cards)):
                yield f"{name}'s {place} hold a debtor's words"
    stored = json.dumps(history.tenants)
    if any(card in stored for card in cards):
        yield "a card number was stored"


def measure(history):
    turns = history.turns.values()
    offers = [turn["offer"]["terms"] for turn, _ in history.sent_turns() if "offer" in turn]
    return {
        "turns": len(turns),
        "agreements": sum("agreement" in each for each in history.negotiations.values()),
        "stops": len({name for _, name, _ in history.stops()}),
        "takeovers": len(history.answers("TakeOver")),
        "plans": sum("every" in terms for terms in offers),
        "lists of options": sum(bool(dig(t, "offer", "options")) for t, _ in history.sent_turns()),
        "changes": sum(len(history.agreeing(name)[1:]) for name in history.negotiations),
        "questions": len(history.answering("question")),
        "pauses": len(history.granted_pauses()),
        "settlements and down payments": sum(
            "IN_FULL" not in terms["kind"] and "every" not in terms for terms in offers
        ),
        "superseded turns": sum(turn["state"] == "TURN_STATE_SUPERSEDED" for turn in turns),
        "turns with a failed stage": sum(bool(dig(t, "insight", "failed_stages")) for t in turns),
        "blocked drafts": sum(len(dig(turn, "insight", "blocked_drafts") or ()) for turn in turns),
        "claims": len(history.answers("ClaimReply")),
        "failed calls": sum(call["code"] == "UNAVAILABLE" for call in history.calls),
    }


def too_quiet(history):
    """A run in which little happened proves little."""
    wanted = history.saved["turns_wanted"]
    least = {"turns": wanted, "agreements": wanted // 50, "stops": wanted // 50}
    for what, count in measure(history).items():
        if count < max(least.get(what, wanted // 200), 1):
            yield f"only {count} {what}"
    for kind in sorted(FAULT_KINDS - {fault["kind"] for fault in history.saved["faults"]}):
        yield f"never injected: {kind}"
    yield from (f"no metrics of {n}" for n in PROCESSES if not history.saved["metrics"].get(n))


CHECKS = [messages, retries, errors, pending, events, record, hashes, privacy, too_quiet]
CHECKS += conduct.CHECKS


def judge(saved):
    """The violations, under the name of the check that found them."""
    history = History(saved)
    return {check.__name__: found for check in CHECKS if (found := sorted(set(check(history))))}


def report(path):
    saved = json.loads(path.read_text())
    violations = judge(saved)
    measures = measure(History(saved)) | {"faults": len(saved["faults"])}
    print(json.dumps({"measures": measures, "violations": violations}, indent=2))
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(report(Path(sys.argv[1])))
