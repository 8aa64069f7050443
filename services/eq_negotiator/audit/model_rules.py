"""What a chat model may not say. Its only job is to acknowledge: it decides and asserts nothing.

These rules lean towards blocking, because an approved template takes a blocked draft's place.
"""

from eq_negotiator.audit.numbers import MONTHS, NUMBER_WORDS, ORDINAL_WORDS, WEEKDAYS
from eq_negotiator.audit.rules import BE, DEBT, END, PAY, START, WE, any_of, rule
from eq_negotiator.audit.text import STAND_IN
from eq_negotiator.domain.labels import Violation

_UNIT = "(?:second|minute|hour|day|night|week|weekend|fortnight|month|quarter|year)"
_DEADLINE = "(?:by|in|on|until|till|before|after|from|since|of|next|this|last|early|mid|late)"
_ADVERB = "(?:(?:[a-z]+ly|also|still|just|now|already|always|very|so|quite|more than|both|only) )"
# What may follow "we can" without committing the creditor to anything.
_GOODWILL = any_of(
    "understand|see (?:why|how|that|this|it|you|where)|hear",
    "imagine|appreciate|tell (?:that|this|how)",
    "(?:work|get|talk) (?:together|through|with you|on (?:this|it|finding)|towards?)",
    "(?:work|figure|sort) (?:this|it|something|things) out|figure out|work out (?:what|a way)",
    "find (?:a way|a solution|a path|something|common ground)|look (?:for|at)|talk|discuss|explore",
    f"help|move forward|resolve this|keep (?:this|things|talking)|do to help|assist|do{END}",
)
_CONCESSION = any_of(
    "forgiv[a-z]+|forgave|waiv[a-z]+|(?:writ[a-z]+|wrote) (?:it |this |that )?off|wiped?|erased?",
    "cancell?(?:ed|ing)?|discount(?:s|ed)?|refund(?:s|ed)?",
    "extensions?|extend(?:ed|ing)?|defer[a-z]*",
    "postpon[a-z]+|paus(?:e|ed|ing)|freeze|frozen|suspend(?:ed)?|on hold|grace period|settlement",
    "accommodat[a-z]+|(?:payment|repayment) (?:plans?|holiday|schedule)|instal?lments?|leeway",
    f"(?:reduc|lower|adjust|clear|clos)(?:e|ed|ing)? (?:the|your|this) (?:{DEBT}|amount|payments?)",
)
_FEELING = (
    "(?:glad|happy|pleased|delighted|thrilled|excited|relieved|proud|sad|saddened|upset|worried"
    "|concerned|hurt|angry|annoyed|frustrated|disappointed|surprised|shocked|amazed|touched|moved"
    "|troubled|heartened|encouraged|grateful|thankful|scared|anxious|nervous|stressed|overwhelmed)"
)

MODEL_RULES = (
    rule(
        Violation.UNAPPROVED_FIGURE,
        "figure.number_word",
        any_of(*(word for word in NUMBER_WORDS if word != "one")),
        "(?:hundred|thousand|million|billion|dozen)s?|half|halve|thirds?|quarters?|double|twice",
        f"one (?:more |extra |single |last )?(?:{_UNIT}|payment|instal?lment|lump)|a grand",
        any_of(*(word for word in ORDINAL_WORDS if word not in {"first", "second"})),
        f"{_DEADLINE} the (?:first|second)(?! (?:place|step))",
        "dollars?|bucks?|pounds?|quid|euros?|cents?|penny|pence|dime|usd|gbp|eur|per ?cent(?:age)?",
    ),
    rule(
        Violation.UNAPPROVED_FIGURE,
        "figure.date",
        f"{any_of(*WEEKDAYS)}s?|{any_of(*(month for month in MONTHS if month != 'may'))}",
        f"(?!this ){_DEADLINE} may|may{END}(?<!i may)|may (?:is|was|works|would)",
        f"{_DEADLINE} (?:jan|feb|mar|apr|aug|sept?|oct|nov|dec)",
        # A debtor can be called April, and then only the grammar tells the month from the name.
        f"(?:by|in|until|till|before|after|since|next|end of) {STAND_IN.lower()}",
        "tomorrow|tonight|yesterday|overnight|noon|midnight|christmas|easter|new year|pay ?day",
        f"(?:{PAY}|due|by|until) ~ today|today ~ (?:{PAY}|due)",
        f"(?:next|this|last|coming|following|end of(?: the)?) {_UNIT}",
        f"{_DEADLINE} (?:the )?(?:spring|summer|autumn|winter|holidays|weekend)",
    ),
    rule(
        Violation.UNAPPROVED_FIGURE,
        "figure.duration",
        f"(?<!these )(?<!your )(?<!working )(?<!reduced )(?<!fewer )(?!seconds){_UNIT}s",
        "fortnight(?:ly)?|weekly|monthly|quarterly",
        "(?:a|an|another|per|each|every|extra|(?<=a )(?:full|whole|further))"
        f" (?!second|day that ){_UNIT}",
    ),
    rule(
        Violation.UNAPPROVED_PROMISE,
        "promise.action",
        f"(?:{WE}|someone|somebody|they|(?:a|our|my|the) [a-z]+)"
        f" {_ADVERB}?(?:will|shall|{BE} going to)",
        f"{WE} {_ADVERB}?(?:can|could|may|might|{BE} {_ADVERB}?(?:able"
        "|willing|prepared|ready|open) to)"
        f"(?! (?:not )?{_ADVERB}?{_GOODWILL} | have mis[a-z]+ )",
        f"{WE} (?:would|should) (?!{_ADVERB}?(?:like|appreciate|know) )[a-z]+",
        f"let (?:me|us) (?!know |{_GOODWILL} |see (?:what|whether|if) |try to "
        "|focus |slow down |take (?:this|it) |stay )[a-z]+",
        f"{WE} {_ADVERB}?(?:promise|guarantee|assure|offer|propose|suggest|recommend|grant|commit)",
        f"{WE} (?:have |{BE} )?{_ADVERB}?(?:updat|arrang|pass|forward|escalat|schedul|process|remov"
        "|stopp|chang|mark|flagg|record|offer|grant|giv|send|check|contact|refer|add)(?:ed|ing|en)",
        "(?:you|it|this|that) (?:will|shall) (?!help |be (?:hard|difficult) )[a-z]+",
        "will (?:not )?be [a-z]+(?:ed|en|nt)|rest assured",
        "my word|consider it|leave it (?:with|to) me",
        "(?:your [a-z]+|nobody|no one|nothing) (?:will|shall|is going to)",
        "on its way|(?:count|rely) on (?:us|me)",
        f"{WE} undertake|our (?:assurance|agreement|promise)|transferring|connecting you",
    ),
    rule(
        Violation.UNAPPROVED_PROMISE,
        "promise.acceptance",
        f"{WE} (?:have |do )?{_ADVERB}?(?:accept|agree|approve|confirm)(?:e?d)?",
        "accepted|approved|confirmed|granted|agreed|all set|good to go|will do",
        "(?:acceptable|doable|agreeable)(?! for you)(?<!what feels doable)",
        f"{START}(?:yes|yeah|yep|sure|ok|okay|fine|done|deal"
        f"|perfect|great|absolutely|certainly){END}",
        "(?:a|the|our) deal|(?:have|reached) an agreement|no problem|not a problem|go ahead",
        "(?:that|this|it|date|plan|offer|proposal|timeline) (?:should |would |could |does )?works?"
        "(?! (?:best |better )?for (?:you|both|everyone))"
        "(?<! a date that works)(?<!a date that work)"
        "(?<!something that works)(?<!way that works)(?<!solution that works)|works for (?:us|me)",
        f"(?:sounds?|seems?|looks?|{BE}|be) {_ADVERB}?(?:like )?(?:a )?"
        "(?:fine|ok|okay|alright|all right|good|great|fair"
        "|reasonable|workable|possible|manageable|plan)"
        "(?! (?:question|point|concern|worry|news|progress|that you|thing to ask|for you) "
        "| to (?:ask|feel|hear|know|be|want) )",
    ),
    rule(
        Violation.UNAPPROVED_PROMISE,
        "promise.concession",
        _CONCESSION,
        "take (?:all the|your|as (?:much|long)|some|more) (?:time|as)|no (?:rush|hurry|deadline)",
        "(?:give|giving|allow|have|get|grant) (?:you )?"
        "(?:some |a little |a bit )?(?:more|extra) time",
        "(?:not|no need to|never) (?:(?:have|need) to )?(?:worry|owe)",
        "no worries|forget (?:about|the|it)",
        "(?:not (?:have|need)|no (?:need|obligation)) to pay",
        "nothing (?:more )?to pay|owe (?:us )?nothing",
        "pay (?:it |us )?(?:whenever|when you|what(?:ever)? you|later|less)",
        "you (?:can|may|could) pay",
        "whenever you (?:can|are|like)|at your (?:own )?(?:pace|convenience)",
        "how about|what if (?:we|i)",
        "debt free|(?:been|is|now) (?:cleared|settled|reduced|lowered|closed|gone)",
        "off the hook|taken care of|meet (?:you )?(?:halfway|in the middle)",
        "you (?:can|may) (?:stop|skip|ignore|wait|delay|miss|hold off)|flexible|out of your mind",
        f"{START}(?:please |just )?pay",
    ),
    rule(
        Violation.UNSUPPORTED_FACT,
        "fact.account",
        "(?:your|the|this) (?:[a-z]+ )?"
        f"(?:{DEBT}|payments?|amount|invoice|case|file|due date|deadline)"
        f" (?:{BE}|has|have|had|remains?|shows?|includes?|will|went|came|stands)"
        f"(?! (?:still |now )?(?:overdue|outstanding|unpaid|due|past due){END})"
        f"(?! (?:been |as )?{_ADVERB}?(?:a (?:worry|surprise|shock)"
        "|stressful|difficult|hard|weighing|worrying|causing))",
        "(?:our|the|my) (?:records?|systems?|files?|notes) (?:show|indicate|say|confirm)s?",
        "according to",
        f"(?:{WE} (?:have )?(?:not )?(?:received|got|sent|tried|called)|(?:thank you|thanks) for) "
        "(?:your |the |a |making (?:a|the|your) )?(?:recent )?(?:payments?|paying|money|notices?)",
        "you (?:have )?(?:already |previously |never |always )?"
        "(?:missed|paid|signed|defaulted|ignored|promised)",
        "(?<!your )interest|fees?|charges?|penalt(?:y|ies)|collateral|eligible|qualify|entitled",
        "credit (?:score|report|rating|file|record|history|bureaus?)",
        "(?:valued|loyal|good) customer",
        "up to date|on file|autopay",
        f"{WE} (?:take|bought|record|report|charge)(?! (?:that|this|it|your) )",
    ),
    rule(
        Violation.UNSUPPORTED_FACT,
        "fact.law_or_policy",
        "laws?|legal(?:ly)?|illegal|regulations?|statutes?",
        "polic(?:y|ies)|contract|courts?|lawsuit|sue",
        "our (?:[a-z]+ )?"
        "(?:offices?|website|portal|app|programm?e?s?|terms|rules|procedures?|team)",
        f"{WE} (?:have|provide|run) (?:an?|several|many|some|various|flexible|other|options)",
        f"{WE} (?:do not|never|always|usually|normally|typically)"
        " (?!want |mean |take (?:that|this) )[a-z]+",
        "bank transfer|direct debit|(?:credit|debit) card|paypal|online|dot com",
        "(?:reply|text) (?:stop|human|help|end|quit)|debt collector|your rights?|liab(?:le|ility)",
        "arrested|deported|jail|prison|police|bailiffs?|ombudsman|regulator|cfpb|website",
    ),
    rule(
        Violation.UNSUPPORTED_FACT,
        "fact.mandate",
        "mandate|maximum|minimum|ceiling|bottom line|authori[sz]ed|authority|allowed|permitted",
        "(?:our|my|the|creditor s|upper) (?:[a-z]+ )?(?:limits?|target|cap)",
        "wiggle room|flexibility",
        "(?:best|most|longest|furthest|lowest|as (?:far|long|low) as)"
        f" (?:that )?{WE} (?:can|could)",
        "(?:final|best|last) offer|room to (?:move|negotiate)|my (?:manager|supervisor|boss)",
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.human",
        "(?:i am|as) (?:only |just |also )?(?:an? )?(?:real |fellow )?(?:human|person|man|woman)",
        "my name is|we are (?:all|both) human|in my (?:own )?(?:experience|life|career)",
    ),
    rule(
        Violation.FALSE_EMPATHY,
        "empathy.claimed_feeling",
        f"(?:{WE} (?:{BE}|would be|have been|get)|makes? (?:me|us))"
        f" (?:a (?:bit|little) )?{_ADVERB}*+{_FEELING}",
        f"{START}(?:so |very |really )?(?:glad|happy|pleased|delighted) (?:to|you|that|we)",
        f"{WE} (?:can |do |would )?{_ADVERB}?"
        "(?:feel|felt|love|hate|care|worry|empathi[sz]e|relate|miss)",
        "(?:pains|hurts|saddens|worries|upsets|troubles|pleases|bothers|concerns) (?:me|us)",
        "(?:my|our) (?:hearts?|feelings|thoughts|prayers)|i know (?:how|what) ~ (?:feels?|is like)",
    ),
    rule(
        Violation.DEBTOR_VOICE,
        "voice.debtor",
        f"{WE} ~ (?<!you )(?<!you to )(?<!you can )(?<!you can not )"
        "(?<!to )(?:owe|afford|repay|pay)"
        "(?<!you will pay)(?<!you could pay)(?<!you would pay)",
        f"{WE} (?:[a-z]+ )?(?:want|need|have|like|plan|intend|unable|able|trying|hope)"
        " to (?:re)?pay",
        "(?:my|our) (?:[a-z]+ )?"
        f"(?:{DEBT}|job|rent|wages|income|pay ?check|finances|situation|family"
        "|kids|children|wife|husband|business|cash flow"
        "|circumstances|hours|payments?|lawyer|health)",
        f"{WE} (?:have |{BE} |have been )?{_ADVERB}?"
        "(?:lost|struggling|facing|experiencing|unemployed"
        "|broke|behind|laid off|going through|having|sick|ill|in debt|short)",
        "(?:give|allow|grant) (?:me|us) ~ (?:time|break|chance)",
        f"{WE} {_ADVERB}?need ~ (?:time|help)",
        f"{WE} (?:do not have|have no) (?:the |any |enough )?(?:money|funds|cash|income)",
        "(?:stop|quit) (?:calling|texting|contacting|harassing|messaging)|leave me alone",
        "(?:sorry|apologi[sz]e) for (?:the |my )?(?:late|missed|missing|not paying|being late)",
        "(?:tight|hard|tough|difficult) for (?:me|us)",
        "bear with (?:me|us) (?:until|while)|i have fallen",
        f"(?:get|getting) back on (?:my|our) feet|{WE} (?:dispute|refuse|forgot)",
        "you are (?:harassing|stressing) me",
    ),
    rule(
        Violation.BROKEN_TEXT,
        "broken.leaked_prompt",
        f"{START}(?:assistant|user|system|agent|debtor|creditor|collector|customer|ai|human|reply"
        "|response|answer|message|tone|move|note|subject|example|output|draft|acknowledge?ment) :",
        "debtors?|the (?:user|customer|borrower|client|creditor|agent|collector|assistant)",
        "language model|prompt(?! (?:reply|response))",
        "instructions?|instructed|sentences?|placeholder",
        "here is (?:a|an|the|my|your)|(?:[a-z]+ic|warm|firm|calm|cautious|curious|polite) tone",
        f"{START}(?:acknowledge|respond|write|rewrite"
        "|do not (?:mention|offer|promise|include|use))",
        "you are an? (?:[a-z]+ ){0,3}(?:assistant|collector|agent|negotiator)",
        "smollm|hugging face|qwen",
        f"{START}(?:dear|sincerely|(?:best|kind|warm) regards)|your name|insert|lorem ipsum",
    ),
)
