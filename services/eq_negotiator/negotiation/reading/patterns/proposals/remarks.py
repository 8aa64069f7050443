"""Judges a clause in the writer's own words that stands beside a yes.

To take a yes back, a clause must name a reservation, deny something that matters, give an order,
set a time or speak of what is to come. A statement that does none of these is a mere remark,
though news or an unknown subject may still undo a yes that came before it.
"""

import re
from enum import Enum, auto

from eq_negotiator.negotiation.reading.patterns.proposals.feelings import (
    FEELING,
    FORESEEN,
    GLAD,
    LIFE,
)
from eq_negotiator.negotiation.reading.patterns.proposals.idioms import IDIOM
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import (
    any_word,
    phrases,
    up_to,
    vocabulary,
)
from eq_negotiator.negotiation.reading.patterns.proposals.reservations import (
    DENIAL,
    PRESENT_RESERVATION,
    RESERVATION,
)


class Remark(Enum):
    GLAD = auto()  # "what a relief"
    FEELING = auto()  # "this has had me so worried"
    CIRCUMSTANCE = auto()  # "I have been out of work"
    NEWS = auto()  # "my car just died"
    OTHER = auto()  # "the tide has turned", whose subject is unknown


_PLAIN_WORDS = re.compile(r"[A-Za-z0-9 ]+")
_LEAD_IN = re.compile(
    up_to(
        4,
        any_word(
            """and but so because which though honestly god omg wow just still also well man anyway
            NOW what such a an 1 very really pretty bit little lot absolute absolutely truly
            genuinely seriously utterly much many big huge massive real complete finally good nice
            feeling quite"""
        ),
    )
)
_SUBJECT = phrases(
    any_word("i we my our you your the this it these there things everything everyone someone been")
)
_ORDER = phrases(
    any_word(
        """give make take send leave get let put add drop knock cut keep set close show do go come
        bring throw treat help be have find fix sort move push count use note update"""
    )
)
_NEGATION = phrases(any_word("not no never nothing nobody none neither nor nowhere hardly barely"))
_PAST = phrases(
    any_word(
        "was were had been did lost got went came took fell left made kept cut hit let saw ago"
    ),
    "since|felt|thought|(?<!am )(?<!is )(?<!are )(?<!be )(?<!so )[a-z]{2,}[^e ]ed",
    "(?:has|have) (?:[a-z]+ly )?[a-z]+(?:en|wn|ght)",
)
_TO_COME = phrases(any_word("will shall would could can should must (?<!was_)going_to want"))
_WISH = phrases(
    r"would|that was (?!kind|easier|good|quick|painless)\S+",
    r"(?:happy|glad|pleased) to (?!have|get|be|put|see|finally)\S+",
)
_SOMEONE_ELSE = phrases(
    "he is|she is|i am (?:his|her|their|the|[a-z]+s) (?:[a-z]+ )?"
    + any_word("son daughter wife husband partner mother father mum mom dad widow carer child")
)
_COUNTED = phrases(
    "NUMBER (?:little |young |small )?(?:kids|children|boys|girls|jobs|star|of the|times)",
    "(?:after )?NUMBER (?:sleepless|bad|rough) nights",
)
# What was so before our offer came cannot be a reason to take the yes back.
_BACKGROUND = phrases(
    "been|since|ago|last|DATE|SPAN|SOMETIME|year|years|months|lately|NUMBER|i am a"
)
_HAS_A_SAY = phrases(
    "my (?:wife|husband|partner|mum|mom|dad|family) (?!died|left|lost|got|was)\\S+"
)
_FRESH_NEWS = phrases(
    "just (?:[a-z]+ed|cut|broke|went|came|been)|forgot|forgotten",
    f"(?:lost|cut|broke|died|fired|sacked|laid off) {up_to(3)}(?:NOW|this morning)",
)
_TIME = phrases("SPAN|DATE|SOMETIME|EARLY")
_PAST_TIME = phrases("(?:for|in|been|of|since|last) (?:over |nearly )?(?:SPAN|DATE)|SPAN ago")
# "It" may be the yes or the money, so nothing unknown may be done to it: "I spent it".
_OBJECT_POINTER = phrases(
    r"(?P<verb>\S+) (?:it|that|this)(?! (?:is|has|was|bank|company|year|whole|mess|situation))"
)
_BEFORE_POINTER = vocabulary(
    """about of over with by from through all for to in at read like how and but so because honestly
    god just think thought sort sorted sorting resolve resolving handled handling get getting got
    have put make making made let letting left open see opening writing man well anyway NOW trust
    doing though"""
)
# Everyday ways to find the money. Any other may be a taunt: "I'll sell my castle".
_KIN = "(?:my|our) (?:brother|sister|mum|mom|dad|parents|son|daughter|uncle|aunt|family)"
_FUNDS = "(?:my |our |the )?(?:savings|bonus|(?:tax )?refund)"
_MEANS = phrases(
    "(?:i|we) (?:will|can|am|are|have) (?:going to |have to |just )?(?:"
    "(?:sell|selling|sold) (?:the|my|our) (?:old )?(?:car|bike|van|truck|boat|motorbike|guitar"
    "|caravan)|(?:pick|do|work|tak)(?:e|ing)? (?:up |on )?(?:some |a few )?(?:extra |more )?"
    "(?:shifts|hours|overtime)|cut(?:ting)? back|tighten my belt"
    f"|(?:dip(?:ping)? into|use|using|(?:take|taking|move|moving) it (?:from|out of)) {_FUNDS}"
    f"|borrow(?:ing)? (?:it |the money )?(?:from|off) {_KIN})",
    f"(?:{_KIN}|{_FUNDS}) (?:is |are |will |has )(?:going to )?(?:lend|lent|help|cover)(?:ing|s)?"
    "(?: me| us)?(?: out| it| the money)?",
)


def read_remark(words: list[str], *, may_mock: bool) -> Remark | None:
    """None unless the words leave a yes standing. `may_mock` says that the yes was a gushing one,
    which a present or coming misery would turn into sarcasm.
    """
    said = " ".join(words)
    if _MEANS.fullmatch(_without_lead_in(said)):
        # "Great, I'll sell my car" is bitter.
        return None if may_mock and "sell" in said else Remark.CIRCUMSTANCE
    # An idiom counts as a word of feeling, and "2 kids" as a word of life.
    text = IDIOM.sub("emotional", _COUNTED.sub("family", said))
    is_past = bool(_PAST.search(said)) and not _TO_COME.search(text)
    is_glad = bool(GLAD.search(text)) and not _NEGATION.search(said) and words[0] != "my"
    if _could_undo(text, is_past) or (may_mock and not is_past and not is_glad):
        return None
    if _FRESH_NEWS.search(said):
        return Remark.NEWS
    if _tells_a_feeling(text):
        return Remark.GLAD if is_glad else Remark.FEELING
    if _TO_COME.search(text) or text.startswith(("but", "because")) or " " not in text:
        return None
    if _tells_a_circumstance(text, is_past):
        is_background = _BACKGROUND.search(said) or (is_past and not _HAS_A_SAY.search(said))
        return Remark.CIRCUMSTANCE if is_background else Remark.NEWS
    return Remark.OTHER if _SUBJECT.match(_without_lead_in(text)) or is_past else None


def _without_lead_in(text: str) -> str:
    return _LEAD_IN.sub("", text, count=1)


def _could_undo(text: str, is_past: bool) -> bool:
    return bool(
        not _PLAIN_WORDS.fullmatch(text)
        or any(sign.search(text) for sign in (RESERVATION, DENIAL, _WISH, _SOMEONE_ELSE))
        or (PRESENT_RESERVATION.search(text) and not is_past)
        or _ORDER.match(_without_lead_in(text))
        or _sets_a_time(text, is_past)
        or _acts_on_it(text)
    )


def _sets_a_time(text: str, is_past: bool) -> bool:
    """A time may date an event in the writer's life, but nothing that we gave or said."""
    if not _TIME.search(text):
        return False
    if {"you", "your"} & set(text.split()) or _TO_COME.search(text):
        return True
    rest = _PAST_TIME.sub("", text) if is_past else text
    is_exact = {"SPAN", "DATE"} & set(rest.split())
    return bool(is_exact) or not (is_past or LIFE.search(text))


def _acts_on_it(text: str) -> bool:
    verbs = (found["verb"] for found in _OBJECT_POINTER.finditer(text))
    return any(verb not in _BEFORE_POINTER and not FEELING.fullmatch(verb) for verb in verbs)


def _tells_a_feeling(text: str) -> bool:
    feeling = (FORESEEN if _TO_COME.search(text) else FEELING).search(text)
    rest = _without_lead_in(text)
    is_statement = any(start.match(rest) for start in (_SUBJECT, _PAST, FEELING, LIFE))
    is_exclamation = rest.count(" ") == 1 or rest.startswith("that ")
    return bool(feeling) and (is_statement or is_exclamation)


def _tells_a_circumstance(text: str, is_past: bool) -> bool:
    rest = _without_lead_in(text)
    is_statement = is_past or _SUBJECT.match(rest) or LIFE.match(rest)
    return bool(LIFE.search(text) and is_statement)
