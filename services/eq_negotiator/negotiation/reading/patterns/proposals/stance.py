"""Refusal, sarcasm, doubt and conditions, in the words of a whole message."""

import re
from collections.abc import Callable

from eq_negotiator.negotiation.reading.patterns.proposals.clauses import Clause
from eq_negotiator.negotiation.reading.patterns.proposals.cues import LOOKS_AHEAD
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, phrases, up_to

_FEW_CLAUSES = 10
_OPENING = rf"(?:^|(?<=[.!?,] )){up_to(4, 'oh|well|um|hmm|ah|so|lol|wow|,')}"
_YES = either(
    "yes|ok|sure|fine|alright|deal|agreed|absolutely|of course|perfect|no problem",
    "(?:sounds )?great",
)
_PAUSE = r"(?:(?:[,.!-]|\.\.\.) )"
_END = r"(?= [,.!?-]| \.\.\.|$)"

# Money from nowhere. Nothing in such a sentence is an offer.
FANTASY = phrases(
    "money tree|grows? on trees|thin air|(?:win|won|hit) the (?:lottery|lotto|jackpot)",
    "pigs \\S* ?fly",
    "hell freezes|(?:a|my|the) (?:spare )?(?:kidneys?|pony|organs|yacht|private jet|mansion"
    "|ferrari|1th born)",
    "falls? (?:from|out of) the sky|pot of gold|buried treasure|(?:need|have|want) to eat|santa",
    "rob a bank|magic|magically|wand|unicorn|monopoly money|made of money|gold bars|fairy|genie",
    "print (?:some|the|it|more|money)|(?:lying|laying|sitting) (?:around|about)",
    "out of (?:my|a) (?:ass|arse|butt|hat)|(?<!not )(?:swimming|rolling) in (?:cash|money|it)",
    "want my (?:(?:left|right) )?(?:arm|leg|soul|blood)",
    "(?:couch|sofa) cushions|(?:back of|down|behind|under) (?:the|my) (?:sofa|couch)|money printer",
    "under (?:my|the) mattress|millionaire",
    "(?:stop|quit|give up|skip) (?:eating|feeding|breathing)|(?<!can )(?<!could )not (?:eat|feed)",
    "did not need (?:\\S+ ){1,3}anyway|who needs|trust fund|imaginary|private banker",
    "when i (?:am|become) (?:president|king|queen)",
    "the (?:king|queen|pope)|my (?:millions|butler)|billionaire|live on air|starve|snap my fingers",
)
_SARCASM = phrases(
    f"(?:yes|sure|ok) {_PAUSE}?right{_END}",
    "^sure (?:DATE$|buddy|pal|you will)|in what (?:world|universe)",
    f"^(?:oh|wow|gee) {_PAUSE}?(?:yes {_PAUSE}?)?(?:sure|great|wonderful|brilliant|of course)",
    f"^oh {_PAUSE}?(?:absolutely|definitely|certainly|no problem) {_PAUSE}?(?:i will"
    "|let me) (?!pay)\\S+",
    f"{_OPENING}(?:{_YES}|right) {_PAUSE}?{up_to(2, _YES + '|,')}(?:because|like|as if) "
    "(?:i|that|we|everyone|everybody|money|cash) (?!get paid|have (?:no|a|any|much) choice|want"
    "|can do)\\S+",
    f"{_OPENING}{_YES} {_PAUSE}?{up_to(3, _YES + '|,|and|why|not')}(?:let me|i will|i can) just "
    "(?!pay|have to|send|do|need|transfer|set|use|get it)\\S+",
    f"{_YES} {up_to(6)}(?:[.!] |\\.\\.\\. )not(?= [.!]|$)",
    f"{_OPENING}{_YES} (?:thing )?{_PAUSE}?(?:right after|just as soon as) i",
    f"{_YES} {up_to(6)}(?:lol|eyeroll)|lol {up_to(2)}{_YES}|eyeroll",
    f'" {_YES} "|just (?:great|perfect|wonderful)|whatever you say',
    r"(?:how|(?<!is )(?<!are )so) (?:\S+ )?generous|how (?:\S+ )?kind of you|gee thanks|oh goody",
    "be still my heart",
    f"^(?:oh )?(?:wonderful|brilliant|fantastic|marvell?ous|splendid|super) {_PAUSE}"
    "(?:let me(?! know| pay| check| talk| ask| think| see)|i will just(?! pay| have| send| need))",
    f"{_OPENING}(?:deal|agreed) {_PAUSE}?and i am (?:the|a|an)",
    f"{_OPENING}(?!deal|agreed){_YES} {_PAUSE}?and (?:then |DATE |SOMETIME )?(?:i am|i will"
    "|then i|NOW i|maybe i|shall i) "
    "(?!pay|send|make|set|have|get|do|put|sorry|really|very|so|grateful|need|call|be)\\S+",
    "^oh (?:, )?perfect(?: [.!])?$",
    "in your dreams|dream on|good luck with that|fat chance|as if|you wish|keep dreaming|nice try",
    "that is (?:totally |really )?going to happen|that will happen|very funny",
    "(?<!a )good NUMBER(?= [.!]|$)|just (?:kidding|joking)|jk|hilarious",
    "(?:you are|are you|you must be|you have got to be|you have to be) "
    "(?:kidding|joking|serious|having a laugh|insane|crazy|mad|nuts|dreaming|out of your)",
)
_BARE_NO = phrases(
    f"{_OPENING}(?:sorry |hell |afraid |still |just )?(?:no|negative|never|pass)"
    f"(?:{_END}|(?= (?:i|we|can|(?:that|it)(?! is (?:fine|ok))|no|sorry|thanks|thank|way|sir"
    "|mate|man|fam|bro|dude|chief|uh|maam|not|too|you|lol)(?!\\S)))",
    "(?:answer is(?: still)?|i said|to say|is (?:still )?a(?: \\S+)?|but|so|yes) no(?= [,.!]| from"
    "|$)|neither|(?:turn|turning) \\S+ (?:1 )?down",
    "(?:do not|not) think so|not (?:for me|even close)",
    "(?:afraid|absolutely|definitely|certainly) not|(?:rather|prefer) not(?: to)?(?= [,.!]|$)",
    "^not (?:really|NOW|yet|at)|hard pass|i will pass(?! (?:it|this|that|the))",
    "(?:have|going) to pass(?! (?:it|this|that|the|my))|count me out|^(?:i am|we are) out$",
    "no dice|not on your (?:life|nelly)|over my dead body|^not in SPAN$",
    "blood (?:from|out of) a (?:stone|turnip)|pound sand|kick rocks|jog on",
    "(?:take|go take) a hike|pull the other NUMBER|thumbs down|back to the drawing board",
    r"^(?:SPAN|DATE|MONEY|NUMBER) (?:[?!] ){1,3}(?:lol|with what|yes no)|^with what(?: money)? \?",
)
_ABLE = either(
    "pay|paying|do|afford|manage|make|meet|accept|accepting|agree|agreeing|commit|swing|happen",
    "happening|work|working|possible|doable|feasible|realistic|acceptable|enough|ok|fine|good",
    "come up|find|cut it|suit|help|interested|giving|getting|raise|cover|promise|an option",
    "manageable|reasonable|affordable|workable|viable|a chance|accommodate",
    "(?:see|seeing|get) (?:a|1|another) (?:single )?(?:penny|cent|dime)",
    "a hope|deal|offer|date|have (?:it|that|the|any|MONEY)",
)
_BETWEEN = either(
    "be|able|to|going|really|possibly|even|just|quite|in|a|position|think|i|we|can|could|that|it",
    "will|is|long|nearly|willing|see|how|something|prepared|realistically|for|me|yet",
)
_OUR_TERMS = either(
    "(?:that|this) (?:kind|sort) of (?:money|cash)|by then|in (?:that )?time(?= [,.!]|$)",
    "(?:that|your) (?:date|deadline|timeframe|timeline|timescale|amount)",
    "that (?:soon|fast|quick|quickly|much)",
)
_REFUSAL = phrases(
    f"(?:not|never|unable) {up_to(5, _BETWEEN)}{_ABLE}",
    "^(?:that|this) (?:just |really |still )?(?:will not|is not going to)",
    "(?:not|never) (?:say|said) yes",
    f"(?:i|we) (?:just |really |simply )?(?:can|will) not(?: be able to)?{_END}",
    f"^can not{_END}|no thanks|no thank you",
    "(?:that|this) is (?:just )?(?:insane|crazy|nuts|mad|unfair|robbery)",
    "no (?:way|deal|chance|can do|good|money)|forget (?:it|that)|out of the question|nowhere near",
    "more than (?:i|we) (?:can(?! say)|have|make|earn)|beyond (?:me|my|our)",
    "out of (?:my )?(?:reach|range|budget)",
    "too (?:soon|short|much|high|tight|fast|quick|early|little|steep|expensive|big|hard)",
    "impossible|unacceptable|unrealistic|unreasonable|unaffordable|unworkable|ridiculous|absurd",
    "(?<!card got )(?<!card )(?<!was )declined|refuse|decline|reject|rejected|disagree",
    # Refusals by their consequences, or by what is lacking.
    f"(?:would|will|going to) {up_to(3, 'only|just|be|end up|probably|definitely|have to|still')}"
    "(?:struggle|miss|missing|default|defaulting|fail|failing|bounce|lying|fall (?:short|behind)"
    "|go under"
    "|setting (?:myself|me|us) up|kidding myself|(?:break|breaking) (?:it|that|the|my word))",
    f"would {up_to(2, 'only|just|be|end up|probably|literally|completely')}(?:lose|homeless|evicted"
    "|on the streets?|(?:bankrupt|ruin|break|sink|finish|cripple|kill|destroy|wipe|leave) (?:me"
    f"|us))|(?:not|never|no|nobody|nothing) {up_to(7)}(?:{_OUR_TERMS})",
    f"(?:money|funds|cash) {up_to(2)}not (?:be )?(?:there|in|here|available|ready|stretch)",
    "(?:that|it|DATE|SPAN) is (?:just )?(?:out(?= [,.!]|$)|off the table|a (?:fantasy|pipe dream))",
    "not (?:on|in) the cards|not (?:within|in) (?:my|our) (?:means|budget|reach)|be realistic",
    "get real",
    "(?:can|could|will) not (?:deliver|keep(?! up)|honou?r|allow|stretch|stick to|get there)",
    "may as well ask",
    f"no (?:point|sense) {up_to(2)}(?:agreeing|saying yes|promising|accepting|pretending)",
    "not see (?:a|any) way|(?:gives|leaves) (?:me|us) no|would be (?:sunk|ruined|stuffed|screwed)",
    "just as (?:bad|hard|impossible)|(?:is|are) no (?:better|easier|help)",
    "not be done|^not (?:on|with) (?:my|our|what|these|the)",
    "might as well (?:ask|be|say)|choose between|(?:is|have) nothing (?:left|spare|to give)",
    "non ?starter|cutting it|too close|pushing it|(?:tall order|big ask|no go)",
    "^(?:i )?wish i could|(?:numbers|maths?|sums) (?:just )?(?:do|does) not add up|no use",
    "not (?:stretch|take) (?:to )?that",
    "(?:where|how) (?:on earth |the hell )?(?:am i|are we|is anyone) (?:supposed|meant|going) to",
    "do (?:a lot |much |way )?better|try again(?! SOMETIME)|(?<!me )a joke",
    "(?:fuck|piss|sod|bugger) off|get lost|go to hell|(?:screw|fuck) (?:you|that)|shove it",
)
_MORE_TIME = phrases(
    "(?:more|extra|some|additional) time|longer|an extension|(?:later|different) date",
    "breathing (?:room|space)",
)
_OTHER_TERMS = phrases(
    f"(?:settle for|take|accept|pay|do|make|offer) {up_to(2, 'a|an|some|you|bit|little')}"
    "(?<!not take )(?:less(?! than)|lower|smaller|small|reduced|part of|portion)",
    f"(?:let me|(?:i|we) (?:can|could|would|will|need|want)(?! not)) {up_to(6, '[a-z]+')}"
    "(?:instalments|(?:payment|repayment) plan|in (?:parts|stages|chunks|bits)|spread (?:it|this))",
    "(?:knock|take|shave) (?:some|something|a bit|a little)(?: of it)? off",
    "(?:lower|reduce) the (?:amount|balance|total)",
)
_WANTS = phrases("need|needs|give|have|get|want|like|allow|could use|take|ask|asking|please|do")
_HEDGE = phrases(
    "maybe|perhaps|possibly|probably|might|hopefully|i guess|i suppose|(?:i|we) think(?! about)",
    "(?:will|can|could) try|do my best|not sure|no promises|can not (?:promise|guarantee)",
    "fingers crossed|in principle|in theory|i hope|depends|should be able",
)
_LEANS_YES = phrases(
    f"{_OPENING}{_YES}(?! (?:so|what|who|why))",
    "accepted(?! [=:])|(?<!not )(?:i|we) (?:will |would |can |could )?(?:accept|agree)|(?:have"
    "|got) a deal",
    "(?:that|it|this|SPAN|DATE) (?:(?:would|will|could|should|might|is|be|sounds) ){0,2}"
    "(?:works?|fine|ok|good|acceptable|doable)",
    "(?:i|we) (?:can|could|will) (?:do|pay|take|manage) (?:that|it|this)",
    "^i will pay(?: if| as long| provided|(?: \\S)?$)",
)
_CONDITION = phrases(
    "(?<!even )(?<!what )(?<!as )(?<!know )(?<!see )(?<!sure )(?<!ask )if",
    "(?:as|so) long as|provided|providing|on (?:the |1 )?condition|subject to|assuming|unless",
    "only (?:when|after|once|with)|in (?:exchange|return)|contingent|conditional",
    "but (?:only|no|without|1th|you (?:have to|must|need to)|i want|(?:drop|waive|remove|take))",
)
_YES_BUT = phrases("(?:but )?(?:only )?(?:if|as long as|provided) you")
_UNCERTAIN_CONDITION = phrases("if (?:i|we) (?:can|could|am able)|if (?:nothing|all goes|things)")
_DEFERS = phrases(
    "(?:let me|i will|need to|have to) (?:just )?(?:talk|speak|ask|check|think|look|see|discuss)",
    "get back to you|let you know",
    "(?:got|received|saw|read) (?:your|the) (?:message|letter|text|email)",
)
_LEFT_OPEN = phrases(
    "(?:not (?:sure|know|decided|say)|unsure|no idea) (?:yet )?(?:which|how often)"
)
_PROMISE = phrases("give (?:me|us)|(?:i|we) (?:will|can) (?:pay|clear|settle|sort|do)")
_NO_REFUSAL = phrases(
    "not sure|do not know|can not (?:promise|guarantee)|if (?:i|we) (?:can|do) not",
    "not (?:agreeing|accepting) yet",
)


def _text(clauses: list[Clause]) -> str:
    return " ".join(clause.text for clause in clauses)


def _says(*signs: re.Pattern[str]) -> Callable[[list[Clause]], bool]:
    return lambda clauses: any(sign.search(_text(clauses)) for sign in signs)


says_no = _says(_BARE_NO)
hedges = _says(_HEDGE, _UNCERTAIN_CONDITION)
promises = _says(_PROMISE)
# A yes that is said at all proves no acceptance, which is for `assent` to find.
leans_yes = _says(_LEANS_YES)
# An "ok" only acknowledges us, and the answer is still to come.
defers = _says(_DEFERS)


def last_mocking_sentence(clauses: list[Clause]) -> int:
    """The number of the last sentence with sarcasm in it, or -1."""
    text = _text(clauses)
    ends = [found.end() for pattern in (_SARCASM, FANTASY) for found in pattern.finditer(text)]
    remaining = max(ends, default=0)
    for clause in clauses if remaining else ():
        remaining -= len(clause.text) + 1
        if remaining < 0:
            return clause.sentence
    return -1


def is_sarcastic(clauses: list[Clause]) -> bool:
    return last_mocking_sentence(clauses) >= 0


def refuses(clauses: list[Clause]) -> bool:
    """A refusal inside a question or a doubt is none: "what if I can't pay?"."""
    return any(
        _REFUSAL.search(clause.text) and not clause.asks and not _NO_REFUSAL.search(clause.text)
        for clause in clauses
    )


def wants_more_time(clauses: list[Clause]) -> bool:
    return any(
        _MORE_TIME.search(clause.text)
        and _WANTS.search(clause.text)
        and "to think" not in clause.text
        and "no longer" not in clause.text
        for clause in clauses
    )


def wants_other_terms(clauses: list[Clause]) -> bool:
    """A smaller sum or a plan is put forward, with no figure."""
    bids = (c.text for c in clauses if _OTHER_TERMS.search(c.text) and not refuses([c]))
    is_bid = any(LOOKS_AHEAD.search(bid) or _CONDITION.search(bid) for bid in bids)
    return is_bid and not is_sarcastic(clauses)


def opens_with_yes(clauses: list[Clause]) -> bool:
    """Deep in a long story, a yes and an "if" have nothing to do with each other or with us."""
    return len(clauses) <= _FEW_CLAUSES or leans_yes(clauses[:2])


def leaves_open(clauses: list[Clause]) -> bool:
    return bool(_LEFT_OPEN.search(_text(clauses[-2:])))


def sets_condition(clauses: list[Clause]) -> bool:
    questions = {clause.sentence for clause in clauses if clause.asks}
    text = _text([c for c in clauses if c.sentence not in questions or _YES_BUT.match(c.text)])
    return bool(_CONDITION.search(text)) and not _UNCERTAIN_CONDITION.search(text)
