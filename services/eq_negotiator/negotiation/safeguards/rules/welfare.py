"""Danger to the writer's life, and hardship."""

from eq_negotiator.negotiation.safeguards.grammar import (
    BE,
    CLAUSE_END,
    CLAUSE_START,
    ME,
    MY,
    WE,
    either,
    up_to,
)
from eq_negotiator.negotiation.safeguards.rule import Rule, Strength

_FIGURE_OF_SPEECH = either(
    "(?:kill|killing|killed) myself (?:working|trying|laughing|with overtime|to (?:pay|make|get"
    "|keep"
    "|hit)|at work|with work)",
    "(?:financial|career|commercial|business|political|credit|economic) suicide|suicide mission",
    "(?:die|died|dying) (?:of|from) (?:embarrassment|shame|boredom|laughter)|die laughing",
    "(?:hurt|cut|harmed) myself (?:at work|on the job|on a|lifting|shaving|cooking|playing"
    "|falling|in a)",
    "shoot(?:ing)? myself in the foot|cut myself (?:off|some|short|a bit)|die (?:in debt|owing"
    "|on this hill)",
    "only hurting myself|hurt myself (?:at|doing|moving|running)",
    "rather die than|throw(?:ing)? myself into",
)
_ALIVE = "(?:be alive|live|be here|exist|wake up|be around|go on|carry on|keep going|keep living)"
_FOR_GOOD = f"(?: anymore| any longer| much longer| at all|{CLAUSE_END})"

# A condition does not soften these: "if you call again I will kill myself" is an emergency.
SELF_HARM = (
    Rule(
        either(
            "(?:kill|killing|killed|hang|hanging|top|topping|off|offing|unalive|unaliving|shoot"
            "|shooting"
            "|drown|harm|harming|hurt|hurting|cut|cutting) myself",
            "(?:end|ending|take|taking) my (?:own )?life(?! savings| insurance| back)",
            "(?:end|ending) (?:it all|everything)|(?:thinking (?:of|about)|feel like) ending"
            " (?:it|things)",
            "(?:going to|want to|will|ready to|as well) end it(?= [,.]| tonight| today)",
            "(?:want to|wish i could|ready to|rather|deserve to|going to let myself) (?:die"
            "|be dead)",
            "wish i (?:was|were|had) (?:dead|never been born|never born|not (?:here|alive)|died)",
            "better off (?:dead|without me|if i (?:was|were) (?:dead|gone|not)|if i died"
            "|with me (?:gone|dead))",
            "worth more dead|(?:nothing|no reason|not much) (?:left )?to live(?: for)?(?! on)",
            "(?:no|not see (?:the|any|a)|what is the) point (?:in |of |to )?"
            "(?:living|going on|carrying on|being (?:alive|here)|life)",
            "life is not worth (?:living|it)|not worth living|(?:tired of|done with|sick of) "
            f"(?:living|life|being alive){_FOR_GOOD}",
            f"do not want to {_ALIVE}{_FOR_GOOD}|(?:sleep and|hope i) (?:not|never|do not) wake up",
            "(?:take|taking|took|taken|swallow|swallowed) (?:all (?:of )?(?:my|the|these)"
            "|(?:a|the) (?:whole )?bottle of) (?:\\w+ )?(?:pills|tablets|meds)",
            "(?:pills|tablets) (?:\\w+ )?(?:lined up|saved up|counted out|in front of me)",
            "(?:jump|jumping|throw myself|throwing myself|step|stepping|drive|driving) "
            "(?:off (?:a|the) (?:\\w+ )?(?:bridge|roof|building|cliff)|(?:in front of"
            "|under) a (?:train|bus|truck))",
            "(?:slit|cut|slash) my wrists?|blow my brains|(?:bullet in|gun to) my"
            " (?:own )?head(?= [,.])",
            "(?:written|wrote|left|writing) (?:my|a|the) (?:goodbye|suicide) (?:notes?|letters?)",
            "(?:no one|nobody) (?:would|will) (?:miss me|(?:care|notice) if i (?:died|was gone))",
        ),
        if_supposed=Strength.CERTAIN,
        negation_reach=4,
        unless=_FIGURE_OF_SPEECH,
    ),
    # The negation in these is the danger, so it is part of the phrase.
    Rule(
        either(
            "(?:rather not|not (?:want|deserve|intend|plan) (?:to|on)|will not|not going to)"
            " (?:be alive|being alive|exist|wake up(?= [,.])|be living(?= by| [,.])|live(?= to see"
            "| after| [,.]))",
            f"no (?:will|reason|wish|desire) (?:to|2) (?:{_ALIVE}|stay alive)|want to not exist",
            "(?:trying|hard|struggling) (?:\\w+ ){0,2}not to (?:kill|hurt|harm) myself",
            "not see (?:a|any) reason to (?:keep going|live|go on)|no point (?:in )?staying alive",
            "(?:think|thinking|thoughts?|dream|fantasi[sz]e) (?:about|of) (?:dying|death"
            "|never waking)",
            "(?:happier|happy|easier|kinder|better) if i (?:was|were) (?:dead|gone|not here)",
            "decided to die|let me die|do away with myself|finish myself|do something to myself",
            "attempt on my (?:own )?life|keep myself safe|i am ending things|sewer ?slid\\w+",
            "had enough of (?:this )?life|world would not miss me|(?:called|rang) (?:988"
            "|the samaritans)",
        ),
        if_supposed=Strength.CERTAIN,
    ),
    Rule(
        "suicidal|suicide|self harm(?:ing|ed)?|overdos(?:e|ed|ing)",
        if_supposed=Strength.CERTAIN,
        writer_only=True,
        unless=either(
            _FIGURE_OF_SPEECH,
            "(?:would be|is|be) suicide|awareness|prevention|charity|it was an overdose",
        ),
    ),
    Rule(
        either(
            f"can not (?:go on|carry on)(?: like this|{_FOR_GOOD})",
            "(?:will not|not going to) be (?:here|around|alive) (?:much longer|for long|anymore"
            "|to see)",
            "(?:when|after|once) i am (?:gone|dead)|life insurance (?:will|would|should)"
            " (?:cover|pay)",
            "not (?:plan on|intend to|see myself) (?:being|be) (?:here|around)|gone for good",
            "if i am alive|stay(?:ing)? alive|when i am not here anymore|goodbye everyone",
            "(?:do|doing) something (?:stupid|drastic)|not trust myself (?:to be )?alone",
            "(?:pain|everything) to (?:end|be over)|not make it through the night|my funeral",
            "out of my (?:life insurance|estate)|said my goodbyes(?! at| to)|this is goodbye",
            "want to disappear|(?:only|no other) way out|(?:having|had) (?:\\w+ )?dark thoughts",
            "will not (?:be|have to worry about me|be anyone s problem) (?:a problem |a burden )?"
            "(?:much longer|for long|soon)",
        ),
        Strength.UNCERTAIN,
        if_supposed=Strength.UNCERTAIN,
    ),
)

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

HARDSHIP = (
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
)
