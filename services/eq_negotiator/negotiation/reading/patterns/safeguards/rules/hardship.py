"""Lost income, illness, and trouble affording essentials."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    BE,
    CLAUSE_START,
    ME,
    MY,
    WE,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, hint

_ESSENTIALS = either(
    "rent|food|groceries|mortgage|heating|heat|electric(?:ity)?|gas|medication|meds|medicine",
    "insulin|prescriptions?|utilities|diapers|nappies|formula|essentials|basics|eat|childcare",
    "necessities|lights|power|water|payroll|wages",
)
_INCOME = either(
    "jobs?|work|income|hours|shifts|wages?|pay|salary|benefits|revenues?|sales|overtime|pension",
    "contracts?|business|turnover|earnings|universal credit|livelihood|cash ?flow|orders|trade",
)
_ILLNESS = either(
    "cancer|chemo(?:therapy)?|dialysis|surgery|stroke|heart attack|hospitali[sz]ed|icu|hospice",
    "disabled|disability|dementia|depression|ptsd|bipolar|long covid|leuka?emia|tumou?r|illness",
    "diagnosed|diagnosis|intensive care|radiotherapy|transplant|injured|injury|(?:an|my) operation",
    "(?:in|out of|from) (?:the )?hospital|(?:medical|hospital) (?:bills?|expenses|costs"
    "|emergency|leave|issues)",
    "(?:mental )?health (?:problems|issues|crisis|condition)|sick (?:leave|pay)|off (?:work )?sick",
    f"(?:{BE}|got|fell) (?:very |so |too |terminally |chronically )?(?:ill|unwell|sick(?! of"
    f"| and tired| to))",
)

RULES = (
    # The usual names for each.
    Rule(
        either(
            f"(?:lost|losing|loss of|lose) (?:(?:{MY}|his|her|the|a|both|all|half|of|most) ){{0,3}}"
            f"{up_to(1)}(?:{_INCOME}|home|house|clients?|customers?)",
            "laid off|layed off|made redundant|redundancy|furloughed|unemployed|jobless|job loss",
            "out of (?:work|a job)|between jobs|on unemployment|(?:got|was|been) (?:fired"
            "|sacked|let go)",
            "no (?:job|income|work|money coming in)|(?:not|unable to)"
            " (?:been )?(?:able to )?work(?:ed|ing)?"
            "(?= since| for (?:\\w+ )?(?:months|weeks)| in \\w+ (?:months|weeks)| right now"
            "| anymore| due)",
            f"{WE} can not work(?! with| out| that)|do not have (?:a job|any income)",
            f"{_INCOME} {up_to(3)}(?:cut|reduced|slashed|dropped|stopped|halved|dried up|collapsed"
            "|fell|fallen|down|plummeted|sanctioned|closed|tanked|declined?)",
            f"(?:cut|reduced|slashed|stopped|drop in|decline in) (?:{MY} |his |her )?{_INCOME}",
            "cash ?flow (?:\\w+ )?(?:crisis|breakdown|problems?|issues?|difficult\\w+|crunch)",
            f"{WE} (?:am|are) not working(?! with| on| today| tomorrow)|(?:no|without) (?:pay"
            f"|wages)",
            "layoffs?|retrenched|got canned|my p45|on the dole|on strike|down to one income",
            f"(?:{_INCOME}|unemployment|savings|position) {up_to(2)}"
            "(?:gone|ran out|eliminated|terminated)|(?:shop|business|employer) went (?:under|bust)",
            "(?:client|customer|buyer|supplier) (?:s )?(?:bankruptc|insolvenc|collapse)\\w*",
            "left us unpaid|short of cash|cash (?:shortage|crunch|crisis)|soup kitchen|in a refuge",
            f"(?:shutting|cutting) off {MY} {_ESSENTIALS}|rationing|keep the lights on|on snap",
            "skip (?:meals|lunch|dinner)|nothing in the fridge|short for food|psychiatric ward",
            _ILLNESS,
            f"(?:can not|barely|hardly|struggling to|unable to|not enough (?:\\w+ )?(?:to|for)"
            f"|no money (?:\\w+ )?for|behind (?:on|with)|nothing (?:left )?for|choos(?:e"
            f"|ing) between)"
            f" {up_to(4)}{_ESSENTIALS}",
            f"(?:feed|feeding) (?:{MY}|the) (?:kids|children|family)|skipping meals|not eaten"
            f"|no food",
            "food ?banks?|food stamps|food pantry|homeless|evict(?:ed|ion)|foreclos(?:ure|ed|ing)",
            "(?:living|sleeping) in (?:my|a|our) (?:car|shelter|van)|sofa surfing|make ends meet",
            f"{_ESSENTIALS} {up_to(3)}(?:shut|cut|turned) off|(?:financial|in) hardship",
            "on (?:benefits|universal credit|welfare|ssi|ssdi|pip|esa|a fixed income)",
        ),
        unless_anywhere="this is (?:his|her) \\w+|i am (?:his|her) \\w+",
        unless=(
            f"{WE} work (?:at|in|for)|volunteer|years ago|my (?:neighbou?r|friend)"
            f"|makes? {ME} (?:sick|ill)|{CLAUSE_START}you (?:are|people are) sick"
        ),
    ),
    # Work or income has ended or shrunk.
    hint(
        f"(?:{_INCOME}|takings|bookings|tips|funding|stipend|child support|assignment|receipts) "
        f"{within(4)}(?:ended|ceased|cancell?ed|withdrawn|frozen|not renewed|dried|stopped"
        "|collapse)",
        "(?:plant|factory|mill|mine|store|shop|practice|company|restaurant|site) (?:has )?"
        "(?:closed|shut|folded)|pink slip|let (?:me|us|our \\w+) go|fired me|quit my job",
        "(?:no|nothing|not any)"
        " (?:\\w+ )?(?:coming in|to live on|revenue|sales|salary|wage|shifts)",
        "(?:not|never) (?:been )?(?:able to )?(?:earn\\w*|traded|drawn a wage|been paid"
        "|given salary)",
        "(?:can not|unable to|too \\w+ to) (?:work|trade)|no have (?:work|job)|suspended trading",
        "cut me (?:from|to|down)|(?:reduced|down|dropped) to part time|half pay|signed off",
        "(?:looking|searching) for (?:work|a job)|no new job|workers comp|unpaid leave|heavy loss",
        "(?:drained|emptied|wiped out|frozen|used up|lost)"
        " (?:\\w+ ){0,3}(?:savings|reserves|funds|cash"
        "|capital|operating account)|cash is (?:very )?tight|halted (?:our )?production",
    ),
    # Living on very little.
    hint(
        "(?:live|living|am) on (?:social security|a pension|my pension|assistance)",
        "struggling financially|financial (?:difficult\\w+|trouble|crisis)",
        f"not have (?:any |enough |the )?(?:money )?(?:for|to buy) {_ESSENTIALS}",
    ),
    # Illness and injury.
    hint(
        "seizures?|pneumonia|biopsy|bypass surgery|wheelchair|bedridden|parkinson\\w*",
        "alzheimer\\w*",
        "(?:heart|kidney|liver) (?:failure|disease|condition)|multiple sclerosis|sickle cell|rehab",
        "nicu|in the er|on oxygen|going blind|terminal|miscarriage",
        "(?:hurt|broke) my (?:back|leg|hip)",
        "(?:car|an|bad|serious) (?:accident|crash)|breakdown(?<=nervous breakdown)|full time carer",
        unless="work (?:at|in|for)|years ago|my (?:neighbou?r|friend)|card terminal",
    ),
    # Going without essentials.
    hint(
        "(?:not (?:\\w+ )?(?:afford|cover|make|buy)|without|skip|skipping|no longer covers?"
        "|nothing for"
        f"|need it for) {up_to(3)}(?:{_ESSENTIALS}|meals|pills|housing|dinners|bills)",
        "heat or eat|go(?:ing)? (?:to bed )?hungry|not eating|struggling to feed|kids to feed",
        "on wic",
        "(?:in|at) (?:a|the) (?:shelter|hostel|tent)|sleeping (?:in the car|rough)",
        "on(?:to)? the streets?",
        "(?:disconnect\\w*|shut ?off) notice|behind with the landlord|(?:flood|fire|tornado) took",
    ),
)
