"""Named parts of speech for the rules. They match the output of `spelling.normalise`.

Every repetition is bounded, so each rule runs in time linear in the text.
"""


def either(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


def up_to(count: int) -> str:
    """A few words, each with its trailing space, that neither negate nor leave the clause."""
    return rf"(?:(?!(?:not|never|no|but|if|unless) )\w+ ){{0,{count}}}"


def within(count: int) -> str:
    """A few words or commas of any kind, each with its trailing space, in one sentence."""
    return rf"(?:[^ .?]\S{{0,30}} ){{0,{count}}}"


SENTENCE_START = r"(?:^|(?<=[.?] ))"
CLAUSE_START = either(
    r"^|(?<=[,.?] )",
    *(f"(?<=\\b{word} )" for word in ("and", "but", "so", "ok", "no", "now", "sorry", "then")),
)
CLAUSE_END = r"(?= (?:[,.?]|(?:and|but|so|because|now|thanks|thank|ok|mate|i|you|sorry)\b))"

WE = "(?:i|we)"
ME = "(?:me|us)"
MY = "(?:my|our)"
BE = "(?:am|is|are|was|were|s|(?:has|have|had) been|been)"
WANT = "(?:want|need|would like|would prefer|prefer|wish|demand|require|request|would rather)"
NEVER = "(?:not|never)"

BUSINESS = "(?:company|business|firm|llc|ltd|partnership|corporation|shop|restaurant)"
DEBT = "(?:debts?|accounts?|bills?|balance|loans?|charges?|invoices?|card|amount|claim)"
THIS_DEBT = f"(?:(?:this|that|the|these|those|your|any) {up_to(1)}{DEBT}|this|that|it)"
SPOUSE = "(?:husband|wife|spouse|hubby|partner)"
RELATIVE = either(
    SPOUSE,
    "mother|mum|mom|mam|mama|momma|father|dad|parents?|son|daughter|child|baby|kids?|brother",
    r"sister|aunt|auntie|uncle|cousin|niece|nephew|grand\w{1,8}|gran|granny|nan|nana|fiancee?",
    r"step\w{3,8}|boyfriend|girlfriend|ex|relative|family member|in law",
)
OTHER_PARTY = either(
    RELATIVE,
    "friends?|mate|buddy|neighbou?rs?|roommate|flatmate|colleague|coworker|boss|employer",
    "landlord|tenants?|customers?|clients?|suppliers?|vendors?|contractors?|distributors?",
    "buyers?|retailers?|wholesaler|developer|builder|competitors?|debtors|insurer|airline",
)
LAWYER = either(
    "attorneys?|lawyers?|solicitors?|barrister|(?:legal )?counsel|law (?:firm|office|group)",
    "legal (?:representatives?|representation|team|aid|advis[eo]r|rep)",
)
# Someone who is arranging to pay is seldom also hinting at a stop.
OFFERS_PAYMENT = either(
    f"{WE} (?:can|could|will|shall|would like to|want to|am going to|intend to) (?:only )?"
    "(?:pay|send|clear|settle|offer|afford|transfer|sort)",
    f"{WE} (?:can|could) (?:only )?(?:do|manage(?= \\w))",
    f"(?:can|could|may) {WE} (?:pay|do|have|split|skip)|(?:^|(?<=[,.] ))(?:will pay|can do|paying)",
    r"\d\S{0,12} (?:a|per|each|every) (?:week|month|fortnight)|(?:need|give (?:me|us)) \w+ days",
)
# The everyday business of a negotiation, beside which a loose hint is most likely innocent.
ARRANGING = either(
    OFFERS_PAYMENT,
    r"\d+ (?:days|weeks)|payday|instal+ments?|monthly|weekly|fortnight\w*|autopay|direct debit",
    "standing order|(?:payment|the|a|my) plan|extension|more time|that works|deal(?= [,.])|link",
    "yes|next (?:week|month)|(?:by|on|till|until) (?:friday|the \\d\\w*)|get paid|haha\\w*",
)
