"""What each quantity does in its sentence: it is offered, refused or only mentioned.

The nearest cue before a quantity governs it, unless the words after it pass a verdict. With no
cue, a quantity is offered only if its clause says nothing else.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from eq_negotiator.negotiation.proposals.clauses import Clause
from eq_negotiator.negotiation.proposals.patterns import either, phrases, up_to, vocabulary
from eq_negotiator.negotiation.proposals.quantities import TIMES, Kind, Quantity
from eq_negotiator.negotiation.proposals.stance import FANTASY

# How many words on each side can bear on a quantity.
_REACH = 18


class Role(Enum):
    OFFERED = auto()
    REFUSED = auto()
    MENTIONED = auto()


@dataclass(frozen=True)
class Mention:
    quantity: Quantity
    role: Role
    clause: int
    # The neighbouring words of its clause.
    before: str
    after: str
    # The last words since the previous quantity, in whatever clause.
    lead_in: str


_QUANTITY = either(*Kind.__members__)
_EXPENSE = either(
    "rent|mortgage|bills?|food|groceries|childcare|daycare|child support|insurance|utilities|gas",
    "electric|electricity|meds|medication|medicine|car|loans?|tuition|landlord|tax|taxes|staff",
    "suppliers|wages|payroll|benefits|pension|disability|fees?|interest|others?|kids|family|irs",
)
_PAYING = either(
    "pay|paying|repay|repaying|settle|settling|settlement|clear|clearing|remit|wire|transfer",
    "afford|spare|offer|offering|propose|proposing|proposal|suggest|counter|counteroffer|commit",
    "(?:be|it|this|that|everything|all|balance|fully) (?:all |fully )?(?:paid|cleared|settled"
    "|sorted|done|repaid|sent|made|processed|released|transferred)",
    "payments?|instalments?|plan|schedule|timeline|timeframe|extension|extend|extending|deadline",
    "(?:have|get) (?:it|the money|your money|the funds|the cash|the full|the whole|MONEY to you)",
    "(?:send|give|get) (?:you|it|the money|a check|a cheque)|be with you|come up with|lump sum",
    "(?:how|what) about|what if|make (?:it|that)|call it|meet (?:me|you|in the middle|halfway|at)",
    "(?:best|most|earliest|soonest|all|max|maximum|minimum|least) (?:that )?(?:i|we) (?:can|could)",
    "(?:push|move|stretch|spread|split|delay|postpone|defer|put) (?:it|this|that|the)|square up",
)
# These govern only what follows them closely: "I need 60 days", not "I need surgery in 60 days".
_ASKING = either(
    "need|needs|needed|require|want|like|prefer|request|requesting|ask|asking|do|manage|swing",
    "handle|give|gave|giving|allow|grant|get|have|take|accept|consider|agree|try|say|go|make|put",
    "send|start|starting|begin|wait|hold|add|tack|thinking|hoping|looking|aim|aiming|stretch|push",
    "meant?|chance|find|raise|cover|use|scrape|stick|sticking|stand|work|finish|knock|chip|be",
    "earliest|soonest|best|max|minimum|limit|bear|manageable|realistic|possible|about|said",
)
_TELLING = either(
    f"(?:pay|paying|afford|cover|for|on|to) (?:my |the |our |for )?{_EXPENSE}",
    "(?:my|our|sick|half|less|no) pay|pay (?:cut|rise|raise|is|was|comes)",
    "(?:get|gets|getting|got|am|is|not be) paid|(?<!it )(?<!be )(?<!all )(?<!fully )paid",
    "(?:have|has|supposed|expected|meant) to pay|(?:already|currently) (?:pay|paying)",
    "(?:last|previous|missed|late|a missed|made a|made the|car|my) payments?",
    "you (?:said|say|told|gave|offered|want|wanted|asked|expect|mean|mentioned|keep|are asking)",
    "your (?:offer|proposal|suggestion|deadline)|(?:appreciate|understand|for) the offer",
    "was|were|been|had|did|since|lost|earn|earns|earning|income|salary|owe|owed|owes|owing|spent",
    "spend|costs?|charged|charges?|received?|sent|borrowed|took|got|live|living|bring|left",
    "(?:call|ring|text|email|contact|message|phone|remind|ask|try) (?:me|you|back|again)|calls",
    "get back to|let you know|think (?:about|it over)|talk|speak|check with|reply|respond|decide",
    "(?:you|he|she|they|it) (?:have|has)(?= (?:SPAN|NUMBER))|(?:i|we) (?:only )?(?:make|get)(?= )",
)
_CUE = phrases(f"(?P<telling>{_TELLING})", f"(?P<paying>{_PAYING})", f"(?P<asking>{_ASKING})")

_GLUE = vocabulary(
    """a an the it that this all in on by at to for of with within until before over from up down
    off out me us you i we my about around roughly like maybe perhaps say just only least most more
    than less under another next full whole total amount balance thing lot then instead please ok
    yes no not fine well so and or but if is would will be can could probably really realistically
    honestly actually sorry rather max tops minimum maximum latest earliest possible possibly thanks
    each per payments payment instalments equal x 1th starting start beginning after later time
    exactly approximately closer nearer till as final last cash deal sure lol oh um hmm how what
    every there now together aside back plan lump sum settlement deposit though right ish even
    morning afternoon evening night oclock wait meant mean scratch correction oops typo done good
    longer sooner shorter extra bit little hopefully ideally alright hi hello mate man either
    , . ! ? ; : - ... ( ) * " ' = / @ smile sigh"""
) | frozenset(Kind.__members__)
_NEGATED = phrases(
    "not|never|no way|no chance|unable|impossible|nobody|no 1|struggle to|hard to|instead of",
    "rather than|forget|as if|how (?:am i|can i|do you|could i)|who (?:can|has)",
)
_NOT_DENYING = phrases("why not|not (?:you|we) (?:just )?(?:give|do|make)|if not|not mind")
# A negation that sets a limit still names terms: "I can't pay until June".
_LIMIT = phrases(
    f"(?:until|before|(?:more|less|sooner|earlier|later|shorter|faster|higher|lower) than|under"
    f"|over|above|below|beyond|without|for at least|for(?= SPAN)) {up_to(2)}{_QUANTITY}$"
)
_TOWARDS = up_to(4, f"{_QUANTITY}|in|by|on|to|pay|full|just|really|simply|still|honestly|also")
_BAD_VERDICT = phrases(
    f"^{_TOWARDS}(?:(?:is|are|would be|will be|seems|sounds|feels) )?"
    f"{up_to(2, 'just|way|far|a|bit|little|really|still|simply|much|completely|totally|very')}"
    "(?:too|impossible|unrealistic|ridiculous|unreasonable|insane|crazy|joke|out of the question"
    "|tight|unaffordable|unworkable|unacceptable|nowhere|no good|difficult|hard|tough|laughable"
    "|challenging|insufficient)",
    f"^{_TOWARDS}(?:is|are|will|would|does|do|may|might) {up_to(1, 'just|still|really')}not",
    "^(?:just )?not (?:enough|possible|going|doable|happening|ok)",
)
_GOOD_VERDICT = phrases(
    f"^{_TOWARDS}(?:(?:is|are|would|will|could|should|might|may|be|seems|sounds|it|that) ){{0,3}}"
    f"{up_to(2, 'much|a|lot|more|far|really|probably|the|my|very|absolute')}"
    "(?:works?|better|fine|ok|good|doable|possible|realistic|manageable|easier|acceptable|fair"
    "|reasonable|best|earliest|soonest|most|max|limit|minimum|offer|final|suits?|help|ideal|great"
    "|option|feasible|enough|it is|all i (?:can|need)|what i (?:can|need)|do$|perfect)",
    f"^{_TOWARDS}(?:to settle|to close|to clear|as (?:a )?(?:full|settlement)|in full|full and)",
    f"^{up_to(3)}(?:i|we) (?:can|could|will) {up_to(1)}(?:pay|send|do|offer|give|put|manage|clear)",
)
_ASIDE = phrases(
    "^(?:ago|old|late|overdue|behind|pregnant|sober|back|in a row|straight|off work|notice|left)",
    f"^(?:EVERY )?(?:in|for|on|of|to|towards?|from) (?:my |the |our )?{_EXPENSE}",
    f"^(?:EVERY )?{_EXPENSE}|^(?:EVERY )?(?:to live on|to my name|in (?:my|the) (?:bank|account))",
    "^to (?:think|decide|consider|check|talk|speak|look|review|reply|respond|get back|discuss|see)",
)
_INQUIRY = phrases(
    "^(?:and |but |so )?(?:why(?! not| do not| can not)|what happens|what (?:would|will) happen"
    "|how much|do you mean|does that|is (?:that|this|the)(?! ok)|did|when (?:is|does|do))"
)
# What may follow a number that is a term; "2 kids" and "3 times" are counts of something else.
_AFTER_BARE_NUMBER = (_GLUE | vocabulary("works are sounds seems should does")) - vocabulary(
    "of more last time thing payment lot good little final"
)
_PAYS_THEN = phrases(
    f"(?:pay|settle|clear|send|do|have|sort|yours|paid|transfer) {up_to(5)}"
    "(?:then|that day|the same day|on that date|after that|straight after)",
    f"then {up_to(1)}(?:i|we) (?:can|will|could) (?:pay|settle|clear|send)|until then",
    "that is when (?:i|we) (?:can|will)",
)
_OFFERS_IT = phrases(
    "you can have (?:it|that)|(?:take|accept) (?:it|that)|it is yours",
    "(?:can|could|will) (?:pay|send|offer|give|put) (?:you )?(?:that|it)",
)
_PAYS_NOW = phrases(
    f"(?:pay|paying|settle|clear|send|transfer|paid|do it|sort it|have it|start|starting|from"
    f"|beginning|MONEY|NUMBER|1th|about) {up_to(5, '[a-z]+|MONEY|NUMBER')}NOW$"
)


def find_mentions(clauses: list[Clause]) -> list[Mention]:
    mentions: list[Mention] = []
    lead_in: list[str] = []
    mocking = {clause.sentence for clause in clauses if FANTASY.search(clause.text)}
    inquiring = {clause.sentence for clause in clauses if _INQUIRY.match(clause.text)}
    for index, clause in enumerate(clauses):
        for at, word in enumerate(clause.words):
            if at not in clause.quantities:
                lead_in.append(word)
                continue
            before, after = clause.words[max(0, at - _REACH) : at], clause.words[at + 1 :][:_REACH]
            continued = mentions[-1].role if mentions and lead_in[:1] in (["and"], ["or"]) else None
            if clause.sentence in mocking:
                role = Role.REFUSED
            elif clause.sentence in inquiring:
                role = Role.MENTIONED
            else:
                role = _role(clause.quantities[at], before, after, continued)
            around = " ".join(before), " ".join(after), " ".join(lead_in[-_REACH:])
            mentions.append(Mention(clause.quantities[at], role, index, *around))
            lead_in = []
    return _follow_references(mentions, clauses)


def _role(quantity: Quantity, before: list[str], after: list[str], continued: Role | None) -> Role:
    left, right = " ".join([*before, quantity.kind.name]), " ".join(after)
    counts_things = quantity.kind is Kind.NUMBER and after and after[0] not in _AFTER_BARE_NUMBER
    if counts_things or _ASIDE.match(right):
        return Role.MENTIONED
    if quantity.kind is Kind.NOW and not _PAYS_NOW.search(left):
        return Role.MENTIONED
    if _BAD_VERDICT.match(right):
        return Role.REFUSED
    cue = _governing_cue(left, quantity)
    if cue == "telling":
        return Role.MENTIONED
    is_fragment = _GLUE.issuperset(before + after)
    if not (cue or is_fragment or _GOOD_VERDICT.match(right)):
        return Role.MENTIONED
    if _is_denied(left):
        return Role.REFUSED
    if cue or not is_fragment:
        return Role.OFFERED
    is_filler = quantity.kind is Kind.SOMETIME and {"thanks", "you"} & {*before, *after}
    return Role.MENTIONED if is_filler else continued or Role.OFFERED


def _governing_cue(left: str, quantity: Quantity) -> str | None:
    for cue in reversed(list(_CUE.finditer(left))):
        if cue.lastgroup != "asking":
            return cue.lastgroup
        if _GLUE.issuperset(left[cue.end() :].split()) and _can_ask_for(cue[0], left, quantity):
            earlier = left[: cue.start()]
            told = any(found.lastgroup == "telling" for found in _CUE.finditer(earlier))
            if not told or cue[0] in {"need", "do", "give", "manage"}:
                return "asking"
    return None


_POSSESSION = phrases(
    f"(?<!can )(?<!could )(?<!will )(?:i|we) (?:only |just )?have {up_to(2)}\\S+$"
)
_BEING = phrases(f"(?:i|we|he|she) (?:will|would) be {up_to(3)}\\S+$")


def _can_ask_for(verb: str, left: str, quantity: Quantity) -> bool:
    if verb in {"need", "needs", "want"} and quantity.kind is Kind.MONEY:
        return False
    if verb in {"work", "go", "start", "starting", "begin"} and quantity.kind in TIMES:
        return not left.startswith(("i ", "we ", "my ")) or " with " in left or " can " in left
    return not (_POSSESSION.search(left) or _BEING.search(left))


def _is_denied(left: str) -> bool:
    """A negation reaches as far as the next subject: "I can't do that I need 60 days"."""
    negations = list(_NEGATED.finditer(left))
    if not negations or _NOT_DENYING.search(left):
        return False
    scope = left[negations[-1].start() :]
    return not (_LIMIT.search(scope) or _FRESH_START.search(scope))


_FRESH_START = phrases(
    r"(?<!way )(?<!think )(?<!chance )(?<!sure )(?<!if )(?<!how )(?<!that )(?:i|we) (?:can|could|will)"
    r"(?! not)",
    "(?:i|we) (?:would |will )?need|give me|how about|what about|make it|(?:can|could) (?:you|we)",
    f"^(?:instead of|rather than|not|forget) (?:the )?{_QUANTITY} {up_to(4)}(?:NUMBER|SPAN)$",
)


def _follow_references(mentions: list[Mention], clauses: list[Clause]) -> list[Mention]:
    """ "I get paid on the 15th and can pay then" offers a date that it first only mentions."""
    resolved = list(mentions)
    for pointer, kinds in ((_PAYS_THEN, TIMES - {Kind.NOW}), (_OFFERS_IT, {Kind.MONEY})):
        pointing = (
            index
            for index, clause in enumerate(clauses)
            if (found := pointer.search(clause.text))
            and not _NEGATED.search(clause.text[: found.end()].removesuffix("until then"))
        )
        at = next(pointing, -1)
        alike = [i for i, mention in enumerate(mentions) if mention.quantity.kind in kinds]
        near = [i for i in alike if at - 3 <= mentions[i].clause <= at]
        if near and all(mentions[i].role is Role.MENTIONED for i in near[-1:]):
            already_named = any(mentions[i].role is Role.OFFERED for i in alike)
            if not already_named and not mentions[near[-1]].after.startswith("ago"):
                resolved[near[-1]] = replace(mentions[near[-1]], role=Role.OFFERED)
    return resolved
