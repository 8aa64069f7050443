"""The reader is not the debtor: a wrong number, or a death."""

from eq_negotiator.negotiation.safeguards.grammar import (
    CLAUSE_END,
    CLAUSE_START,
    DEBT,
    MY,
    OTHER_PARTY,
    RELATIVE,
    SENTENCE_START,
    SPOUSE,
    WE,
    either,
    up_to,
)
from eq_negotiator.negotiation.safeguards.rule import Rule, Strength

_COMMON_WORD = either(
    OTHER_PARTY,
    "an?|the|my|our|your|his|her|their|this|that|it|i|we|you|they|he|she|me|who|what|which|one",
    "and|but|so|to|of|in|on|at|for|with|about|when|where|how|why|if|any|some|all|no|not|is|has|was",
    "someone|anyone|everyone|nobody|people|something|anything|everything|nothing|much|yet|have",
    "dog|cat|pet|horse|phone|battery|car|van|truck|engine|laptop|computer|boiler|fridge|furnace",
    "town|shop|business|trade|work|sales|deal|market|signal|internet|wifi|line|link|money"
    "|payment|account",
    r"\w+ing|\w+ly|\d\w*|here|there|sorry|nearly|almost|chivalry|deadline|date|time|card",
)
# Case is no guide in a text message, so a name is whatever is not a common word.
_NAME_WORD = rf"(?!{_COMMON_WORD}\b)[a-z]{{2,20}}"
_NAME = f"(?:(?:mr|mrs|ms|miss|dr) )?{_NAME_WORD}(?: {_NAME_WORD})?"
_TRYING_TO_REACH = (
    "you (?:are |re |have been |keep )?(?:looking for|trying to (?:reach|contact|find)|after|want"
    "|texting|messaging|contacting|writing to|calling|asking for|chasing|need|seek)"
)
_THE_DEBTOR = either(
    "(?:the|your|this) (?:account ?holder|card ?holder|debtor|borrower|addressee|customer)",
    f"(?:the |this |that )?(?:person|man|woman|lady|gentleman|guy) {_TRYING_TO_REACH}",
    "(?:the )?(?:owner|holder) of this (?:phone|number|account)|this person",
)
_DIED = either(
    "died|passed away|passed on(?= [,.]| last| in)|deceased|(?:is|s) dead|no longer (?:alive"
    "|living)",
    "passed(?= [,.]| last| in | before| a few| \\w+day| on \\w+day| \\w+ (?:days|weeks|months"
    "|years) ago)|was killed",
    "lost (?:his|her) (?:life|battle|fight)|took (?:his|her) own life|was buried",
    "no longer with us|been dead|not alive|departed this life|left this world",
)
_GONE = (
    "(?:is gone|did not make it|succumbed|expired|crossed over|slipped away|in heaven|at rest"
    "|is no more)"
)
_HAS_DIED = f"(?:(?:has|have|had|is|was|s|,) ){{0,2}}(?:suddenly |since )?{_DIED}"
_THEIR_AFFAIRS = either(
    f"(?:his|her|{RELATIVE} s|(?:mum|mom|dad|husband|wife|father|mother)s) (?:old )?"
    f"(?:file|phone|number|mobile|cell|emails?|messages|mail|name|debts?|accounts?|loan|card)",
    f"(?:{DEBT}|this|it) (?:was|is) (?:his|hers)|{_THE_DEBTOR}|{_TRYING_TO_REACH} (?:him|her|my"
    f"|a dead)",
    "(?:texting|messaging|contacting|calling|writing to|chasing|text|contact) (?:him|her)",
    "(?:he|she) (?:owed|owes|can not pay|will not be paying|left no|had no)|no estate",
    "(?:update|amend) your records|close (?:the|this) account|death certificate",
    "this is (?:his|her|\\w+ s) \\w+|i am (?:his|her) \\w+",
)
_WRITER_IS_PAYING = either(
    f"{WE} (?:can|could|will|would|need|want|am going|fell|got|missed|owe|have been|am behind)",
    f"{MY} (?:{DEBT}|payments?)|more time|behind|extension|funeral (?:costs?|bills?|expenses)",
    "paying|pay|afford|inheritance|inherit",
)
_SOMEONE_ELSE = (
    f"(?:{MY}|a|the) {up_to(2)}(?:{OTHER_PARTY}|dog|cat|pet|horse|bookkeeper|accountant)"
)

DECEASED = (
    Rule(
        either(
            f"{_THE_DEBTOR} {up_to(3)}{_HAS_DIED}",
            f"date of death|report (?:the|a) death|as deceased|(?:late|dead) {RELATIVE} ?s {DEBT}",
            "(?:debtor|borrower|card ?holder|account holder) s (?:death|demise)|the late"
            " (?:mrs?|ms|dr)",
            f"{_TRYING_TO_REACH} (?:, )?{_HAS_DIED}|{SENTENCE_START}we buried (?:him|her)",
            f"{SENTENCE_START}deceased|the deceased|(?:texting|contacting|chasing) a dead \\w+",
            f"(?:inform|notify|tell|advise) you (?:of|about) the (?:death|passing) of {_NAME}",
        ),
    ),
    Rule(
        f"(?:{CLAUSE_START}|(?<=that )|(?<=you )|(?<=afraid )|(?<=know )|(?<=say )|(?<=when )"
        f"|(?<=until ))"
        f"(?:he|she|{_NAME}) {_HAS_DIED}",
        unless_anywhere=f"{_SOMEONE_ELSE}|no longer with us|so {WE}|{WE} (?:can|will) pay|can {WE}",
    ),
    Rule(
        either(
            f"(?:he|she|{RELATIVE}|{_NAME_WORD}) (?:{_HAS_DIED}|{_GONE})",
            f"{MY} late {RELATIVE}|(?:we|i) (?:lost|buried) (?:him|her|{MY} {RELATIVE})",
            "(?:his|her) (?:death|passing|funeral|widow|widower)",
        ),
        given=_THEIR_AFFAIRS,
        unless_anywhere=f"{WE} (?:can|could|will) pay|{MY} (?:{DEBT}|payments?)|more time",
    ),
    Rule(
        either(
            "executor|executrix|(?:administrator|representative) of (?:the|his|her) estate",
            "(?:the|his|her) estate (?:of|is|has|will)|probate|letters of administration",
            "i am (?:his|her|\\w+ s) (?:widow|widower|next of kin)",
            f"{MY} {RELATIVE} (?:, )?{_NAME} {_HAS_DIED}",
        ),
        unless_anywhere=_WRITER_IS_PAYING,
    ),
    Rule(f"{MY} {SPOUSE} {_HAS_DIED}", Strength.UNCERTAIN, unless_anywhere=_WRITER_IS_PAYING),
)

_A_DEATH = f"{_DIED}|executor|executrix|estate|late {RELATIVE}|widow|death|funeral|{_GONE}"
_OWN_MISTAKE = either(
    f"{WE} {up_to(2)}(?:gave|sent|typed|entered|put|dialled|dialed|called|texted|used|wrote|paid"
    "|had|rang|read)",
    "to (?:mess|threaten|bully|push|scare|intimidate|pick|f\\w+ with)|picked|messing|messed",
    "thought (?:it|this) was|wrong person \\?|wrong number (?:for|in|on) the",
    "on (?:the|my|your) (?:invoice|statement|form|letter)",
)

WRONG_PERSON = (
    Rule(
        either(
            "wrong (?:phone |cell |mobile )?(?:number|person|guy|man|woman|lady|individual|party"
            "|girl|fella|bloke|recipient|people|company|email address)|wrong no(?= [,.])",
            "numero (?:equivocado|errado|incorrecto)|mauvais numero|falsche nummer",
        ),
        unless=_OWN_MISTAKE,
    ),
    Rule(
        either(
            f"(?:i am|this is|it is) not (?:that (?:person|man|woman)|{_THE_DEBTOR}|who you"
            f" (?:think|are"
            f"|want)|the (?:person|individual) named)(?! s| fault| service)",
            f"(?:i am|this is|{SENTENCE_START}(?:it is|sorry ,)) not (?:mrs?|ms|miss|dr) \\w+",
            f"(?:i am |this is |{SENTENCE_START})not (?:him|her|them|(?:mrs?|ms) \\w+){CLAUSE_END}",
            f"(?:never heard of|do not know) (?:him|her){CLAUSE_END}|no such person|misdiall?ed",
            "addressee (?:is )?unknown|i am someone else|(?:recycled|reassigned) number",
            "(?:addressed|belongs) to (?:someone else|a different person)|same name , different",
            "(?:he|she) (?:used to have|is not using) this (?:number|phone|mobile)",
            f"{SENTENCE_START}(?:not my name|incorrect recipient|(?:he|she) moved (?:out|away))",
            "not (?:his|her|their|\\w+ s) (?:phone|number|cell|mobile|email)",
            "(?:no one|nobody|no \\w+) (?:here )?(?:by|of|with|has|goes by) (?:that|this) name",
            f"(?:no one|nobody) (?:here )?(?:called|named) {_NAME} (?:here|at|on|lives|works)",
            f"(?:there is |{CLAUSE_START})no (?:mrs?|ms) {_NAME} (?:here|at this|on this)"
            f"|no {_NAME_WORD} (?:lives here|(?:at|on) this number)|there is no (?:mrs?|ms) \\w+",
            "do not know (?:any|a) (?:mrs?|ms) \\w+",
            "(?:do not know|never heard of|never met) (?:anyone|someone|a person) (?:by|called"
            "|named"
            "|with that name|of that name)",
            f"(?:do not know|no idea|no clue) who (?:{_NAME}|that person|this person|he|she) is",
            "(?:do not know|never heard of) (?:this|that) (?:person|name|man|woman|guy|lady)",
            "(?:that is|this is) not my name|my name is not",
            "(?:mistaken|confused|confusing|mixed|mixing) me (?:up )?(?:for|with) (?:someone"
            "|another)",
            "mistaken identity|(?:meant|intended) for someone else|looking for someone else",
            "(?:previous|last|old|former|prior) (?:owner|user|holder) of (?:this|the) (?:number"
            "|phone)",
            "(?:had|owned) this (?:number|phone) before|number (?:\\w+ ){0,2}(?:reassigned"
            "|recycled)",
            "(?:no longer (?:has|uses|owns)|does not (?:have|use|own)) this (?:number|phone)",
            f"(?:he|she|{_NAME}) (?:does not live|no longer lives|has never lived) (?:here"
            f"|at this)",
            "(?:i am|this is) (?:his|her) (?:\\w+ )?" + OTHER_PARTY,
            f"(?:i am|this is) {_NAME} s (?:\\w+ )?{OTHER_PARTY}",
        ),
        unless_anywhere=_A_DEATH,
    ),
    Rule(
        f"i (?:have )?got this (?:phone )?number {up_to(3)}(?:ago|last|in|new)|new"
        f" (?:phone )?number",
        given=(
            f"who is {_NAME}|not {_NAME}{CLAUSE_END}|do not know (?:any|who|a|him|her)|someone else"
        ),
    ),
)
