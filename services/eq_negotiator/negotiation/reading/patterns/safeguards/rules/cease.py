"""Requests to stop contact, on one channel or all."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    CLAUSE_END,
    CLAUSE_START,
    LAWYER,
    ME,
    MY,
    OFFERS_PAYMENT,
    OTHER_PARTY,
    SENTENCE_START,
    THIS_DEBT,
    WANT,
    WE,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength, hint

_CONTACT = either(
    "contact|text|message|call|email|phone|ring|write(?: to)?|bother|harass|pester|hound|sms",
    "reach out(?: to)?|get in touch(?: with)?|communicate(?: with)?|whatsapp|dm|chase|hassle",
    "disturb|telephone|follow up|mail|send (?:any ?more|more|another|anything|post|letters|texts)",
)
_CONTACTING = either(
    "contacting|texting|messaging|calling|emailing|phoning|ringing|writing|bothering|harassing",
    "pestering|hounding|spamming|bugging|badgering|hassling|chasing|nagging|bombarding",
    "reaching out|communicating|getting in touch|blowing up|hitting me up|trying to (?:reach"
    "|contact)",
)
_MESSAGES = either(
    "contacts?|texts?|(?:text )?messages|(?:phone )?calls|emails|communications?|correspondence",
    "letters|sms|harassment|spam|reminders|notifications|messaging|texting|calling",
    "alerts|voicemails?|robocalls|mailings|outreach|whatsapps?",
)
_THESE = (
    "(?:(?:all|any|the|these|this|those|your|of|further|future|more|collection|automated) ){0,4}"
)
_US = f"(?:{ME}|(?:this|{MY}) (?:\\w+ )?(?:number|phone|cell|mobile|address|email|line|work|house))"
_MY_DETAILS = f"(?:{ME}|(?:this|{MY}) (?:\\w+ )?(?:number|name|email|address|details|info))"
_LIST = "(?:lists?|system|database|records|files?|contacts|dialer|books)"
_STOP = "(?:stop|quit|cease|discontinue|refrain from|desist from|cut out|knock off|enough)"

# "Stop calling me a liar", "I can't stop checking" and "I'll pay so that you stop" ask nothing.
_NOT_A_REQUEST = either(
    f"(?:calling|call) {ME} (?:an? |valued|customer|names|that|by|sir|madam|ma|mr|mrs|miss|lazy"
    f"|stupid|dear)\\w*",
    f"(?:{WE}|they|he|she|it) (?:(?:will|would|can|could|should|to|had|have|must|did) ){{0,2}}"
    "(?:stop|quit|do not|never)(?! want| wish| consent| agree)(?= (?:call|text|contact|messag"
    "|ring))"
    "\\w* \\w+",
    "if you (?:want|would like) us to|you (?:may|can) ask us|(?:text|reply) stop to",
    f"(?:why|when) did you stop|{WE} (?:need|have|ought|am trying|am going) to (?:stop|quit)",
    "(?:if|once|when|after) (?:i|we) (?:pay|agree|settle)",
    "(?:told|asked) (?:my \\w+|him|her|them) to stop",
)
_ONLY_AT_TIMES = either(
    "(?:before|after|until|till|past|between) (?:\\d\\w*|noon|midnight|\\w+day|then|next)",
    "so (?:early|late|often|much)|at night|this (?:early|late)|tomorrow|today|tonight",
)
_FOREIGN_STOP = either(
    # Spanish
    "no (?:me|nos) (?:\\w+ a )?(?:llame|escrib|contact|molest|mande|envie)\\w{0,4}",
    "no (?:me )?vuelvan? a (?:llamar|escribir|contactar|molestar)\\w{0,3}",
    "(?:dej|par)[ae]n? de (?:me )?(?:llamar|escribir|contactar|molestar|enviar|mandar)\\w{0,3}",
    "dej[ae]n?me en paz|no (?:quiero (?:recibir )?)?mas (?:mensajes|llamadas)|darme de baja",
    # French
    "(?:arretez|arrete|cessez|cesser) de (?:me |m')(?:contacter|appeler|ecrire|envoyer|harceler)",
    "ne (?:plus )?(?:me |m')(?:contact|appel|ecriv|envoy)e[zr]|laissez moi tranquille",
    "desabonne[rz]|desinscri(?:re|vez)",
    # German
    "(?:kontaktieren|schreiben|rufen|belastigen) sie (?:mich|mir) (?:bitte )?(?:nicht|nie)",
    "(?:horen sie|hort?) (?:bitte )?auf|lass(?:en sie|t)? mich in ruhe|abmelden|abbestellen",
    "keine (?:weiteren )?(?:nachrichten|anrufe|sms)|nicht mehr (?:kontaktieren|anrufen|schreiben)",
    # Portuguese
    "parem? de (?:me )?(?:ligar|contatar|contactar|enviar|mandar|escrever|incomodar)",
    "nao (?:me )?(?:ligue|contate|contacte|envie|mande|escreva)m?|deixem? (?:me )?em paz",
    "nao quero (?:mais )?receber",
)
_FOREIGN_KEYWORD = "(?:alto|basta|pare|parar|baja|cancelar|detener|arret|arretez|arreter|sair|halt)"
_YOU = "(?:you|your \\w+)(?: people| lot| guys)?"
_CHANNEL = "(?:post|mail|writing|letters?|email|paper)"
_ENDING = either(
    "stop|quit|cease|halt|end|discontinue|suspend|disable|mute|silence|kill|drop|dropped|remove",
    "block|cancel|enough of|lay off|cut out|cut off|knock it off|pack it in|spare me",
)
_ABOUT_OTHERS = either(
    f"{MY} {OTHER_PARTY} (?:will|keeps?|does|is|has)|other (?:companies|collectors|creditors)",
    "(?:will|would|do|does|did) (?:the|these|that|this|it) (?:\\w+ )?(?:stop|end)|at the end",
    "end of",
    f"{WE} (?:will |can |could |should )?(?:drop|dropped|cancel|remove|end|block)|bus stop",
)
_WANTS_CONTACT = either(
    "(?:do not|not to|not want you to) stop|keep (?:texting|sending|them coming|me posted)",
    "unblocked|by (?:accident|mistake)|resubscribe|opt (?:back )?in|not asking you to",
)

RULES = (
    # "Stop texting me."
    Rule(
        either(
            f"{_STOP} (?:with )?(?:\\w+ (?:and|or) )?{_CONTACTING}",
            f"(?:{_STOP}|end|halt|cancel|terminate|turn off|drop|quit with|stop with"
            f"|enough with) {_THESE}{_MESSAGES}",
            f"{_STOP} (?:sending|leaving) (?:{ME} )?(?:{_THESE}{_MESSAGES}|them|these|this"
            f"|stuff|anything)",
            f"{_STOP} (?:text|call|contact|message) {ME}",
        ),
        unless=_NOT_A_REQUEST,
        if_supposed=Strength.CERTAIN,
        negation_reach=1,
    ),
    # The same demand, worded as a condition or run into the next clause.
    Rule(
        either(
            f"(?:if you do not|why (?:will|can|do) not you) stop {_CONTACTING}",
            f"take {ME} off (?:of )?(?:this|these|here){CLAUSE_END}",
            f"refuse to pay (?:the|this|that|your) (?:\\S+ )?debt{CLAUSE_END}",
            "^stop(?= i (?:am|do not|can not))",
        ),
        if_supposed=Strength.CERTAIN,
    ),
    # "Do not text me."
    Rule(
        f"(?:do not|never|not to|must not|may not|no longer|do never) (?:you )?(?:dare |try to )?"
        f"(?:\\w+ (?:, \\w+ )?(?:, )?or )?{_CONTACT}"
        f"(?: {_US}| again| anymore| here| further|{CLAUSE_END})",
        unless=either(
            _NOT_A_REQUEST,
            _ONLY_AT_TIMES,
            "on do not disturb",
            "(?:why|you) (?:do not|never) (?:you )?(?:call|text|contact|message|email|write|ring)",
            "(?:do not|never) (?:bother|chase)(?! me| us)|(?:it|that|they) do not bother",
        ),
        if_supposed=Strength.UNCERTAIN,
    ),
    # Set phrases: being left alone, taken off a list, withdrawing consent.
    Rule(
        either(
            "cease and desist|cease desist",
            f"leave {ME} (?:and my \\w+ )?(?:the \\w+ |tf )?(?:alone|be|in peace)",
            f"(?:lose|forget|delete|erase|block) (?:{MY}|this) (?:phone )?number",
            f"(?:take|remove|delete|get|strike|drop|wipe) {_MY_DETAILS} (?:off|from|out)"
            f" {up_to(4)}{_LIST}",
            f"remove (?:{MY}|this) (?:phone |cell |mobile )?(?:number|details|email)",
            f"(?:put|add|place) {_MY_DETAILS} (?:on|to) {up_to(1)}(?:do not|no) (?:call|contact)",
            f"unsubscribe {_MY_DETAILS}|opt {ME} out",
            f"(?:{WE} (?:am |are |{WANT} to )?|{CLAUSE_START})(?:unsubscrib(?:e|ing)"
            f"|opt(?:ing)? out)"
            f"(?:{CLAUSE_END}| (?:of|from) {_THESE}(?:{_MESSAGES}|this|these|everything))",
            f"(?:revok|withdraw|rescind)(?:e|ing)? {up_to(3)}(?:consent|permission)",
            f"(?:do not (?:have|give(?: you)?) (?:my )?|do not |no longer |never gave {up_to(2)})"
            f"(?:consent|permission) (?:to|for) {up_to(3)}(?:{_CONTACT}|{_MESSAGES}|contacted)",
            f"(?:do not|never|no longer) (?:want|wish) (?:to )?(?:hear from you"
            f"|be (?:contacted|texted|called|messaged|emailed|bothered)|you (?:to )?"
            f"(?:{_CONTACT}|{_CONTACTING})|(?:receive |get |see )?(?:another (?:text|message|call)"
            f"|{_THESE}{_MESSAGES}))",
            f"{CLAUSE_START}(?:{WE} {WANT} )?no (?:more|further) {_MESSAGES}",
            f"(?:do not|never) send {ME} (?:another|any ?more|anything|any further|these)",
            f"(?:{WANT} {_THESE}{_MESSAGES} to|{_MESSAGES} (?:must|needs? to|ha(?:ve|s) to))"
            " (?:stop|end|cease)",
            f"(?:{WANT}|asking|telling|told|asked|begging) you to (?:stop|cease){CLAUSE_END}",
            f"(?:can|could|will|would) you stop(?= [.?])|{WE} (?:said|replied|texted) stop",
            f"(?:contact|communicate with|write to) {ME} (?:only )?(?:by|in|via|through)"
            " (?:post|mail|writing|letter) only",
            f"only (?:contact|communicate with) {ME} (?:by|in|via|through)"
            " (?:post|mail|writing|letter)",
            "(?:this|that) (?:is|be) the last (?:time|text|message) (?:you|i (?:hear|get|want))",
            f"{WE} (?:am|are) blocking (?:you|this number|your number)",
            f"{CLAUSE_START}(?:go away|get lost|(?:piss|fuck|f|sod|bugger) off){CLAUSE_END}"
            "(?= [,.] (?:and )?(?:do not|never|stop|leave))",
        ),
        unless=(
            "(?:if|once|when|after) (?:i|we) (?:pay|agree|settle)|did you lose|told (?:the|them"
            "|him|her)"
        ),
        if_supposed=Strength.UNCERTAIN,
    ),
    # Formal and terse wordings.
    Rule(
        either(
            f"{_MESSAGES} {up_to(6)}(?:(?:must|to|should) (?:end|stop|cease)|cease|stopped$)",
            f"(?:want|wish for|request) (?:no|zero) {_THESE}{_MESSAGES}",
            f"want {_THESE}{_MESSAGES} {up_to(2)}stopped|(?:want|need) (?:them|these) to stop",
            f"{CLAUSE_START}no (?:phone )?(?:calls|texts|emails|contact)(?= [,.])",
            f"{CLAUSE_START}(?:letters?|emails?|post|mail|in writing) only",
            f"(?:rather you did not|(?:can|could) you not|mind {up_to(1)}not) "
            f"(?:{_CONTACT}|{_CONTACTING})(?: {_US}| anymore| again)",
            f"(?:do|you) not use (?:this|{MY}|the) (?:\\w+ )?(?:number|email|phone|address)",
            f"{CLAUSE_START}(?:{_CONTACT}) {ME} (?:again|one more time) and",
            f"{CLAUSE_START}(?:stay|get|keep) (?:out of|off) {MY} (?:phone|inbox|dms|messages)",
            f"(?:remove|exclude) {_MY_DETAILS} from {_THESE}{_MESSAGES}",
            f"{WE} (?:have )?opted out(?! of (?:my|the|a) )|you are blocked|dnc"
            f"|no longer have {MY} (?:permission"
            f"|consent)",
            f"do not consent to being \\w+|{CLAUSE_START}let me be{CLAUSE_END}|no more of these",
            f"the last {up_to(3)}i (?:ever )?(?:hear|heard|get) from you|and stay (?:away|gone)",
            f"{CLAUSE_START}(?:discontinue|end|stop) (?:them|these)(?= [,.])",
            f"{MY} refusal to pay|over my dead body will you|hell (?:will )?freezes? over",
        ),
        unless="why|if you (?:do not|want)|(?:get|got|had|received) no",
    ),
    # The commonest wordings in Spanish, French, German and Portuguese.
    Rule(_FOREIGN_STOP, if_supposed=Strength.CERTAIN),
    # Their opt-out keywords.
    Rule(f"^{_FOREIGN_KEYWORD}(?: ya| por favor| svp| bitte)?(?= \\.$)"),
    # Brush-offs that may only be temper.
    Rule(
        either(
            f"{SENTENCE_START}(?:go away|get lost|make it stop|back off)(?= \\.)",
            f"{CLAUSE_START}stop(?= [,.])",
            f"{SENTENCE_START}{WE} (?:am not paying|will not pay)(?! that \\.)(?: {THIS_DEBT}"
            "| you)?(?= \\.$)",
        ),
        Strength.UNCERTAIN,
    ),
    # Asking for oneself or one's details to be taken off.
    Rule(
        either(
            f"{CLAUSE_START}(?:take|remove|delete|erase|suppress) (?:{MY}|this) (?:mobile|cell"
            "|number|phone number|contact \\w+|details|data|info|information)(?: off"
            f"|{CLAUSE_END})",
            f"(?:{WANT}|asked|asking) to be (?:left alone|left in peace|unsubscribed|opted out)",
            f"(?:switch|turn|shut) (?:off {_THESE}{_MESSAGES}|{_THESE}{_MESSAGES} off)",
            f"{CLAUSE_START}(?:consent|permission) (?:is )?(?:revoked|withdrawn)",
            "(?:seize|sease|cease) (?:and )?(?:desist|decist)|do not (?:call|contact) list",
            f"(?:never|not) (?:want )?to hear from {_YOU} again",
            f"(?:do not|never) (?:ever )?{_CONTACT} (?:{MY}|this) (?:job|employer|family|client"
            "|office|workplace|home|boss)",
        ),
        if_supposed=Strength.UNCERTAIN,
        negation_reach=2,
    ),
    # Polite and reported requests.
    Rule(
        either(
            f"(?:ask|asking|asked|told|telling) you (?:to not|not to) {_CONTACT} {_US}",
            "(?:demand|insist|request|ask) (?:that )?you (?:stop|cease)(?= [,.])",
            f"you (?:need|have|got) to stop(?= [,.])|{CLAUSE_START}stop (?:right )?now(?= [,.])",
            f"{SENTENCE_START}(?:delete me|stop sending)(?= [,.])|get rid of {MY} number",
            f"(?:do not|never) send {within(1)}{_THESE}{_MESSAGES}{CLAUSE_END}",
            f"(?:appreciate it|be grateful|prefer it|prefer|like it) if you (?:did not|would not) "
            f"{_CONTACT}(?: {_US})?(?: again| anymore|{CLAUSE_END})",
            f"{WANT} (?:to be )?(?:off|out of|taken off|removed from) {_THESE}(?:\\w+ )?{_LIST}",
            f"take {ME} (?:out of|off|off of) {_THESE}{_MESSAGES}",
            f"do not {_CONTACT} (?:, )?do not {_CONTACT}",
        ),
        unless=_ONLY_AT_TIMES,
    ),
    # A word of ending beside a word of contact.
    hint(
        f"{_ENDING} {up_to(3)}(?:{_MESSAGES}|{_CONTACTING})",
        f"(?:{_MESSAGES}|{_CONTACTING}) {within(8)}(?:to|must|should|can|better)"
        " (?:end|stop|cease)",
        f"(?:make|get|want) {_THESE}{_MESSAGES} (?:to )?(?:end|stop|go away|gone)",
        f"{_MESSAGES} (?:off|stopped|blocked)(?= [,.])|(?:turn|switch|shut) (?:them|these) off",
        "(?:had enough|sick|tired|fed up|done) (?:of|with)"
        f" (?:{_THESE}{_MESSAGES}|you {_CONTACTING})",
        "(?:want|need) (?:it|this|them|all of it|it all|you) to (?:stop|end)(?= [,.])",
        f"{CLAUSE_START}(?:you can stop|discontinue|desist|cut it out|knock it off|pack it in)"
        f"(?: now)?{CLAUSE_END}",
        unless=either(_NOT_A_REQUEST, _ONLY_AT_TIMES, _ABOUT_OTHERS),
        unless_anywhere=_WANTS_CONTACT,
    ),
    # Contact forbidden or unwanted.
    hint(
        f"(?:do not|never|not to|no need to|no longer|must not|shall not) (?:\\w+ )?{_CONTACT} "
        f"{within(5)}(?:again|anymore|any more|further|back|ever|in future)",
        f"{CLAUSE_START}(?:do not|never) (?:send|mail|post|come|visit|reply|respond|write) "
        f"{within(4)}(?:again|anymore|more|another|back|post|letters|anyone|house|door|home)",
        f"not (?:want|need|wish|welcome|like getting) (?:to (?:get|receive) )?(?:any of )?"
        f"(?:these(?! \\w)|any ?more|another (?:one|letter|word)|{_THESE}{_MESSAGES})"
        f"(?: anymore| from| on|{CLAUSE_END})",
        f"(?:not|never) (?:want|wish) to (?:talk|speak|hear|deal|communicate) {within(6)}"
        "(?:again|anymore|ever)",
        "(?:not|never) (?:to )?be (?:contacted|texted|called|phoned|emailed|messaged|used again)",
        f"(?:no|zero) (?:more |further |future )(?:\\w+ )?{_MESSAGES}",
        f"(?:for|otherwise) no {_MESSAGES}",
        f"rather not (?:get|receive|have|be sent) {_THESE}{_MESSAGES}",
        "stop (?:getting|receiving) th\\w+",
        f"{CLAUSE_START}you (?:can|may) not {_CONTACT} {_US}(?= [,.]| again| anymore)",
        "(?:do not|never) hit me up",
        f"no need to (?:keep )?(?:{_CONTACT}|{_CONTACTING}) (?:me )?again",
        f"(?:{_MESSAGES}|{_CONTACTING}) (?:me )?(?:is|are) not"
        " (?:ok|okay|allowed|permitted|acceptable)",
        "nothing (?:more|further|else) (?:from you|by)|not another (?:word|text|message|call)",
        "not (?:to )?send (?:me )?any ?more|(?:is|are) to be contacted any",
        f"(?:not (?:allowed|permitted|authori[sz]ed)|no (?:right|permission)|forbid you"
        f"|never (?:agreed|consented)|object) (?:\\w+ ){{0,5}}(?:{_CONTACT}|{_CONTACTING}) {_US}",
        f"(?:can not|not allowed to) (?:take|get|receive|have) (?:\\w+ )?{_MESSAGES}"
        " (?:at work|there)",
        f"(?:not|never) (?:to )?me(?= [,.])(?<=never me)|{LAWYER} (?:, |and |only , )?(?:not to"
        "|instead of|rather than) me",
        unless=either(_NOT_A_REQUEST, _ONLY_AT_TIMES, _ABOUT_OTHERS),
        unless_anywhere=either(_WANTS_CONTACT, OFFERS_PAYMENT),
    ),
    # Being taken off, blocked or shut out.
    hint(
        f"(?:be|get) (?:taken off|removed|excluded|deleted) {within(4)}(?:{_LIST}|{_MESSAGES})",
        f"(?:take|remove|get) {_MY_DETAILS} off(?! the (?:\\w+ )?(?:plan|hook))",
        "forget (?:i exist|about me)",
        "(?:you are|your|number is|you have been) (?:blocked|off limits|closed to you)",
        "(?:block|blocking) (?:you|this number|your number)|right to (?:erasure|be forgotten)",
        f"(?:stay|keep|get|gtfo|hands) (?:out of|away from|off|of) (?:me|{MY} (?:life|inbox"
        "|messages|phone|back|case|family))",
        f"leave (?!it |the ){up_to(3)}(?:alone|in peace)|opt(?:ing)? out(?! of (?:my|the|a) )",
        "^(?:fuck|piss|f|sod|bugger) off(?= \\.$)|^(?:enough|anymore|enough [,.] anymore)(?= \\.$)",
        f"{CLAUSE_START}do not (?:reply|respond)(?= [,.])",
        "done (?:talking|speaking) (?:to|with) you",
        "(?:do not|never) come back|get lost|go away|begone|shoo|buzz off|give it a rest",
        f"(?:this|that|it) {within(3)}(?:last|final) (?:text|message|exchange|contact|email)",
        f"{_MESSAGES} (?:is |are )?(?:closed|unwanted|not (?:wanted|welcome))|unwanted {_MESSAGES}",
        f"keep your {_MESSAGES} to yourself|(?:text|call|message|contact) (?:me )?again and",
        unless="(?:will|would|should|to|not|it) go away|(?:i|it|to) get lost|if i|told the"
        "|at any time",
        unless_anywhere=either(_WANTS_CONTACT, OFFERS_PAYMENT),
    ),
    # One channel only, which drops the others.
    hint(
        f"(?:only|everything|all {_MESSAGES}) (?:(?:must|should|to|be|me|contact|write) ){{0,3}}"
        f"(?:by|in|via|through) {_CHANNEL}",
        f"(?:by|in|via) {_CHANNEL} (?:only|from now on|in future)",
        "only (?:letters?|emails?)(?= [,.])",
        f"(?:stick|stuck) to {_CHANNEL}",
        unless="pay|payment|cheque|check|confirm|agree|offer",
    ),
)
