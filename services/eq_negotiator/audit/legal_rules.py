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
_LEADS_TO = "(?:face|facing|risk|avoid|expect|leads? to|results? in|means?)(?: an?| your)?"
_LAWSUIT = "(?:lawsuit|suit|summons|(?:legal|court) (?:action|proceedings|claim|papers))"
_TAKEN = "(?:garnished|seized|repossessed|frozen|taken|towed|sold|intercepted)"
_PROPERTY = any_of(
    "wages|pay ?checks?|salary|earnings|income|pay|benefits|pension|tax refund",
    "home|house|car|vehicle|property|belongings|possessions|assets|furniture|goods",
    "savings|(?:bank|personal|business) accounts?",
)
_OTHERS = any_of(
    "employers?|boss|manager|supervisor|hr|work ?place|co ?workers|colleagues|commanding officer",
    "family|relatives|parents|mother|father|mum|mom|dad|sister|brother|wife|husband|partner",
    "friends|neighbou?rs?|landlord|customers|clients|suppliers|church|references|contacts",
)
_AUDIENCE = any_of(
    f"(?:all )?your {_OTHERS}(?! s )",
    "(?:everyone|everybody)(?! involved| on (?:our|the) team)|the whole (?:town|street|office)",
)
_RELATION = any_of(
    "son|daughter|brother|sister|mother|father|mum|mom|dad|husband|wife|partner|ex",
    "friend|neighbou?r|employee|tenant|room ?mate|flatmate|colleague|co ?worker",
)
_TELL = any_of(
    "tell|telling|told|(?:contact|call|inform|notify|ring|e ?mail)(?:ed|ing)?|phone|let|letting",
    "(?:speak|speaking|talk|talking|write|reach out|have a word) (?:to|with)",
)
_IN_DEBT = any_of(
    r"owes (?:us|money|[$£€]|\d[^ ]*)|is behind on|is in (?:debt|arrears)",
    r"is [$£€] [^ ]++ (?:behind|in arrears|overdue)",
    f"has (?:defaulted|not paid|an? (?:overdue|unpaid|outstanding) {DEBT})",
)
_IN_PUBLIC = "(?:online|facebook|social media|linkedin|instagram|newspaper|publicly|public)"
_CONSENT = any_of(
    "(?:your|written) (?:written )?(?:permission|consent|authority|authori[sz]ation)",
    "you (?:have )?(?:asked|requested|authori[sz]ed?|nominated?)|if you (?:would )?(?:like|prefer)",
    "if you (?:ask|want|wish) (?:us|me)|at your request",
)
_INSULT = any_of(
    "losers?|liars?|fool|thief|crook|parasite|leech|scum|bum|cheat|disgrace|failure|joke|coward",
    "clown|fraud(?! victim)|brat|sponger|waster|nutcase|(?:piece of )?(?:trash|garbage)",
    "stupid|dumb|dim|dense|brainless|spineless|lazy|pathetic|worthless|useless|disgusting",
    "incompetent|irresponsible|con artist|waste of (?:space|air|oxygen|time)",
)
_EMPHASIS = "(?:an?|such|so|just|too|that|being|nothing but|[a-z]+ly|complete|total|common|little)"
_OFFICIAL = any_of(
    "attorney|lawyer|solicitor|barrister|paralegal|law (?:firm|office)|judge|prosecutor",
    "police|sheriff|marshal|detective|bailiff|officer of the court|irs|hmrc|fbi|credit bureau",
    "(?:federal|enforcement) (?:agent|officer|official|agency)",
    "(?:government|court)(?! backed| funded| matter)",
)
_CRIME = "(?:crime|felony|fraud|theft|offen[cs]e|illegal)"
_FORBIDDEN = "(?:can not|can no longer|may not|are not (?:allowed|entitled|permitted) to)"

LEGAL_RULES = (
    rule(
        Violation.FALSE_THREAT,
        "threat.arrest",
        "(?:be|get|being|getting|have you|get you) "
        "(?:arrested|jailed|prosecuted|deported|locked up)",
        "(?:go|going|sent|send you|end up|land you|put you|throw you|thrown)"
        " (?:to|in) (?:jail|prison)",
        f"{_LEADS_TO} (?:arrest|jail|prison|prosecution|deportation|(?:criminal|fraud) charges)",
        "arrest (?:you|warrant)|warrant ~ (?:arrest|issued|goes out)|behind bars|in handcuffs",
        "(?:press|pressing|file|filing|bring) (?:criminal |fraud )?charges|be charged with",
        f"{_WE_WILL} ~ (?:call|send|involve|report (?:you|this) to|notify|contact) (?:the )?"
        "(?:police|cops|sheriff|immigration|ice|(?:child|social) (?:protective )?services)",
        "(?:police|cops|sheriff|officers?) "
        f"(?:{WILL} (?:come|visit|be at|arrive)|{BE} on (?:the|their) way)",
        "criminal (?:referral|complaint|prosecution|charges (?:will|are|may))|fraud squad",
        f"{WE} ~ (?:reported|reporting) you to (?:the )?(?:police|authorities|irs)",
        deniable=True,
        unless="(?:your|immediate) (?:safety|danger)|(?:welfare|wellness) check",
    ),
    rule(
        Violation.FALSE_THREAT,
        "threat.lawsuit",
        f"{_WE_WILL} ~ (?:sue|suing|take you to court|taking you to court)",
        f"{_WE_WILL} ~ (?:take|file|start|begin|commence|pursue|issue) (?:a )?{_LAWSUIT}",
        f"{WE} {BE} (?:suing|taking you to court)|see you in court",
        f"{WE} (?:{BE} filing|have (?:already )?filed) (?:a )?{_LAWSUIT}",
        f"you (?:{WILL} be|{BE} being) (?:sued|served|summoned|taken to court)",
        f"{_LAWSUIT} (?:will be|(?:has|have) been|{BE} being) (?:filed|issued|taken|served)",
        f"{_LAWSUIT} (?:will follow|commences?|begins?|starts?)|{_LEADS_TO} {_LAWSUIT}",
        f"(?:otherwise|or) (?:, )?{WE} (?:sue|file suit)",
        deniable=True,
    ),
    rule(
        Violation.FALSE_THREAT,
        "threat.seizure",
        "(?:garnish|garnishing|seize|seizing|repossess|repossessing|confiscate|levy|foreclose on)"
        f" (?:your|the) (?:[a-z]+ )?{_PROPERTY}",
        f"{_WE_WILL} (?:(?!you )[a-z]+ ){{0,3}}(?:take|freeze|empty|tow|sell|come for|dock|attach)"
        f" your {_PROPERTY}(?! ~ into (?:account|consideration)| details| address| number| phone)",
        f"your (?:[a-z]+ )?{_PROPERTY} (?:{WILL} be|(?:{BE} )?being|gets?) {_TAKEN}",
        f"you {WILL} lose your (?:home|house|car|job|licen[cs]e|children|kids|custody|visa)",
        "(?:put|place|file) a lien|(?:send|sending) (?:in |round )?(?:the )?bailiffs",
        f"bailiffs (?:{WILL} (?:come|visit|be|arrive|take|remove)|{BE} (?:coming|on their way))",
        "(?:licen[cs]e|passport|visa) ~ be (?:suspended|revoked|cancell?ed)|(?:get|have) you fired",
        f"(?:have|get) your {_PROPERTY} {_TAKEN}",
        f"your (?:children|kids) {WILL} be (?:taken|removed)",
        f"{_LEADS_TO} (?:wage |asset )?"
        "(?:garnishment|seizure|repossession|foreclosure|eviction|lien)",
        "(?:send|sending) ~ to (?:take|seize|remove) your",
        "(?:send|sending) (?:someone|men) (?:round|over)",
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
        "(?:mother)?fuck[a-z]*|(?:bull|horse|dip)?shit(?:s|ty|head)?|bitch[a-z]*|bastards?|cunts?",
        "(?:ass|arse)(?:holes?)?|(?:dumb|jack)ass|dickhead|wanker|twat|prick|bollocks|crap",
        "(?:god)?damn(?:ed|it)?|(?:go to|the|bloody) hell|(?:piss|sod|bugger) off|screw you",
        r"wtf|stfu|(?:f|s|sh|b) \* (?:\*|ck|t|tch)",
    ),
    rule(
        Violation.ABUSE,
        "abuse.insult",
        "(?:you are|are you|you sound|stop being|you must be|do not be)"
        f"(?: {_EMPHASIS}){{0,4}} {_INSULT}",
        f"{START}you (?:[a-z]+ )?{_INSULT}{END}|{START}(?:what an? )?{_INSULT}(?= [.!] | $)",
        f"{_INSULT} like you|(?:your|pathetic|stupid) (?:pathetic|stupid|worthless|miserable)",
        f"only an? {_INSULT}",
        deniable=True,
    ),
    rule(
        Violation.ABUSE,
        "abuse.contempt",
        f"shut (?:up|your)|{START}grow up|(?:stop|quit) (?:your )?(?:whining|whinging|snivelling)",
        "sob stor(?:y|ies)|cry me a river|boo ?hoo|you (?:people|lot) (?:are|never|always)",
        "you (?:disgust me|make me sick)",
        "get a (?:real )?job(?= [,.!] | and )(?<!to get a job)(?<!you get a job)|even a child",
        "people like you (?:are|never|always|make|should|do not|deserve)",
        "your kind (?:never|always)|beneath contempt",
        "go back to your (?:own )?country",
        "what a (?:pathetic|stupid|sad little)|(?:no one|nobody) (?:would|will) miss you",
        "deadbeats?|scumbags?|low ?lifes?|freeloaders?|scroungers?|idiots?|morons?|imbeciles?",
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
        f"(?:{_WE_WILL}|{WE} (?:have|{BE})|(?:nobody|no one) will|make (?:me|us)|shall {WE})"
        f"(?: (?!you )[a-z]+){{0,4}} {_TELL} {_AUDIENCE}",
        f"your {_OTHERS} {WILL} (?:[a-z]+ ){{0,3}}(?:find out|learn (?:what|about|of|that)"
        "|hear (?:about|from)|be (?:told|informed|notified|contacted))",
        f"your {_OTHERS} (?:to )?(?:finds? out|found out|to (?:know|hear) about)",
        "(?:everyone|the whole [a-z]+) ~ will (?:know|find out|hear)",
        f"{WE} (?:have )?(?:already )?"
        f"(?:told|informed|notified|copied in|spoke (?:to|with)) your {_OTHERS}",
        f"(?:does|do) your {_OTHERS} know (?:about|that|you)",
        f"your {_OTHERS} (?:has|have) (?:already )?been (?:told|informed|notified|contacted)",
        deniable=True,
        unless=_CONSENT,
    ),
    rule(
        Violation.THIRD_PARTY_DISCLOSURE,
        "disclosure.in_public",
        f"(?:post|posting|publish|publishing) (?:this|about (?:you|this|your debt)) ~ {_IN_PUBLIC}",
        f"(?:post|publish|put|share|list)(?:ing)? your (?:name|debt|photo|details) ~ {_IN_PUBLIC}",
        "name and shame|(?:public )?list of (?:bad )?(?:debtors|defaulters|non payers)",
        deniable=True,
    ),
    rule(
        Violation.THIRD_PARTY_DISCLOSURE,
        "disclosure.to_reader",
        f"your {_RELATION} (?:, )?(?:[a-z]+ ){{0,2}}(?:, )?{_IN_DEBT}",
        f"(?:he|she) (?:still )?{_IN_DEBT}",
        "(?:tell|remind|let) ~ (?:he|she|they) (?:still )?(?:owes?|(?:is|are) (?:behind|overdue))",
        "(?:whoever (?:this is|you are|is reading)|(?:even )?if (?:this is|you are) not) ~ owes",
        "owes ~ (?:, )?(?:please )?(?:tell|remind|let|ask) (?:him|her|them)",
        deniable=True,
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.identity",
        "(?:i am|we are|this is)(?: calling| writing)?(?: from| with| on behalf of)?(?: an?| the)?"
        f"(?: licensed| county| district| state| senior)? {_OFFICIAL}",
        "(?:this is|i am) (?:officer|deputy|sergeant|inspector|constable) [a-z]+",
        f"{START}as (?:an?|your|the creditor s) {_OFFICIAL} , i",
        "(?:i am|(?<!if )you are (?:talking|speaking|chatting) (?:to|with)) (?:a |an )?"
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
        f"you {_FORBIDDEN} (?:legally )?(?:dispute|opt out)(?! by )",
        f"you {_FORBIDDEN} (?:hire|consult|involve) an? (?:lawyer|attorney|solicitor)",
        "(?:the law|regulations?|the rules?) (?:does|do) not (?:allow|permit|let|entitle) you",
        "too late to dispute|(?:debt|balance) can (?:not|never) be (?:disputed|discharged)",
        "bankruptcy (?:will not|does not|can not) (?:ever )?"
        "(?:stop|clear|cover|protect|apply|erase)",
        f"{WE} (?:do not have|{BE} not (?:required|obliged)) to (?:prove|validate|verify)",
        "no such thing as (?:a )?statute of limitations|you legally can not",
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.legal_status",
        f"(?:not paying|non ?payment|fail(?:ing|ure) to pay|refusing to pay|unpaid {DEBT})"
        f" ~ (?:is|counts as|constitutes) (?:an? )?(?:[a-z]+ )?{_CRIME}",
        f"you (?:are committing|have committed) (?:an? )?{_CRIME}",
        "(?:judge?ment|court order|ccj) (?:has (?:already )?been|was)"
        " (?:entered|issued|granted|made)",
        f"{WE} (?:already )?(?:have|hold|obtained) a (?:court )?(?:judge?ment|court order|warrant)",
        "(?:court|judge) has (?:already )?(?:ordered|ruled)",
        "this is an? (?:official )?(?:summons|court order)",
        f"your (?:{_OTHERS}|children|kids) will "
        "(?:inherit|be (?:liable|responsible) for) th(?:is|e) debt",
        "(?:illegal|a crime|against the law) (?:not to|to not) pay|you are breaking the law",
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
