"""Cuts a message into words that each have one spelling, and remembers where each was typed."""

import re
import unicodedata
from typing import NamedTuple

from eq_negotiator.domain.number_words import NUMBER_WORDS, TENS, UNDER_TWENTY
from eq_negotiator.domain.paydays import WEEKDAYS

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}

# The plain spelling, then the other ways to type it.
_VARIANTS = """tuesday tues tus teus | wednesday weds wendsday wensday wendesday wensdays
    | thursday thur thurs thrus thirsday | february febuary feburary | march mrach | april apirl
    | september sept | today 2day tday tdy todya toady tonight tonite 2nite 2night
    | tomorrow tmrw tmr tmw tmrrw tomo tmoro tomoz tomoro tomorro tommorow 2moro 2morrow 2mrw 2moz
    | now rn asap immediately upfront forthwith | next nxt nex | christmas xmas | labor labour
    | day dy | days dys dyas dais daze | week wk wek weeek weak | weeks wks weks weeeks weaks wekks
    | month mo mth mnth mnt mont moth monht | months mos mths mnths mnts monts moths
    | year yr | years yrs | hours hrs hr hour | fortnight fortnite | weekend wknd | the teh | a an
    | business working work biz | start beginning begining | middle mid | last final | and &
    | forty fourty | ninety ninty | eight eigth | twelfth twelth | ninth nineth | fourth forth
    | thousand grand k | hundred hundo hundy hunderd | half ½ hlf | quarter ¼ | three_quarters ¾
    | percent % pct | dollar $ | dollars bucks buck dlls | pound £ | pounds quid | euro € euros
    | yen ¥ | rupee ₹ rupees rs | peso pesos ₱ | cents cent ¢ pence | usd us$ | cad c$ ca$ | aud au$
    | ten_pounds tenner | five_pounds fiver | end_of_month eom | end_of_week eow | end_of_year eoy
    | end_of_day eod | a_week aweek | a_month amonth | next_week nextweek | next_month nextmonth
    | couple coupla | right_away straightaway | tomorrow morra | - – — −"""
_PLAIN = {name[:3]: name for name in (*WEEKDAYS, *MONTHS)}
_PLAIN |= {f"{name}s": name for name in WEEKDAYS}
_PLAIN |= {
    tens + unit: f"{tens} {unit}" for tens in TENS for unit in (*UNDER_TWENTY[1:10], *ORDINALS)
}
_PLAIN |= {
    typed: plain.replace("_", " ")
    for plain, *variants in map(str.split, _VARIANTS.split("|"))
    for typed in variants
}
# These letters are units only when they touch a number, as in "30d".
_AFTER_DIGIT = {"d": "days", "w": "weeks", "m": "months", "p": "cents", "c": "cents"}

_TOKEN = re.compile(
    r"""2(?:day|moro|morrow|moz|mrw|nite|night)\b(?!\ late) | \bb4\b | \b(?:us|ca?|au)\$
    | (?P<date>(?:\d{4}|\d\d?)(?P<mark>[/.-])\d\d?(?P=mark)(?:\d{4}|\d\d?))(?!\d)
    | (?P<nth>\d\d?)(?:st|nd|rd|\ ?th)(?:s|(?=of))?(?![a-z])
    | (?P<grouped>\d{1,3}(?:(?:,\d\d){0,2}(?:,\d{3}){1,4}(?:\.\d\d?)?|(?:\ 000){1,2}))(?!\d)
    | (?P<dotted>\d{1,3}(?:(?:\.\d{3}){1,4},\d\d|(?:\.\d{3}){2,4}))(?!\d)
    | \d+(?:\.\d{1,3}(?!\d)|,\d\d(?![\d,a-z]))? | [^\W\d_½¼¾]+(?:['’]s\b)? | \S | \n""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINING_MARK = re.compile(r"(?<=[a-z])-\w|(?<=\d)-[a-z]|(?<=[a-z]{3})\. ?\d", re.IGNORECASE)
_PER_PERIOD = re.compile(r"[/. ]?[wm](?:k|eek|o|th|onth)?\b", re.IGNORECASE)
_LONGEST_WORD = 20


class Word(NamedTuple):
    text: str
    start: int
    end: int


def _slips(word: str) -> list[str]:
    """Two words that share one of these differ by about one slip of the finger."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]


_KNOWN = {*WEEKDAYS, *MONTHS, *NUMBER_WORDS, *ORDINALS, "month", "fortnights", "dollar", "thirds"}
_OFTEN_MISSPELT = (*WEEKDAYS, *MONTHS, *NUMBER_WORDS, "tomorrow", "fortnight", "months", "dollars")
_MEANT = {
    slip: word
    for word in (*_OFTEN_MISSPELT, "hundred", "thousand", "percent", "christmas", "business")
    if len(word) > 5
    for slip in _slips(word)
}


def _respell(typed: str) -> str:
    if typed in _PLAIN or typed in _KNOWN or not 5 <= len(typed) <= _LONGEST_WORD:
        return _PLAIN.get(typed, typed)
    stem = typed[:-1] if typed.endswith("ys") else typed
    return next((_MEANT[slip] for slip in _slips(stem) if slip in _MEANT), typed)


def _plain(token: re.Match[str], previous: str) -> str:
    text, (start, end) = token.string, token.span()
    typed = token[0].lower().replace("’", "").replace("'", "") or "'"
    if token["nth"]:
        return f"{int(token['nth'])}th"
    if token["date"]:
        return typed.replace(token["mark"], "/")
    if token["grouped"]:
        return re.sub("[, ]", "", typed)
    if typed[0].isdecimal():
        return _PLAIN.get(typed) or typed.replace("." * bool(token["dotted"]), "").replace(",", ".")
    if _JOINING_MARK.match(text, start) and (typed == "-" or previous in MONTHS):
        return ""
    touches_number = text[start - 1 : start].isdecimal()
    if touches_number and typed in _AFTER_DIGIT and not _PER_PERIOD.match(text, end):
        return _AFTER_DIGIT[typed]
    if unicodedata.category(typed[-1]) == "Sc":
        # A sign belongs to the number that follows it in "3 $800", but not in "50$ 3 times".
        leads = text[end : end + (1 if touches_number else 2)].lstrip()[:1].isdecimal()
        return "¤" * leads + _PLAIN.get(typed, "foreign")
    return "." if typed == "\n" else _respell(typed)


def plain_words(text: str) -> list[Word]:
    """Ordinals in digits come out as "1th" and "2th", which spares every pattern three endings."""
    words: list[Word] = []
    for token in _TOKEN.finditer(text):
        plain = _plain(token, words[-1].text if words else "")
        words += (Word(part, *token.span()) for part in plain.split())
    return words
