"""Named parts for speaking of the debtor as someone else, living or dead."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    OTHER_PARTY,
    RELATIVE,
    either,
)

_COMMON_WORD = either(
    OTHER_PARTY,
    "an?|the|my|our|your|his|her|their|this|that|it|i|we|you|they|he|she|me|who|what|which|one",
    "and|but|so|to|of|in|on|at|for|with|about|when|where|how|why|if|any|some|all|no|not|is|has|was",
    "someone|anyone|everyone|nobody|people|something|anything|everything|nothing|much|yet|have",
    "dog|cat|pet|horse|phone|battery|car|van|truck|engine|laptop|computer|boiler|fridge|furnace",
    "town|shop|business|trade|work|sales|deal|market|signal|internet|wifi|line|link|money"
    "|payment|account",
    r"\w+ing|\w+ly|\d\w*|here|there|sorry|nearly|almost|chivalry|deadline|date|time|card",
)
# Case is no guide in a text message, so a name is whatever is not a common word.
NAME_WORD = rf"(?!{_COMMON_WORD}\b)[a-z]{{2,20}}"
NAME = f"(?:(?:mr|mrs|ms|miss|dr) )?{NAME_WORD}(?: {NAME_WORD})?"
_DESCRIPTION = either(
    r"\w+(?:ed|ble|ful|ous|ive|less|ish|ic|ary|ent|ate|tion|ment|ness|day|al)|un\w+",
    r"\w+(?:self|way)",
    "sure|ok|okay|fine|good|great|bad|fair|right|true|real|nice|cool|happy|ready|able|free|easy",
    "hard|busy|broke|skint|poor|rich|late|early|done|sick|ill|well|home|back|out|up|off|over|away",
    "enough|much|more|less|now|then|again|anymore|yet|ever|never|so|too|very|quite|mine|yours|ours",
    "stupid|dumb|crazy|mad|angry|upset|funny|fun|keen|short|clear|correct|wrong|safe|sorry|new|old",
    "paid|due|cash|rent|food|help|spam|scam|fraud|news|joke|luck|hope|worries|problems?|issues?",
    "rush|hurry|thanks|chance|choice|idea|point|comment|certain|aware|alone|high|low|cheap|worth",
    "legit|human|bot|mean|rude|made|gone|sent|lazy|afraid|tonight|tomorrow|soon|long|bad|them|us",
    "bankrupt|stress|pressure|idea|amount|balance|figure|total|sum|end|thing|attitude|impression",
    "man|dude|mate|bro|super|bank|him|these|those|either|both|first|last|next|this|best|better",
    "worse|big|small|nonsense|rubbish",
)
# Stricter than NAME, for frames such as "I am not ..." that usually hold a description.
_LIKELY_WORD = rf"(?!{_DESCRIPTION}\b){NAME_WORD}"
LIKELY_NAME = f"(?:(?:mr|mrs|ms|miss|dr) )?{_LIKELY_WORD}(?: {_LIKELY_WORD})?(?! bank)"
TRYING_TO_REACH = (
    "you (?:are |re |have been |keep )?(?:looking for|trying to (?:reach|contact|find)|after|want"
    "|texting|messaging|contacting|writing to|calling|asking for|chasing|need|seek)"
)
THE_DEBTOR = either(
    "(?:the|your|this) (?:account ?holder|card ?holder|debtor|borrower|addressee|customer)",
    f"(?:the |this |that )?(?:person|man|woman|lady|gentleman|guy) {TRYING_TO_REACH}",
    "(?:the )?(?:owner|holder) of this (?:phone|number|account)|this person",
)
DIED = either(
    "died|passed away|passed on(?= [,.]| last| in)|deceased|no longer (?:alive|living)",
    "(?:is|s) dead(?! (?:set|tired|serious|broke|wrong|right|against|to me))",
    "passed(?= [,.]| last| in | before| a few| \\w+day| on \\w+day| \\w+ (?:days|weeks|months"
    "|years) ago)|was killed",
    "lost (?:his|her) (?:life|battle|fight)|took (?:his|her) own life|was buried",
    "no longer with us|been dead|not alive|departed this life|left this world",
)
GONE = (
    "(?:is gone|did not make it|succumbed|expired|crossed over|slipped away|in heaven|at rest"
    "|is no more)"
)
A_DEATH = f"{DIED}|executor|executrix|estate|late {RELATIVE}|widow|death|funeral|{GONE}"
