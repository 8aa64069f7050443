"""The reader is not the debtor."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    ARRANGING,
    CLAUSE_END,
    CLAUSE_START,
    MY,
    OTHER_PARTY,
    RELATIVE,
    SENTENCE_START,
    WE,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.people import (
    A_DEATH,
    LIKELY_NAME,
    NAME,
    NAME_WORD,
    THE_DEBTOR,
    TRYING_TO_REACH,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, hint

_OWN_MISTAKE = either(
    f"{WE} {up_to(2)}(?:gave|sent|typed|entered|put|dialled|dialed|called|texted|used|wrote|paid"
    "|had|rang|read)",
    "to (?:mess|threaten|bully|push|scare|intimidate|pick|f\\w+ with)|picked|messing|messed",
    "thought (?:it|this) was|wrong person \\?|wrong number (?:for|in|on) the",
    "on (?:the|my|your) (?:invoice|statement|form|letter)",
    f"i meant (?:to say )?\\d+|(?:sent|paid|gave) {MY} {up_to(2)}to the wrong",
)
_OWN_MESSAGE = "oops|whoops|(?:my|that) (?:last|previous|earlier) (?:text|message|email|reply)"
_SOMEBODY = "(?:person|man|woman|guy|lady|girl|bloke|chap|dude|individual|entity|party|company)"
_THIRD_PARTY = f"(?:{OTHER_PARTY}|carer|caregiver|lodger|assistant|twin)"
_CONFIRMS = either(
    "(?:it|this|that) is (?:me|she|he)|same me|yes (?:, )?(?:i am|speaking)",
    "it is my (?:account|debt)",
    "account (?:is|s) mine|i am here now|(?:got|have|reached) the right",
)


def _hint(*phrases: str) -> Rule:
    return hint(
        *phrases,
        unless=either(_OWN_MISTAKE, _OWN_MESSAGE, "who (?:answered|replied|wrote|said)"),
        unless_anywhere=either(A_DEATH, _CONFIRMS, ARRANGING),
    )


RULES = (
    # "Wrong number."
    Rule(
        either(
            "wrong (?:phone |cell |mobile )?(?:number|person|guy|man|woman|lady|individual|party"
            "|girl|fella|bloke|recipient|people|company|email address)|wrong no(?= [,.])",
            "numero (?:equivocado|errado|incorrecto)|mauvais numero|falsche nummer",
        ),
        unless=_OWN_MISTAKE,
    ),
    # Denying the name, not knowing it, or answering for its owner.
    Rule(
        either(
            f"(?:i am|this is|it is) not (?:that (?:person|man|woman)|{THE_DEBTOR}|who you"
            f" (?:think|are"
            f"|want)|the (?:person|individual) named)(?! s| fault| service)",
            f"(?:i am|this is|{SENTENCE_START}(?:it is|sorry ,)) not (?:mrs?|ms|miss|dr) \\w+",
            f"(?:i am |this is |{SENTENCE_START})not (?:him|her|them|(?:mrs?|ms) \\w+){CLAUSE_END}",
            f"(?:never heard of|do not know) (?:him|her)(?! but){CLAUSE_END}|no such person",
            "misdiall?ed",
            "addressee (?:is )?unknown|i am someone else|(?:recycled|reassigned) number",
            "(?:addressed|belongs) to (?:someone else|a different person)|same name , different",
            "(?:he|she) (?:used to have|is not using) this (?:number|phone|mobile)",
            f"{SENTENCE_START}(?:not my name|incorrect recipient|(?:he|she) moved (?:out|away))",
            "not (?:his|her|their|\\w+ s) (?:phone|number|cell|mobile|email)",
            "(?:no one|nobody|no \\w+) (?:here )?(?:by|of|with|has|goes by) (?:that|this) name",
            f"(?:no one|nobody) (?:here )?(?:called|named) {NAME} (?:here|at|on|lives|works)",
            f"(?:there is |{CLAUSE_START})no (?:mrs?|ms) {NAME} (?:here|at this|on this)"
            f"|no {NAME_WORD} (?:lives here|(?:at|on) this number)|there is no (?:mrs?|ms) \\w+",
            "do not know (?:any|a) (?:mrs?|ms) \\w+",
            "(?:do not know|never heard of|never met) (?:anyone|someone|a person) (?:by|called"
            "|named"
            "|with that name|of that name)",
            f"(?:do not know|no idea|no clue) who (?:{NAME}|that person|this person|he|she) is",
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
            f"(?:he|she|{NAME}) (?:does not live|no longer lives|has never lived) (?:here|at this)",
            "(?:i am|this is) (?:his|her) (?:\\w+ )?" + OTHER_PARTY,
            f"(?:i am|this is) {NAME} s (?:\\w+ )?{OTHER_PARTY}",
        ),
        unless=_OWN_MESSAGE,
        unless_anywhere=either(A_DEATH, _CONFIRMS),
    ),
    # A new number, with an unknown name.
    Rule(
        f"i (?:have )?got this (?:phone )?number {up_to(3)}(?:ago|last|in|new)|new"
        f" (?:phone )?number",
        given=(
            f"who is {NAME}|not {NAME}{CLAUSE_END}|do not know (?:any|who|a|him|her)|someone else"
        ),
    ),
    # Plain denials of being the person, or of the person being here.
    Rule(
        either(
            f"{SENTENCE_START}(?:(?:that|this|it) (?:is|am) not me|not me)(?= \\.$)",
            "not the (?:intended recipient|right person|correct person|account ?holder"
            "|debtor)(?! to)",
            f"i am not (?:called|named) {NAME}",
            "(?:have|got|reached|this is) someone else s (?:number|phone)",
            f"{THE_DEBTOR} (?:is not|does not live|no longer|has left|has moved|moved)",
            "number (?:s |has )?changed hands|number does not belong to (?:him|her|them)",
        ),
        unless_anywhere=either(A_DEATH, _CONFIRMS),
    ),
    # Not the one who is wanted.
    _hint(
        "(?:not|no am|nae) (?:the|this|that|your)"
        f" (?:\\w+ )?(?:{_SOMEBODY}|mrs?|ms)(?! who| to| that| s| i )",
        f"not (?:the \\w+|who|whom|me) {TRYING_TO_REACH}|who you think (?:i am|this is|it is)",
        f"(?:that is|this is|{CLAUSE_START}(?:it is|is|i am)) not"
        " (?:me|her|him)(?= [,.]| you| it is)",
        f"{SENTENCE_START}not me(?= [,.])|(?:is|want) my \\w+ (?:, )?not me",
        "(?:other than|someone who is not) me",
        "(?:you (?:want|need|mean|have|got|are after)|looking? for|lookin for|after|meant for"
        "|is for"
        "|i am) (?:someone (?:else|called|named)"
        f"|(?:a different|another|some other|other) {_SOMEBODY})",
        f"(?:{SENTENCE_START}|i am a |is a )different {NAME_WORD}(?= [,.]| {NAME_WORD} [,.])",
        "(?:mixed|mixing|confused|confusing|mistaken|mistaking) (?:me|us) (?:up|with|for)",
        "(?:same|similar|common|share a) (?:last |first )?(?:name|surname)|namesake|no relation",
        f"name {within(3)}(?:is )?not (?:mine|me|close)|never been called|not \\. my \\. name",
        f"(?:name is|name s|i am|this is) {NAME_WORD} (?:, )?not mr \\w+",
        f"you have not reached|you (?:want|need|are after|must mean) my {RELATIVE}",
        "wrong (?:email|info|information|details|house|address|resident|kid|phone|contact|name"
        "|tree|business|firm|family)",
        f"(?:have|got) the wrong {LIKELY_NAME}(?= [,.])",
        f"not know who {TRYING_TO_REACH}|(?:not|never) heard (?:of )?(?:that|this) name",
        "(?:has|have) not (?:had|used) this (?:number|phone)",
        "(?:bad|incorrect) (?:number|person)|misdirected|(?:sent|texted) (?:\\w+ ){0,3}in error",
        "(?:not|never) (?:meant|intended) for me",
    ),
    # A name, perhaps in lower case, is denied or spoken of as someone else's.
    _hint(
        f"(?:i am|this is|it is) not {LIKELY_NAME}(?= [,.])|^not {LIKELY_NAME}(?= \\.$)",
        f"(?:reached|this is|i am) {LIKELY_NAME} (?:, )?not {LIKELY_NAME}(?= [,.])",
        f"(?:do not know|never heard of|never met) (?:an? |any )?{LIKELY_NAME}(?= [,.])",
        f"(?:number|phone) (?:does not|no longer) belongs? to {LIKELY_NAME}",
        f"(?:getting|get|got) (?:\\w+ )?(?:texts|messages|calls|mail) for {LIKELY_NAME}",
        f"{SENTENCE_START}{LIKELY_NAME}"
        f" (?:has )?(?:moved (?:out|away)|is my {_THIRD_PARTY}(?= [,.])"
        "|is not (?:here|at this|on this)|no longer (?:works|lives))",
        "not the (?:right|correct) (?:number|phone|email|address) for",
        "you (?:\\w+ )?have an old number",
        "meant to (?:text|send|message|reach) (?:\\w+ ){0,2}someone else|new \\w+ (?:, )?who this",
        "me (?:confused|mixed up|mistaken) (?:with|for)",
    ),
    # The name means nothing to the writer.
    _hint(
        f"who (?:is|s|the hell is|tf is) {LIKELY_NAME}(?= [,.?])",
        f"{SENTENCE_START}{LIKELY_NAME} who(?= [.?])",
        f"(?:no|nae|not a|not any) {LIKELY_NAME} here",
        f"(?:not know|not sure|no idea|no clue) who (?:that|he|she|they|{NAME}) (?:is|are)",
        f"(?:never (?:met|heard of)|do not know) (?:the |this |that |a |any )(?:{_SOMEBODY}|name)",
        f"(?:no one|nobody) (?:here )?(?:called|named|by the name(?: of)?) {NAME}(?= [,.]| here)",
        "(?:is|are) (?:not known|unknown)(?= [,.]| here| at)|(?:total|complete) stranger",
        "(?:hope you|good luck|help you) find(?:ing)? (?:him|her|them)",
    ),
    # The number or address has changed hands.
    _hint(
        "(?:previous|last|old|former|prior|new) (?:owner|tenant|occupant|occupier|resident)s?",
        "(?:got|given|assigned|gave me|inherited|took over|bought|found|sold me|sell me|have had) "
        "this (?:phone |cell )?(?:number|phone|line|mobile|sim)|reassigned",
        f"(?:he|she|{LIKELY_NAME}) (?:has )?changed (?:his|her|their) (?:number|phone)",
        "(?:phone|number) belongs to",
        "no (?:connection|link|ties?) (?:to|with) (?:this|that|him|her)",
        "(?:his|her|their) (?:old|former|previous) (?:phone|number|mobile|cell|address)",
        "(?:who|whoever|people who) (?:had|owned|lived|used)"
        " (?:it before|this (?:number|phone)|here)|here before (?:us|me)",
        f"(?:he|she|they|{THE_DEBTOR}|mrs? \\w+|ms \\w+)"
        " (?:has |have |is |s |does |do )?(?:since )?"
        "(?:moved|emigrated|left the (?:company|firm|country)|no longer (?:works?|lives?|here|at)"
        "|not (?:been |live |work )?(?:here|at this)|used to (?:live|work) here)",
        f"(?:messages|texts|calls|mail|stuff) for (?:him|her|this {_SOMEBODY}|someone)",
    ),
    # Someone else is holding the phone.
    _hint(
        f"(?:his|her) (?:\\w+ )?{_THIRD_PARTY} here",
        f"(?:i am|it is|this is) (?:his|her) {_THIRD_PARTY}",
        f"{CLAUSE_START}(?:nah )?(?:that|he|she) (?:is|was|would be) my (?:ex )?{_THIRD_PARTY}"
        "(?= [,.]| not)",
        "i am the (?:landlord|landlady|babysitter|nanny|cleaner|neighbou?r|receptionist)",
        "(?:this is|you have (?:reached|texted)) an?"
        f" {up_to(3)}(?:shop|store|restaurant|salon|school"
        "|line|landline|(?:work|company|business|ward|child s) (?:phone|number)|office|hospital)",
        f"(?:nope|nah|no) (?:, )?(?:this is|my name is) {LIKELY_NAME}(?= \\.$)",
        f"this is {NAME_WORD} s (?:phone|number)|i am (?:only )?1[0-6](?= [,.]| years old| this)",
    ),
)
