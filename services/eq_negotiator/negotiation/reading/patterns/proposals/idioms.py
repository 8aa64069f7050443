"""Turns of phrase about feelings, whose words would otherwise pass for a reservation."""

from eq_negotiator.negotiation.reading.patterns.proposals.feelings import GRUMBLE, HURT
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, phrases, up_to

_SO = up_to(3, "so|very|really|that|this|exactly|even|too|at all|a|an|the|any|much|more|been|be")
_THIS = "(?:this|it|that|all this|any of this|the debt|this debt)"

_NEGATIVE_IN_FORM = either(
    f"(?:not|never|no|barely|hardly|nobody has|no 1 has) (?:have |want |feel |felt )?{_SO}"
    + either(HURT, GRUMBLE, "happy|pleased|thrilled|ideal|fair|decent|kind|myself|well(?! off)"),
    f"(?:not|never) {_SO}(?:judging|judge|judged|shouting|lecturing|care|caring|listen|deserve"
    "|forget (?:this|how|your)|helping my|been here|a (?:deadbeat|criminal|thief|scrounger))",
    "(?:can|could) not (?:stop (?!you)[a-z]+ing|sleep|eat|breathe|believe (?:how|i|it has)"
    "|thank you enough|be (?:happier|more [a-z]+)|take (?:any|much) more(?: of this)?|stand"
    "|bear (?:it|this)|say i am (?:thrilled|happy|pleased|impressed))",
    "(?:have|has|had) not (?:been )?(?:slept|sleeping|eaten|eating|worked|working"
    "|stopped [a-z]+ing)(?: or (?:slept|eaten|sleeping|eating))?",
    "(?:hardly|barely|not) been able to (?:sleep|eat|breathe|focus|think(?: about anything)?)",
    "(?:can not tell you|you have no idea|you do not know|you would not believe) (?:how|what)",
    f"(?:never|did not) (?:mean|meant|want|wanted|thought|think) (?:for )?(?:{_THIS}|things|i) "
    "(?:to|would) (?:get|go|come|end up|be in|happen)",
    "never (?:wanted|thought i would|expected) (?:to )?be in|(?:is|was) not like me",
    "(?:never|not) (?:been|missed|fallen|owed|had) (?:in debt|behind|a payment|a bill|anyone|money"
    "|debts?)(?: before)?",
    "(?:kids|children|family|wife|husband|partner|parents) (?:do|does) not (?:even )?know(?: how)?",
    "not told (?:anyone|my [a-z]+)|do not like (?:it|this|you|owing|being)|not going to lie",
    "(?:nobody|no 1) (?:else )?(?:has |ever )?(?:cares|listens|listened|understands|likes)",
    "do not know why i (?:left it|waited)|(?:answer|pick up) the phone",
    "not like i have (?:got )?(?:a|any|much) (?:say|choice|option)",
)
_RELIEF = either(
    "(?:did|was|were) not (?:expect|expecting|see that coming)(?: you to| that| this| it)?",
    "never (?:expected|imagined)|better than i (?:expected|hoped|thought|feared)",
    "(?:thought|think|feared|afraid|scared|worried) (?:that )?you would "
    "(?:say no|refuse|go for it|agree|take (?:my|the) [a-z]+)",
    "did not think you would(?: go for it| agree| help| listen)?|(?:best|great) news|feels? good",
    "(?:can|could) (?:actually |finally ){1,2}(?:sleep|breathe|tell)",
    "look (?:my )?[a-z]+ in the eye",
    "means? (?:a lot|so much|the world|everything|to me)|needed (?:this|that|some)",
    "(?:giving|gave|given) me (?:a chance|(?:the |some )?(?:extra |more )?time)",
    "(?:being|been|so|only) human|like a (?:human|person|number)|1th (?:time|person|good)",
    "(?:lighter|better|easier|calmer) already|(?:stop|done) (?:stressing|worrying|fighting|crying)",
    "can not wait (?:to (?:be|put|get|have)|for this to be)|(?:that|this|it) is (?:settled|done)",
    "(?:want|get|have|got) (?:this|it) (?:all )?(?:to be )?"
    "(?:finished|done|over with|gone|dealt with|settled)",
)
_DISTRESS = either(
    "(?:it|this|things|that) (?:has|have) (?:all |just )?been(?! [a-z]+(?:ed|nt|ne|id|en)\\b)",
    "(?:sick|worried|scared) to death|(?:been|is) killing me|(?:been|through|was) (?:pure )?hell",
    "my (?:[a-z]+ ){1,2}(?:died|passed(?: away)?)|too (?:tired|exhausted|old) (?:to|for)",
    "(?:nearly|almost) (?:cried|crying|in tears)|weighing (?:on me|me down)|hands are tied",
    "thinking about (?:it|this)(?= (?:all|every|EVERY|constantly|day))|of thinking about",
    "(?:hate|sick of|tired of|ashamed of) owing(?: money)?",
    "(?:being|been|got|getting) in(?:to)? debt",
    "(?:worr|stress)[a-z]+ (?:about|over) (?:the |this )?(?:money|debt)|(?:this|the) debt(?= has)",
    "money (?:worries|problems|troubles|(?:has been|was) (?:so |really )?tight)|cash flow",
    "(?:stressed|freaking|freaked|worn|burnt) out|wiped (?:me|us) out|wits end|falling apart",
    "NUMBER thing after another|what SPAN|think straight|debt collectors?|no DATE",
    "(?:for|in) (?:days|weeks|months|years|ages)|all (?:day|night|week|month|year|morning)",
)
_REGRET = either(
    "(?:sorry|apologi[sz]e|apologies) (?:again )?(?:for|about) (?:the|my) (?:delay|late|slow)"
    "(?: in)?(?: reply| replying| response| responding)?",
    "wish i had (?:called|asked|done this|replied)(?: sooner| earlier)?|only (?:NOW|just) catching",
    "(?:let|letting) (?:it|this|things) (?:get|go|slide|slip)|(?:i|we) (?:know|reali[sz]e) i",
    "regret (?:that (?:matters|things|it)|the)(?: reached this)?",
    "would be (?:so )?(?:ashamed|proud)",
    "always (?:paid|pay) my (?:bills|way|debts)|(?:a good|an honest) (?:person|man|woman)",
)
_REPROACH = either(
    "(?:will )?(?:never|not) (?:be )?(?:bank|banking|use|using|recommend|recommending|borrow"
    "|borrowing|do business|doing business)(?: with| from)? (?:you|your [a-z]+|this [a-z]+|here)",
    "(?:be )?(?:clos|switch|chang|mov|leav)(?:e|ing)? (?:banks|(?:my|this|your) (?:accounts?|bank))"
    f"(?: after(?:wards| {_THIS})?)?|business elsewhere|lost a customer",
    "hope you (?:all |people |lot )?(?:are (?:all )?(?:happy|proud|pleased|satisfied)|feel good"
    "|(?:can )?sleep|never (?:have to|go through)|(?:know|reali[sz]e|understand) (?:what|how))",
    "(?:do not know )?how (?:do )?you (?:people |lot )?(?:sleep|live with yourselves)",
    "(?:you )?should (?:all )?be ashamed|you are all the same|what a way to|more than i can say",
    "(?:filing|file|writing|write|putting in|leaving|leave) a (?:formal |family |bad )?"
    "(?:complaint|review)|(?:a|bad) reviews?|tell(?:ing)? (?:everyone|everybody|my friends)",
    "you will (?:be )?hear(?:ing)? from the (?:ombudsman|regulator|cfpb|fca)",
    "reporting (?:you|this|it) to|(?:want|would like) it (?:noted|known)(?: that)?",
    "(?:taking|take|squeezing) money (?:off|from|out of) (?:a|an|people|the)",
    "(?:do not|will not) (?:expect|get|be getting) (?:a|any) (?:DATE card|thanks)",
    "SPAN (?:as )?a (?:loyal )?customer|please (?:know|understand)|(?:i )?guess(?= (?:the|my) )",
    "(?:still|i|i still) think (?:you|your|this|it)|i (?:have to|must) say|to be honest",
)

IDIOM = phrases(_NEGATIVE_IN_FORM, _RELIEF, _DISTRESS, _REGRET, _REPROACH)
