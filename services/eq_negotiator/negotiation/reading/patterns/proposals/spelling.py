"""Reduces what people type to lower-case words and marks, each with one spelling."""

import re
import unicodedata
from difflib import get_close_matches

from wordfreq import zipf_frequency

from eq_negotiator.negotiation.reading.patterns.proposals.expansion import with_bounded_expansion
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, vocabulary

# The plain spelling, then the other ways to type it.
_VARIANTS = {
    "yes": "yep yup yeh yea yah ya ye yeah yeap yepp yess aye yas yse yez yus y ✅ ✔ ☑ 👍 👌 🆗",
    "ok": "okay k kk okey oki okie oky okk okayy oke okeydokey mkay righto okiedokie",
    "no": "nuh nae 🙅 nope nah naw noo nop nay 👎 ❌ 🚫",
    "deal": "🤝 deall",
    "thanks": "thx thanx thnx tnx thks ty tysm ta thankyou tks thnks thanku 🙏",
    "yes sir": "yessir yessur",
    "mate": "m8",
    "what do you mean by": "wdym",
    "smile": "🙂 😊 😀 😃 😁 ☺ ❤ 🎉 😌 🙌 💯 😄",
    "sigh": "😞 😔 😢 😭 😩 😠 😡 😤 ☹ 🙁 😥 ugh",
    "eyeroll": "🙄 🙃 🤡 😏 😒",
    "lol": "lmao lmfao rofl haha hahaha hahahaha hah ha 😂 🤣 😆 💀",
    "hmm": "hm hmmm 🤔 🤷 🤞",
    "alright": "alrite aight ight alrighty allright",
    "please": "pls plz plse pleas",
    "sorry": "sry soz srry",
    "you": "u yu yall",
    "your": "ur yr",
    "are": "r",
    "the": "teh da",
    "that": "dat tht taht",
    "what": "wat wot wut",
    "how": "hw",
    "about": "abt bout ~ approx approximately",
    "can": "cn",
    "could": "cud cld",
    "would": "wud wld",
    "have": "hav hv av",
    "need": "ned nead neeed nd",
    "pay": "py pya",
    "give": "giv",
    "good": "gud gd",
    "great": "gr8 brill fab",
    "paid": "payed",
    "works": "wrks werks workz",
    "work": "wrk",
    "accept": "acept accpet accep",
    "agreed": "agre aggree agred aggreed",
    "maybe": "mayb mabye mebbe kinda sorta",
    "probably": "prolly",
    "because": "cos coz cuz bc bcos becuase cause",
    "though": "tho",
    "before": "b4",
    "until": "til till untill",
    "next": "nxt",
    "and": "& n + plus",
    "now": "rn",
    "soon": "soonish",
    "10 quid": "tenner",
    "5 quid": "fiver",
    "100 dollars": "benjamin",
    "today": "2day tday tonight tonite 2nite",
    "tomorrow": "tmrw tmr tmw tmoro tomoz tomoro 2moro 2morrow 2mrw",
    "week": "wk",
    "weeks": "wks",
    "month": "mo mth mnth mnt",
    "months": "mos mths mnths mnts",
    "years": "yrs",
    "weekly": "wkly",
    "monthly": "mthly",
    "fortnight": "fortnite",
    "payment": "pmt pymt",
    "payments": "pmts pymts",
    "christmas": "xmas",
    "percent": "% pct",
    "end of month": "eom",
    "end of week": "eow",
    "end of year": "eoy",
    "end of day": "eod",
    "per month": "pcm",
    "per week": "pw",
    "give me": "gimme gimmie",
    "let me": "lemme",
    "going to": "gonna",
    "want to": "wanna",
    "have to": "gotta",
    "i do not know": "idk dunno",
    "no problem": "np",
    "can not": "cant cannot cnt can't canny",
    "will not": "wont won't shan't",
    "is not": "aint ain't",
    "do not": "dnt",
    "i am": "im",
    "let us": "lets let's",
    "?": "❓ ❔ ¿ ‽ ؟",
}
_PLAIN = {typed: plain for plain, variants in _VARIANTS.items() for typed in variants.split()}
_ENDINGS = {"n't": "not", "'ll": "will", "'d": "would", "'ve": "have", "'re": "are", "'m": "am"}
_TAKES_IS = vocabulary("it that what where there here how who he she when rent days")
_BEFORE_ADJECTIVE = vocabulary("am is are was been very fell too seriously terminally my your an")
_DOUBLE_LETTERED = vocabulary("good cool agree agreed week weeks need too will sorry xx")

# The words of terms, to which a misspelling is put right.
_UNITS = vocabulary("day days week weeks month months year years fortnight")
_TERM_WORDS = _UNITS | vocabulary(
    """january february march april june july august september october november december monday
    tuesday wednesday thursday friday saturday sunday today tomorrow christmas weekly monthly
    fortnightly every three four five seven eight eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand first couple dollars pounds grand percent balance remainder payment payments starting
    accepted settle afford manage another business acceptable definitely absolutely appreciate
    understanding"""
)
# On the Zipf scale, where 3 is once in a million words. A commoner word is meant as typed, though
# after a number even "moths" is a slip.
_RARE = 2.75
_RARE_AFTER_NUMBER = 3.6
_LEAST_LIKENESS = 0.75
_INFLECTED = re.compile(r"(?:day|hundred|thousand|payment|fortnight)s$|(?:[fxreng]ths?|able)$")

_MARKS = str.maketrans(
    dict.fromkeys("’‘`´ʼ", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("–—−‐", "-")
)
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
# Each of these would expand to as many as eighteen characters.
_WORD_LIGATURES = re.compile("[\ufdf0-\ufdfd\u3200-\u33ff]")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_LINK = re.compile(r"https?://|www\.|\w@\w")
_LABEL = either(
    "(?:ending(?: in)?|number|ref|reference|(?:customer|account|member|client) id)(?: is)?",
    "(?:invoice|inv|po|case(?= no)|ticket|policy|acct|acc|account)(?: no)?",
)
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<![\d$£€])\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|\b555-\d{4}\b", " reference "),
        (r"\b0\d{2,4} \d{3,6}(?: \d{3,4})?\b|#\s?\d+", " reference "),
        (r"\b\d{1,2}(?::\d\d)? ?(?:a\.m\.|p\.m\.|am\b|pm\b)|\b\d{1,2}:\d\d\b", " oclock "),
        (r"(?<=\d) (?=000\b)", ""),
        (r"(?<=[$£€]\d) (?=\d{3}\b)|(?<=[$£€]\d\d) (?=\d{3}\b)", ""),
        (r"(?<=\d) ?(?:p/m|pm)\b", " per month"),
        (r"(?<=\d) ?p/w\b", " per week"),
        (r"(?<=\d)(?=1⁄2)", " "),
        (r"⁄", "/"),
        (r"\b(?:that|you (?:said|offered)|your (?:offer|\d\d)|the same) ?(?:\+|plus\b)", "add "),
        (r"\b(half|one|two|three|four|five|six|seven|eight|nine|ten|\w{3,5}teen) k\b", r"\1 grand"),
        (r"\b(payment|instalment) (?:one|1)\b(?! (?:week|month))", r"first \1"),
        (r"\bkick(?:s|ing)? off\b", "starting"),
        (r"\band were (?=square|even|good|done|quits)", "and we are "),
        (r"\bhalf a dozen\b", "6"),
        (rf"\b{_LABEL}[.:]? ?(?:[a-z]{{1,4}}-?)?\d[\d-]{{2,20}}\d\b", "reference"),
        (rf"\b{_LABEL}[.:]? ?\[(?:account|card|id) number\]", "reference"),
        (r"\b(last|other|remaining) grand\b", r"\1 1 grand"),
        (r"\bw/(?= )", "with"),
        (r"\ba(week|month)\b", r"a \1"),
        (r"\binstallment", "instalment"),
        (r"(?<=[a-z]{3})(?<!let)'s(?= [$£€]?\d)", " is"),
        (r"(?<![\d.,])(\d\d?)\.(\d\d?)\.((?:20)?\d\d)(?!\d)", r"\1/\2/\3"),
        (r"(?<!\S)(\d\d) ?(?:\+|plus) ?(?=(?:\d\d?|a) (?:day|week|month))", r"\1 days and "),
        (r"\b(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.(?= ?\d)", r"\1 "),
        (r"\b(approx|mr|mrs|ms)\.", r"\1 "),
        (r"\bo\.k\b\.?", "ok"),
        (r"(?<!\S)[:;]-?\)", " smile "),
        (r"(?<!\S):'?-?\(", " sigh "),
        (r"(?<!\S)/s\b", " eyeroll "),
        (r"(?<=[a-z])-(?=[a-z])|(?<=\d)-(?=[a-z])|(?<=[a-z])-(?=\d)", " "),
        (r"\b(?:(?:god)?damn(?:ed)?|bloody|f\*{0,3}u?c?king|freaking|effing) (?!it\b)(?=\w)", ""),
        (r"(?<!what )(?<!the )(?<!that )(?<!this )\b(?:kind|sort) of\b(?! (?:you|u)\b)", "maybe"),
        (r"(?:'s|(?<=\bit)s) (been|taken|dragged|gone on|come to)\b", r" has \1"),
        (r"\b(?:one|1) (?:off\b(?! (?:the|my))|time(?= (?:payment|settlement)))", "lump sum"),
        (r"(?:(?<=\d)|(?<=ty)| )ish(?= (?:day|week|month))", ""),
        (r" or so(?= (?:days|weeks|months))", ""),
        (r"\b(?:two|2) payments (?:a|per|each) month", "twice a month"),
        (r"(?<=agree )2(?= (?:that|it|this)\b)", "to"),
        (r"(?<=[a-z] )4(?= me\b)", "for"),
        (r"\bback and forth\b", "trouble"),
        (r"(?<=[a-z] )-(?=[$£€]?\d)", "minus "),
        # Said twice and alone, these brush the question off.
        (r"^(yeah|sure),? \1\.?$", "hmm"),
        (r"\b(is|are|do|does|did|could|would|have)nt\b", r"\1n't"),
        (r"\b(i(?=ve)|it|that|what|where|there|how|you(?!s))(s|ll|ve|re|d)\b", r"\1'\2"),
        (r"(?:(?<=ty)|(?<=\d))\. (?=days\W?$)", " "),
        (r"\bfirst thing\b", "early"),
        (r"\b(week|month) (?:by|to|after) \1\b", r"\1ly"),
        (r"\bi no (can|will|have)\b", r"i \1 not"),
        (r"\bi except\b(?! for)", "i accept"),
        (r"\bi(?: am|'?m) (agree|accept)(?:ing(?= this\b| your\b))?\b", r"i \1"),
        (
            r"\b((?:work|shift|class|busy) (?:till?|until)) (?:1[0-2]|\d)\b(?! [dwm]|/)",
            r"\1 oclock",
        ),
    )
]
_TOKEN = re.compile(
    either(
        r"2(?:day|moro|morrow|mrw|nite)\b|b4\b|gr8\b|m8\b|\d{1,4}[/-]\d{1,2}[/-]\d{2,4}(?!\d)",
        r"\d{1,2}/\d{1,2}(?!\d)|\d{1,2}(?:st|nd|rd|th)\b|\d+(?:[.,]\d+)*|[a-z]+(?:'[a-z]+)?|\.{2,}",
        r"[^\W\d_]+|\n|\S",
    ),
)


def plain_words(text: str) -> list[str]:
    """Anything unknown is kept, so that it can stand in the way of an acceptance."""
    text = with_bounded_expansion(_WORD_LIGATURES.sub("�", text))
    text = text.translate(_MARKS).replace("½", " ½")
    text = unicodedata.normalize("NFKC", text).lower()
    text = _INVISIBLE.sub("", text)
    text = re.sub(r"\S+", lambda run: "reference" if _LINK.search(run[0]) else run[0], text)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    words: list[str] = []
    for token in _TOKEN.findall(text):
        words += _respell(token, words[-1] if words else "").split()
    return words


def _respell(token: str, previous: str) -> str:
    if token == "\n":
        return "." if previous[-1:].isalnum() else ""
    if token.startswith(".."):
        return "..."
    after_number = previous[:1].isdigit()
    if after_number and token in {"k", "y", "yr", "d", "w"}:
        return {"k": "k", "d": "days", "w": "weeks"}.get(token, "years")
    if token in {"ill", "id"} and previous not in _BEFORE_ADJECTIVE:
        return "i will" if token == "ill" else "i would"
    if _STRETCHED.search(token):
        doubled = _STRETCHED.sub(r"\1\1", token)
        keeps_two = doubled in _DOUBLE_LETTERED
        token = doubled if keeps_two else _STRETCHED.sub(r"\1", token)
    if token in _PLAIN:
        return _PLAIN[token]
    if "'" in token:
        return _expand(token)
    if token in _TERM_WORDS:
        return token
    unit = _meant(token, _UNITS, _RARE_AFTER_NUMBER) if after_number else None
    return unit or _meant(token, _TERM_WORDS, _RARE) or token


def _expand(contraction: str) -> str:
    for ending, word in _ENDINGS.items():
        if contraction.endswith(ending):
            return f"{contraction.removesuffix(ending)} {word}"
    stem, _, ending = contraction.partition("'")
    return f"{stem} is" if ending == "s" and stem in _TAKES_IS else stem + ending


def _meant(typed: str, words: frozenset[str], rarity: float) -> str | None:
    alike = [word for word in words if word[0] == typed[0] and abs(len(word) - len(typed)) < 3]
    if not alike or len(typed) < 3 or not typed.isascii() or _INFLECTED.search(typed):
        return None
    if zipf_frequency(typed, "en") >= rarity:
        return None
    return next(iter(get_close_matches(typed, alike, 1, _LEAST_LIKENESS)), None)
