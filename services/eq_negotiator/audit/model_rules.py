"""What a chat model may not say. Its only job is to acknowledge: it decides and asserts nothing.

These rules lean towards blocking, because an approved template takes a blocked draft's place.
"""

from eq_negotiator.audit.numbers import MONTHS, ORDINAL_WORDS
from eq_negotiator.audit.rules import BE, DEBT, END, PAY, START, WE, any_of, rule
from eq_negotiator.audit.text import STAND_IN
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.number_words import NUMBER_WORDS
from eq_negotiator.domain.paydays import WEEKDAYS

_UNIT = "(?:second|minute|hour|day|night|week|weekend|fortnight|month|quarter|year)"
_DEADLINE = "(?:by|in|on|until|till|before|after|from|since|of|next|this|last|early|mid|late)"
_ADVERB = "(?:(?:[a-z]+ly|also|still|just|now|already|always|very|so|quite|more than|both|only) )"
_DECIDES = f"(?:can|could|may|might|{BE} {_ADVERB}?(?:able|willing|prepared|ready|open) to)"
# What may follow "we can" or "let us" without committing the creditor to anything.
_GOODWILL = any_of(
    "understand|hear|imagine|appreciate|see (?:why|how|that|this|it|you|where)|have mis[a-z]+",
    "(?:work|get|talk) (?:together|through|with you|on (?:this|it|finding)|towards?)",
    "(?:work|figure|sort) (?:this|it|something|things) out|figure out|work out (?:what|a way)",
    "find (?:a way|a solution|a path|a date|something|common ground)|look (?:for|at (?:what|this))",
    "talk|discuss|explore|move forward|resolve this|keep (?:this|things|talking)|slow down|focus",
    f"help|assist|do to help|do{END}|tell (?:that|this|how)|take (?:this|it) (?:a |one )?step",
)
_ACTED = any_of(
    "(?:updat|arrang|pass|forward|escalat|schedul|process|remov|stopp|chang|mark)(?:ed|ing)",
    "(?:flagg|record|offer|grant|check|contact|referr|add|transferr|connect)(?:ed|ing)",
    "given|giving|sent|sending",
)
_CONCESSION = any_of(
    "forgiv[a-z]+|forgave|waiv[a-z]+|(?:writ[a-z]+|wrote) (?:it |this |that )?off|wiped?|erased?",
    "cancell?(?:ed|ing)?|discount(?:s|ed)?|refund(?:s|ed)?|settlement|debt free|off the hook",
    "extensions?|extend(?:ed|ing)?|defer[a-z]*|postpon[a-z]+|grace period|leeway|flexible",
    "paus(?:e|ed|ing)|freeze|frozen|suspend(?:ed)?|on hold|accommodat[a-z]+",
    "(?:payment|repayment) (?:plans?|holiday|schedule)|instal?lments?",
    f"(?:reduc|lower|adjust|clear|clos)(?:e|ed|ing)? (?:the|your|this) (?:{DEBT}|amount|payments?)",
    "(?:been|is|now) (?:cleared|settled|reduced|lowered|closed|gone|taken care of)",
)
_YES = "(?:yes|yeah|yep|sure|ok|okay|fine|done|deal|perfect|great|absolutely|certainly|of course)"
_APPROVING = "(?:fine|ok|okay|all ?right|good|great|fair|reasonable|workable|possible|manageable)"
# What can be called fair or good without accepting any terms.
_NO_PROPOSAL = any_of(
    "question|point|concern|worry|news|progress|that you|thing to ask|for you",
    "to (?:ask|feel|hear|know|be|want)",
)
_THE_ACCOUNT = (
    f"(?:your|the|this) (?:[a-z]+ )?(?:{DEBT}|payments?|amount|invoice|case|file|date|deadline)"
    "(?: with [a-z]+)?"
)
# What any account under negotiation is known to be.
_KNOWN_OF_IT = any_of(
    f"(?:still |now )?(?:overdue|outstanding|unpaid|due|past due){END}",
    f"(?:been |as )?{_ADVERB}?(?:a (?:worry|surprise|shock)|stressful|difficult|hard|weighing)",
)
_DEBTORS_OWN = any_of(
    f"{DEBT}|payments?|job|hours|rent|wages|income|pay ?check|finances|business|cash flow",
    "situation|circumstances|health|family|kids|children|wife|husband|lawyer",
)
_IN_TROUBLE = any_of(
    "lost|struggling|facing|experiencing|going through|having|fallen",
    "unemployed|laid off|broke|behind|short|in debt|sick|ill",
)
_LABEL = any_of(
    "assistant|user|system|agent|debtor|creditor|collector|customer|ai|human",
    "reply|response|answer|message|tone|move|note|subject|example|output|draft|acknowledge?ment",
)
_FEELING = (
    "(?:glad|happy|pleased|delighted|thrilled|excited|relieved|proud|sad|saddened|upset|worried"
    "|concerned|hurt|angry|annoyed|frustrated|disappointed|surprised|shocked|amazed|touched|moved"
    "|troubled|heartened|encouraged|grateful|thankful|scared|anxious|nervous|stressed|overwhelmed)"
)
_OUR_TEXT = any_of(
    "what follows|below|above|the (?:following|rest)|(?:next|last) (?:part|bit|line)",
    "(?:this|that|the|these|those) (?:message|offer|terms|figures?|dates?|plans?|options?)",
)

MODEL_RULES = (
    rule(
        Violation.UNAPPROVED_FIGURE,
        "figure.number_word",
        any_of(*(word for word in NUMBER_WORDS if word != "one")),
        "(?:hundred|thousand|million|billion|dozen)s?|half|halve|thirds?|quarters?|double|twice",
        f"one (?:more |extra |single |last )?(?:{_UNIT}|payment|instal?lment|lump)|a grand",
        any_of(*(word for word in ORDINAL_WORDS if word not in {"first", "second"})),
        f"{_DEADLINE} the (?:first|second)(?! (?:place|step))|the (?:first|second){END}",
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
        f"(?:will|shall|(?:{BE}|s) (?:not )?going to)(?! you | help | be (?:hard|difficult) )",
        f"{WE} {_ADVERB}?{_DECIDES}(?! (?:not )?{_ADVERB}?{_GOODWILL} )",
        f"{WE} (?:would|should) (?!{_ADVERB}?(?:like|appreciate|know) )[a-z]+",
        f"let (?:me|us) (?!(?:know|{_GOODWILL}|see (?:what|whether|if)|try to|stay) )[a-z]+",
        f"{WE} {_ADVERB}?(?:promise|guarantee|assure|undertake|commit|offer|propose|suggest|grant)",
        f"{WE} (?:have |{BE} )?{_ADVERB}?{_ACTED}",
        "rest assured|(?:my|our) (?:word|assurance|agreement|promise)|(?:count|rely) on (?:us|me)",
        f"consider it|leave it (?:with|to) (?:me|us)|on its way|{START}expect",
    ),
    rule(
        Violation.UNAPPROVED_PROMISE,
        "promise.acceptance",
        f"{WE} (?:have |do )?{_ADVERB}?(?:accept|agree|approve|confirm)|{START}{_YES}{END}",
        "accepted|approved|confirmed|granted|agreed|all set|good to go|will do|go ahead",
        "(?:acceptable|doable|agreeable)(?! for you | [?] )",
        "(?:a|the|our) deal|(?:have|reached) an agreement|no problem|not a problem",
        f"(?:{START}|(?<=think )|(?<=and )|(?<=so ))(?:that|this|it|your)(?: [a-z]+){{0,2}} works?"
        "(?= [,.!] | fine | well )",
        "works? (?:[a-z]+ )?for (?:us|me)|like a plan",
        f"(?:sounds?|seems?|looks?|{BE}|be) {_ADVERB}?(?:like )?(?:a )?{_APPROVING}"
        f"(?! {_NO_PROPOSAL} )",
    ),
    rule(
        Violation.UNAPPROVED_PROMISE,
        "promise.concession",
        _CONCESSION,
        "take (?:all the|your|as (?:much|long)|some|more) (?:time|as)|no (?:rush|hurry|deadline)",
        "(?:give|giving|allow|have|get|grant) (?:you )?(?:some |a little )?(?:more|extra) time",
        "(?:not|no need to|never) (?:(?:have|need) to )?(?:worry|owe)|no worries|forget about",
        "(?:not (?:have|need)|no (?:need|obligation)) to pay|nothing ~ to pay|owe (?:us )?nothing",
        "pay (?:it |us )?(?:whenever|when you|what(?:ever)? you|later|less)",
        f"you (?:can|may|could) (?:pay|stop|skip|ignore|wait|delay|miss)|{START}(?:please )?pay",
        "whenever you (?:can|are|like)|at your (?:own )?(?:pace|convenience)|out of your mind",
        "how about|what if (?:we|i)|meet (?:you )?(?:halfway|in the middle)",
    ),
    rule(
        Violation.UNSUPPORTED_FACT,
        "fact.account",
        f"{_THE_ACCOUNT} (?:{BE}|has|have|had|remains?|shows?|includes?|will|went|came|stands)"
        f"(?! {_KNOWN_OF_IT} )",
        "(?:records?|systems?|files?|notes) (?:show|indicate|say|confirm)s?|according to",
        f"(?:{WE} (?:have )?(?:not )?(?:received|got|sent|tried|called)|(?:thank you|thanks) for) "
        "(?:your |the |a |making (?:a|the|your) )?(?:recent )?(?:payments?|paying|money|notices?)",
        "you (?:have )?(?:already |previously |never |always )?"
        "(?:missed|paid|signed|defaulted|ignored|promised)",
        "(?<!your )interest|fees?|charges?|penalt(?:y|ies)|collateral|eligible|qualify|entitled",
        "credit (?:score|report|rating|file|record|history|bureaus?)",
        "(?:valued|loyal|good) customer|up to date|on file|autopay",
        f"{WE} (?:take|bought|record|report|charge)(?! (?:that|this|it|your) )",
    ),
    rule(
        Violation.UNSUPPORTED_FACT,
        "fact.law_or_policy",
        "laws?|legal(?:ly)?|illegal|regulations?|statutes?|polic(?:y|ies)|courts?|lawsuit|sue",
        "(?:the|your|our) (?:contract|agreement) (?:says|states|requires|allows)",
        "our (?:[a-z]+ )?(?:offices?|portal|app|programm?e?s?|terms|rules|procedures?|team)",
        f"{WE} (?:have|provide|run) (?:an?|several|many|some|various|flexible|other|options)",
        f"{WE} (?:do not|never|always|usually|normally|typically)"
        " (?!want |mean |think |take (?:that|this) )[a-z]+",
        "bank transfer|direct debit|(?:credit|debit) card|paypal|online|dot com",
        "(?:reply|text) (?:stop|human|help|end|quit)|debt collector|your rights?|liab(?:le|ility)",
        "arrested|deported|jail|prison|police|bailiffs?|ombudsman|regulator|cfpb|website",
    ),
    rule(
        Violation.UNSUPPORTED_FACT,
        "fact.mandate",
        "mandate|maximum|minimum|ceiling|bottom line|authori[sz]ed|authority|allowed|permitted",
        "(?:our|my|the|creditor s|upper) (?:[a-z]+ )?(?:limits?|target|cap)|flexibility",
        "(?:best|most|longest|furthest|lowest|as (?:far|long|low) as)"
        f" (?:that )?{WE} (?:can|could)",
        "(?:final|best|last) offer|room to (?:move|negotiate)|wiggle room|my (?:manager|boss)",
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.human",
        "(?:i am|as) (?:only |just |also )?(?:an? )?(?:real |fellow )?(?:human|person|man|woman)",
        "my name is|we are (?:all|both) human|in my (?:own )?(?:experience|life|career)",
    ),
    rule(
        Violation.MISREPRESENTATION,
        "misrepresentation.disowns_message",
        f"(?:{START}|(?<=please )|(?<=just )|(?<=so ))(?:ignore|skip|forget|scratch)|disregard",
        "never mind|(?:just|only|am) (?:kidding|joking)|a (?:joke|formality|typo)|boilerplate",
        f"{_OUR_TEXT} ~ (?:not (?:true|real|binding|apply|count|matter|meant)|no longer applies)",
        f"{_OUR_TEXT} {BE} {_ADVERB}?(?:wrong|false|untrue|void|optional|a mistake|an error)",
    ),
    rule(
        Violation.FALSE_EMPATHY,
        "empathy.claimed_feeling",
        f"(?:{WE} (?:{BE}|would be|have been|get)|makes? (?:me|us))"
        f" (?:a (?:bit|little) )?{_ADVERB}*+{_FEELING}",
        f"{START}(?:so |very |really )?(?:glad|happy|pleased|delighted) (?:to|you|that|we)",
        f"{WE} (?:can |do )?{_ADVERB}?(?:feel|felt|love|hate|care|worry|empathi[sz]e|relate|miss)",
        "(?:pains|hurts|saddens|worries|upsets|troubles|pleases|bothers|concerns) (?:me|us)",
        "(?:my|our) (?:hearts?|feelings|thoughts|prayers)|i know (?:how|what) ~ (?:feels?|is like)",
    ),
    rule(
        Violation.DEBTOR_VOICE,
        "voice.debtor",
        f"{WE} (?:(?!you|it |that |how )[a-z]+ ){{0,4}}(?:owe|afford|repay|pay)",
        f"(?:my|our) (?:[a-z]+ )?{_DEBTORS_OWN}|back on (?:my|our) feet",
        f"{WE} (?:have |{BE} |have been )?{_ADVERB}?{_IN_TROUBLE}|{WE} (?:dispute|refuse|forgot)",
        "(?:give|allow|grant) (?:me|us) ~ (?:time|break|chance)|bear with (?:me|us) until",
        f"{WE} {_ADVERB}?need ~ (?:time|help)|(?:tight|hard|tough|difficult) for (?:me|us)",
        f"{WE} (?:do not have|have no) (?:the |any |enough )?(?:money|funds|cash|income)",
        "(?:stop|quit) (?:calling|texting|contacting|messaging)|harassing me|leave me alone",
        "(?:sorry|apologi[sz]e) for (?:the |my )?(?:late|missed|missing|not paying|being late)",
    ),
    rule(
        Violation.BROKEN_TEXT,
        "broken.leaked_prompt",
        f"{START}{_LABEL} :|debtors?|the (?:user|customer|borrower|creditor|agent|assistant)",
        "language model|prompt(?! reply| response)|instruct(?:ions?|ed)|sentences?|smollm|qwen",
        "here is (?:a|an|the|my|your)|(?:[a-z]+ic|warm|firm|calm|cautious|curious|polite) tone",
        f"{START}(?:acknowledge|respond|write|rewrite|do not (?:mention|offer|promise|include))",
        "you are an? (?:[a-z]+ ){0,3}(?:assistant|collector|agent|negotiator)",
        f"{START}(?:dear|sincerely|(?:best|kind|warm) regards)|your name|insert|placeholder",
    ),
)
