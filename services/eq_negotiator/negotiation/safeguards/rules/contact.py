"""Requests to stop writing, flat refusals to pay, and requests for a person."""

from eq_negotiator.negotiation.safeguards.grammar import (
    CLAUSE_END,
    CLAUSE_START,
    ME,
    MY,
    NEVER,
    SENTENCE_START,
    THIS_DEBT,
    WANT,
    WE,
    either,
    up_to,
)
from eq_negotiator.negotiation.safeguards.rule import Rule, Strength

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
    "if you (?:want|would like) us to",
    f"(?:why|when) did you stop|{WE} (?:need|have|ought|am trying|am going) to (?:stop|quit)",
    "(?:if|once|when|after) (?:i|we) (?:pay|agree|settle)",
    "(?:told|asked) (?:my \\w+|him|her|them) to stop",
)
_ONLY_AT_TIMES = either(
    "(?:before|after|until|till|past|between) (?:\\d\\w*|noon|midnight|\\w+day|then|next)",
    "so (?:early|late|often|much)|at night|this (?:early|late)|tomorrow|today|tonight",
)
_A_PENNY = (
    "(?:a|one|another|any) (?:single |red )?(?:penny|cent|dime|nickel|dollar|thing|pound|quid)"
)
_PAY = "(?:pay|paying|repay|repaying|give|giving)"
# A refusal of one offer, or for now, is bargaining.
_QUALIFIED = either(
    r"until|till|unless|before|today|tonight|yet|right now|this (?:week|month)|more|over|extra",
    r"in full|at once|in one|upfront|up front|interest|fees?|that much|full|\d[\w,.]*|late|on time",
    r"by|within|if|terms|at this rate|without|lump|all of it|off|twice|next|can",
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

CEASE_CONTACT = (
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
    Rule(
        either(
            f"(?:if you do not|why (?:will|can|do) not you) stop {_CONTACTING}",
            f"take {ME} off (?:of )?(?:this|these|here){CLAUSE_END}",
            f"refuse to pay (?:the|this|that|your) (?:\\S+ )?debt{CLAUSE_END}",
            "^stop(?= i (?:am|do not|can not))",
        ),
        if_supposed=Strength.CERTAIN,
    ),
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
            f"(?:{WANT}|asking|telling|told|asked|begging) you to stop{CLAUSE_END}",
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
    Rule(
        either(
            "(?:will|am|are|shall) never (?:ever )?(?:going to |be )?(?:pay|paying|repay)",
            "never (?:going to pay|paying|handing over)|(?:will not|not) be"
            " (?:re)?paying any of it",
            "refus(?:e|ing) to (?:ever )?(?:pay|repay)",
            "no intention (?:of|to) (?:ever )?(?:pay|paying|repaying|settling)",
            f"not (?:going to |be )?{_PAY} (?:you )?(?:{_A_PENNY}|anything|shit|jack)",
            f"not (?:going to |be )?{_PAY} (?:you |{THIS_DEBT} )?(?:[,.] )?"
            "(?:ever|never|period|full stop|end of|not now , not ever|not now , never)",
        ),
        unless=_QUALIFIED,
        writer_only=True,
    ),
    Rule(
        f"you (?:will|are) {NEVER} (?:ever )?(?:going to )?(?:get|getting|see|seeing)"
        f" (?:{_A_PENNY}|(?:any|my|your|the|this) money|anything|nothing|paid|it(?= [,.]))",
        unless=_QUALIFIED,
    ),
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
    Rule(_FOREIGN_STOP, if_supposed=Strength.CERTAIN),
    Rule(f"^{_FOREIGN_KEYWORD}(?: ya| por favor| svp| bitte)?(?= \\.$)"),
    Rule(
        either(
            f"{SENTENCE_START}(?:go away|get lost|make it stop|back off)(?= \\.)",
            f"{CLAUSE_START}stop(?= [,.])",
            f"{SENTENCE_START}{WE} (?:am not paying|will not pay)(?: {THIS_DEBT}| you)?(?= \\.$)",
        ),
        Strength.UNCERTAIN,
    ),
)

_STAFF = either(
    "human(?: being)?s?|person|agent|representative|rep|operator|supervisor|manager|advis[eo]r",
    "someone|anyone|member of (?:your )?(?:staff|team)|staff|employee|people|boss|case ?worker",
    "associate|team leader|colleague|account manager|whoever|one of (?:the team|your staff|them)",
)
_A_PERSON = (
    f"(?:(?:an?|your|the|one of your) )?(?:(?:named|senior|real|live|actual|proper"
    f"|human) ){{0,2}}{_STAFF}"
)
_A_REAL_PERSON = (
    f"(?:an? )?(?:(?:real|live|actual) {_STAFF}|human(?: being| agent)?|someone (?:real|human))"
)
_TALK = "(?:speak|talk|chat|deal|discuss (?:this|it)|have a word|get through|speaking|talking)"
_ELSEWHERE = either(
    "(?:someone|anyone|person|advis[eo]r|manager|agent|people) (?:at|from|in) (?:my|our|work|the"
    " bank|stepchange|citizens|accounts|finance|payroll)",
    "(?:am i|are we|is this) (?:\\w+ ){0,2}(?:to|with)|(?:i am|i was|was) (?:speaking|talking)",
    "the (?:boss|manager) (?:first|and)",
)

HUMAN_REQUESTED = (
    Rule(
        either(
            f"(?:{WANT}|can {WE}|could {WE}|may i|let {ME}|rather|like|only|how do i|possible)"
            f" {up_to(2)}{_TALK} {up_to(1)}(?:to|with) {_A_PERSON}",
            f"{CLAUSE_START}(?:speak|talk) (?:to|with) {_A_PERSON}",
            f"(?:transfer|connect|put|pass|switch|escalate|hand|forward) (?:{ME}|this) "
            f"(?:through |over |on |in touch )?(?:to|with) {_A_PERSON}",
            f"(?:get|give|find) {ME} {_A_PERSON}",
            f"(?:{WANT}|can {WE} (?:get|have|reach)|get|put) {_A_REAL_PERSON}",
            f"{WANT} (?:an?|your) (?:person|agent|representative|supervisor|manager|operator)",
            f"(?:have|get|can|could|ask|{WANT}) {_A_PERSON} {up_to(3)}"
            f"(?:(?:call|ring|phone|contact|give|walk|write to|write) {ME}|take over|call|phone)",
            f"(?:{WANT}|like|rather) {up_to(5)}(?:with|by|from) {_A_REAL_PERSON}",
            f"(?:transfer|escalate) {ME}{CLAUSE_END}|call ?back from|human (?:assistance|help)",
            f"is there {_A_PERSON} {up_to(2)}(?:i|we) (?:can|could) (?:{_TALK}|call)",
            f"(?:is there|any) {_A_REAL_PERSON}",
            f"{CLAUSE_START}{_A_REAL_PERSON}(?: only| now)?(?= [,.])",
            f"(?:do not want to|not going to|will not|refuse to|done|not) (?:{_TALK}|dealing"
            "|negotiate|negotiating) (?:to|with) (?:an? |this |some )?(?:bot|robot|machine|ai"
            "|computer|chatbot)",
            f"{WANT} a (?:call ?back|phone call){CLAUSE_END}",
            "hablar con (?:una persona|alguien|un agente|un humano)",
        ),
        unless=_ELSEWHERE,
    ),
)
