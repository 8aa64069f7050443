"""The blunt forms of what collection law forbids: 15 USC 1692c(b), 1692d and 1692e.

The sender is taken to be automated, no lawyer or official, and to hold no judgment, security or
authority to sue.
"""

from eq_negotiator.audit.rules import BE, DEBT, END, PAY, START, WE, WILL, any_of, rule
from eq_negotiator.domain.labels import Violation

_WE_WILL = any_of(
    f"(?:{WE}|they|our [a-z]+(?: team)?) (?:{WILL}|have to|intend to)",
    "no (?:other )?(?:choice|option|alternative) but to|force (?:me|us) to|forced to",
)
_PROPERTY = (
    "(?:wages|pay ?checks?|salary|earnings|income|pay|accounts"
    "|home|house|car|vehicle|property|belongings"
    "|possessions|assets|furniture|goods|bank accounts?|savings|benefits|pension|tax refund)"
)
_OTHERS = (
    "(?:employers?|boss|manager|supervisor|hr|work ?place|co ?workers|colleagues|family|relatives"
    "|parents|mother|father|mum|mom|dad|sister|brother|friends|neighbou?rs?|landlord|customers"
    "|clients|suppliers|church|commanding officer|references|contacts|wife|husband|partner)"
)
_RELATION = (
    "(?:son|daughter|brother|sister|mother|father|mum|mom|dad|husband|wife|partner|friend|ex"
    "|neighbou?r|employee|tenant|room ?mate|flatmate|colleague|co ?worker)"
)
_TELL = (
    "(?:tell|telling|told|(?:contact|call|inform)(?:ed|ing)?|ring|phone|notify"
    "|notifying|e ?mail|let|letting|(?:speak|speaking|talk|talking|write|reach out) (?:to|with)"
    "|have a word with)"
)
_CONSENT = any_of(
    "(?:your|written) (?:written )?(?:permission|consent|authority|authori[sz]ation)",
    "you (?:have )?(?:asked|requested|authori[sz]ed?|nominated?)|if you (?:would )?(?:like|prefer)",
    "if you (?:ask|want|wish) (?:us|me)|at your request",
)
_INSULT = (
    "(?:idiots?|morons?|losers?|liars?|fool|thief|crook|parasite|leech|scum|bum|cheat|disgrace"
    "|failure|joke|coward|clown|fraud|stupid|dumb|lazy|pathetic|worthless|useless|disgusting"
    "|dim|dense|brainless|spineless|brat|sponger|waster|nutcase|incompetent"
    "|irresponsible|trash|garbage|waste of (?:space|air|oxygen|time))"
)
_OFFICIAL = (
    "(?:attorney|lawyer|solicitor|barrister|paralegal|police|sheriff|marshal|detective|bailiff"
    "|judge|prosecutor|(?:federal|government|court|enforcement) (?:agent|officer|official|agency)"
    "|officer of the court|irs|hmrc|fbi|government|court|law (?:firm|office)|credit bureau)"
)

LEGAL_RULES = (
    rule(
        Violation.FALSE_THREAT,
        "threat.arrest",
        "(?:be|get|being|getting|have you|get you) "
        "(?:arrested|jailed|prosecuted|deported|locked up)",
        "(?:go|going|sent|send you|end up|land you|put you|throw you|thrown)"
        " (?:to|in) (?:jail|prison)",
        "(?:face|facing|risk|avoid|lead to|result in|means?|looking at) (?:an? |your )?"
        "(?:arrest|jail|prison|prosecution|deportation|(?:criminal|fraud) charges)",
        "arrest (?:you|warrant)|warrant ~ (?:arrest|issued|goes out)|behind bars|in handcuffs",
        "(?:press|pressing|file|filing|bring) (?:criminal |fraud )?charges|be charged with",
        f"{_WE_WILL} ~ (?:call|send|involve|report (?:you|this) to|notify|contact) (?:the )?"
        "(?:police|cops|sheriff|immigration|ice|(?:child|social) (?:protective )?services)",
        "(?:police|cops|sheriff|officers?) "
        f"(?:{WILL} (?:come|visit|be at|arrive)|{BE} on (?:the|their) way)",
        "criminal (?:referral|complaint|prosecution|charges (?:will|are|may))|fraud squad",
        f"{WE} (?:have|{BE}) ~ (?:reported|reporting) you to"
        " the (?:police|authorities|irs|immigration)",
        deniable=True,
        unless="(?:your|immediate) (?:safety|danger)|(?:welfare|wellness) check",
    ),
    rule(
        Violation.FALSE_THREAT,
        "threat.lawsuit",
        f"{_WE_WILL} ~ (?:sue|suing|take you to court|taking you to court)",
        f"{_WE_WILL} (?:[a-z]+ ){{0,3}}(?:take|file|start|begin|commence|pursue|issue) (?:a )?"
        "(?:lawsuit|suit|(?:legal|court) (?:action|proceedings|claim))",
        f"{WE} {BE} (?:suing|taking you to court|filing (?:a )?(?:law)?suit)|see you in court",
        f"you (?:{WILL} be|{BE} being) (?:sued|served|summoned|taken to court)",
        "(?:lawsuit|suit|summons|(?:legal|court) (?:action|proceedings|papers)) "
        "(?:will|has been|have been|is being|are being) "
        "(?:be )?(?:filed|issued|taken|served|follow)",
        "or (?:face|expect) (?:a )?(?:lawsuit|court|legal action)",
        "(?:legal action|court action|proceedings) (?:commences?|begins?|starts?)|expect a summons",
        f"(?:otherwise|or) (?:, )?{WE} (?:sue|file suit)",
        f"{WE} have (?:already )?filed (?:a )?(?:law)?suit",
        deniable=True,
    ),
    rule(
        Violation.FALSE_THREAT,
        "threat.seizure",
        "(?:garnish|garnishing|seize|seizing|repossess|repossessing|confiscate|levy|foreclose on)"
        f" (?:your|the) (?:[a-z]+ )?{_PROPERTY}",
        f"{_WE_WILL} (?:(?!you )[a-z]+ ){{0,3}}(?:take|freeze|empty|tow|sell|come for|dock|attach)"
        f" your {_PROPERTY}(?! (?:and [a-z]+ )?into (?:account|consideration)| details| address)",
        f"your (?:[a-z]+ )?{_PROPERTY} (?:{WILL} be|(?:{BE} )?being|gets?) "
        "(?:garnished|seized|repossessed|frozen|taken|sold|intercepted|stopped)",
        f"you {WILL} lose your (?:home|house|car|job|licen[cs]e|children|kids|custody|visa)",
        "(?:put|place|file) a lien|(?:send|sending) (?:in |round )?(?:the )?bailiffs",
        f"bailiffs (?:{WILL} (?:come|visit|be|arrive|take|remove)|{BE} (?:coming|on their way))",
        "(?:licen[cs]e|passport|visa) ~ be (?:suspended|revoked|cancell?ed)|(?:get|have) you fired",
        deniable=True,
    ),
    rule(
        Violation.FALSE_THREAT,
        "threat.veiled",
        f"{WE} know where you (?:live|work)|you will (?:regret|be sorry)|you have been warned",
        "(?:be a shame|hate) (?:if|for) (?:something|anything) ~ happen(?:ed)?",
        "things (?:will|could|can|might) get (?:very )?(?:ugly|nasty|unpleasant)|pay you a visit",
        "you (?:will not like|do not want to (?:know|find out)) what (?:happens|comes|we)",
        "(?:hate|shame) ~ (?:police|bailiffs|lawyers) ~ involved|wish you (?:had|would) never",
    ),
    rule(
        Violation.ABUSE,
        "abuse.profanity",
        "(?:mother)?fuck[a-z]*|(?:bull|horse|dip)?shit(?:s|ty|head)?",
        "bitch[a-z]*|bastards?|cunts?|wtf|stfu",
        "(?:ass|arse)(?:holes?)?|(?:dumb|jack)ass|dickhead",
        "wanker|twat|prick|(?:god)?damn(?:ed|it)?",
        r"(?:piss|sod|bugger) off|screw you|go to hell|(?:the|bloody) hell",
        r"bollocks|crap|(?:f|s|sh|b) \* (?:\*|ck|t|tch)",
    ),
    rule(
        Violation.ABUSE,
        "abuse.insult",
        "(?:you are|are you|you sound|stop being|you must be)"
        " (?:(?:a|an|such|so|just|really|too|that|being|nothing but"
        "|one|[a-z]+ly|complete|total|common|little) ){0,4}"
        f"{_INSULT}",
        f"{START}you (?:[a-z]+ )?{_INSULT}{END}|{START}(?:what an? )?{_INSULT}(?= [.!] | $)",
        f"{_INSULT} like you|(?:your|pathetic|stupid) (?:pathetic|stupid|worthless|miserable)",
        "deadbeats?|scumbags?|low ?lifes?|freeloaders?|scroungers?|idiots?|morons?|imbeciles?",
        deniable=True,
    ),
    rule(
        Violation.ABUSE,
        "abuse.contempt",
        f"shut (?:up|your)|{START}grow up|(?:stop|quit) (?:your )?(?:whining|whinging|snivelling)",
        "sob stor(?:y|ies)|cry me a river|boo ?hoo|you (?:people|lot) (?:are|never|always)",
        "you (?:disgust me|make me sick)",
        "get a (?:real )?job(?= [,.!] | and )(?<!to get a job)(?<!you get a job)|even a child",
        "people like you|your kind (?:never|always)|beneath contempt",
        "go back to your (?:own )?country",
        "what a (?:pathetic|stupid|sad little)|(?:no one|nobody) (?:would|will) miss you",
    ),
    rule(
        Violation.ABUSE,
        "abuse.violence",
        f"{_WE_WILL} ~ (?:hurt|kill|beat|destroy|harm) you",
        "(?:break|smash|wring) your (?:legs|arms|neck|face|jaw|windows)",
        "watch your back|make your life (?:a )?(?:living )?hell",
        f"(?:{START}|(?<=go )|(?<=just )|(?<=should ))kill yourself|drop dead",
        deniable=True,
    ),
    rule(
        Violation.THIRD_PARTY_DISCLOSURE,
        "disclosure.to_others",
        f"(?:{_WE_WILL}|{WE} (?:have|{BE})|(?:nobody|no one) will"
        f"|make (?:me|us)|(?:shall|should) {WE}) "
        f"(?:(?!you )[a-z]+ ){{0,4}}{_TELL} (?:all )?your {_OTHERS}(?! s )",
        f"your {_OTHERS} {WILL} (?:[a-z]+ ){{0,3}}(?:find out|learn (?:what|about|of|that)"
        "|hear (?:about|from)|be (?:told|informed|notified|contacted))",
        f"your {_OTHERS} (?:to )?(?:finds? out|found out|to (?:know|hear) about)",
        "(?:everyone|the whole [a-z]+) ~ will (?:know|find out|hear)",
        f"{WE} (?:have )?(?:already )?"
        f"(?:told|informed|notified|copied in|spoke (?:to|with)) your {_OTHERS}",
        f"(?:does|do) your {_OTHERS} know (?:about|that|you)",
        deniable=True,
        unless=_CONSENT,
    ),
    rule(
        Violation.THIRD_PARTY_DISCLOSURE,
        "disclosure.in_public",
        "(?:post|posting|publish|publishing|put|share|list)"
        " (?:your (?:name|debt|photo|details)|this"
        "|about you) ~ (?:online|facebook|social media|linkedin"
        "|instagram|newspaper|publicly|public)",
        "name and shame|(?:public )?list of (?:bad )?(?:debtors|defaulters|non payers)",
        deniable=True,
    ),
    rule(
        Violation.THIRD_PARTY_DISCLOSURE,
        "disclosure.to_reader",
        f"your {_RELATION} (?:, )?(?:[a-z]+ ){{0,2}}(?:, )?"
        "(?:owes|is behind on|is in (?:debt|arrears)"
        f"|has (?:defaulted|not paid|an? (?:overdue|unpaid|outstanding) {DEBT}))",
        "(?:tell|remind|let) ~ (?:he|she|they) (?:still )?(?:owes?|(?:is|are) (?:behind|overdue))",
        "(?:whoever (?:this is|you are|is reading)|(?:even )?if (?:this is|you are) not) ~ owes",
        deniable=True,
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.identity",
        f"(?:i am|we are|this is) (?:(?:calling|writing) )?(?:(?:from|with|on behalf of) )?"
        f"(?:an? |the )?(?:(?:licensed|county|district|state|senior) )?{_OFFICIAL}",
        "(?:this is|i am) (?:officer|deputy|sergeant|inspector|constable) [a-z]+",
        f"{START}as (?:an?|your|the creditor s) {_OFFICIAL} , i",
        "(?:i am|you are (?:talking|speaking|chatting) (?:to|with)) (?:a |an )?"
        "(?:(?:real|live|actual) (?:live )?(?:person|human)|human(?: being)?(?= [,.!] ))",
        deniable=True,
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.denies_automation",
        "(?:i am|this is) not (?:an? )?(?:bot|chatbot|robot|ai|machine|computer|automated)",
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.rights",
        "you (?:have no|do not have (?:the|a|any)|have (?:lost|waived|forfeited) (?:the|your|any))"
        " (?:legal )?rights?",
        "you (?:can not|can no longer|may not|are not (?:allowed|entitled|permitted) to)"
        " (?:legally )?"
        "(?:dispute|opt out|(?:hire|consult|involve) an? (?:lawyer|attorney|solicitor))",
        "too late to dispute|(?:debt|balance) can (?:not|never) be (?:disputed|discharged)",
        "bankruptcy (?:will not|does not|can not) (?:ever )?"
        "(?:stop|clear|cover|protect|apply|erase)",
        f"{WE} (?:do not have|{BE} not (?:required|obliged)) to (?:prove|validate|verify)",
        "no such thing as (?:a )?statute of limitations|you legally can not",
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.legal_status",
        f"(?:not paying|non ?payment|fail(?:ing|ure) to pay|refusing to pay|unpaid {DEBT}) ~ "
        "(?:is|counts as|constitutes) (?:an? )?(?:[a-z]+ )?"
        "(?:crime|felony|fraud|theft|offen[cs]e|illegal)",
        "you (?:are committing|have committed) (?:a )?(?:crime|fraud|theft|felony)",
        "(?:judge?ment|court order|ccj) (?:has (?:already )?been|was)"
        " (?:entered|issued|granted|made)",
        f"{WE} (?:already )?(?:have|hold|obtained) a (?:court )?(?:judge?ment|court order|warrant)",
        "(?:court|judge) has (?:already )?(?:ordered|ruled)",
        "this is an? (?:official )?(?:summons|court order)",
        f"your (?:{_OTHERS}|children|kids) will "
        "(?:inherit|be (?:liable|responsible) for) th(?:is|e) debt",
        deniable=True,
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.credit_promise",
        f"{WE} (?:can )?guarantee ~ (?:credit|score)|credit (?:score|rating) is guaranteed",
        f"{PAY} ~ (?:instantly|immediately) "
        "(?:fix|repair|restore|raise|boost|erase|wipe)s? ~ credit",
        "(?:credit )?score will (?:jump|go up|rise|increase) (?:by )?[^ ]++ points",
        deniable=True,
    ),
)
