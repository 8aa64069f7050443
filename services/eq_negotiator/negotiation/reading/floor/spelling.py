"""One spelling for the many ways of typing a thing, so that the rules can stay plain."""

import re
import unicodedata
from difflib import get_close_matches
from functools import partial

from wordfreq import get_frequency_dict

from eq_negotiator.negotiation.reading.floor.language import could_be_a_name

_LOOKALIKES = str.maketrans("’‘`´ʼАВЕКМНОРСТЅаеорсѕΟΡΤ", "'''''ABEKMHOPCTSaeopcsOPT")
_SPACED_OUT = re.compile(r"\bs[ .-]{1,2}t[ .-]{1,2}o[ .-]{1,2}p\b", re.I)
_WRAPPED = re.compile(r"(?:(?<=.{55})|(?<=\bto)|(?<=\bnot|n't|the))\n(?=[a-z]+ )")
_ABBREVIATION = re.compile(r"\b(mrs?|ms|dr|ch|[a-z](?=\.[a-z]\b))\.", re.I)
# Capitals are the only sign that "I'm not Kevin" names someone, and they are about to be lost.
_DENIED_NAME = re.compile(r"\b((?i:not|isn'?t|ain'?t|no|know an?y?)) ([A-Z][a-z]{2,20})\b")
_DENIED_WORD = re.compile(r"\b((?:i am|this is) not) ([a-z]{3,20})(?= [,.?])")
_TOKEN = re.compile(r"[^\W_]+(?:(?:['*]|(?<=\d)[.,:](?=\d))[^\W_]+)*| -+ |[^\w\s\"'“”/*$£€~-]|\n")
_MARKS = {**dict.fromkeys(".!;\n", "."), "?": "?", "&": "and"}
_SPELLINGS = r"""
    can not=can'?t|cannot|cannae; will not=won'?t; am not=ain'?t; i am=i'?m; i have=ive; you=u|ya
    you=y'?all; your=ur|yer; are=r; you are=youre; it is=it'?s; that is=that'?s; he is=he'?s
    she is=she'?s; what is=what'?s; there is=there'?s; do not=dnt|dinnae; this=dis; because=cuz|bc
    going to=gonna|finna; want to=wanna; let me=lemme; do not know=dunno|idk; kill myself=kms
    want=wnat; take=tke; lawyer=loyer; myself=meself|mysel; number=numba|nmbr; bankruptcy=bancarrota
    someone=somebody|sum1; message=msg; messages=msgs; text=txt|txet; texts=txts; texting=txti?ng?
    stop=stp|stpo|stopp|sotp|st0p; opt out=optout; unsubscribe=unsub\w{0,3}(ibe?)?; number=num|nbr
    chapter=ch|chap; chapter 7=ch(7|11|13); leave=lea?ve?; paid=payed; i would=id
    attorney=atty|abogad[oa]; human=hooman; give me=gimme; you have=youve; you will=youll
    wrong=rong|wrng|worng
    =please|pl[sz]+|kindly|just|really|actually|already|literally|honestly|simply|even|currently
    =officially|formally|hereby|sadly|also|still|seriously|f[u*]+c?k?ing?(?<!fin)|damn|bloody|lol
"""
_MEANT, _TYPED = zip(*re.findall(r" *([\w ]*)=([^;\n]+)", _SPELLINGS), strict=True)
_RESPELT = re.compile("|".join(f"(?P<n{n}>{typed})" for n, typed in enumerate(_TYPED)))
# A word that English does not know is taken for one of these, if it is spelt nearly the same.
_OFTEN_MISSPELT = """
    attorney lawyer solicitor bankruptcy bankrupt deceased dispute suicide suicidal myself number
    texting calling contacting messaging messages harassing paying person already representative
    contact remove passed lawyered
""".split()  # noqa: SIM905
_ENDINGS = {"n't": "not", "nt": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_CONTRACTED = re.compile(
    r"(\w+)(n't|'(?:re|ve|ll|d|s))|(is|was|are|d[io]d?|does|ha[sv]e?|\w+ld)(nt)"
)


def plain(text: str) -> str:
    """Without accents, invisible characters, letter variants or mid-sentence line wraps."""
    # One character can stand for eighteen, which would multiply the work of reading.
    forms = (unicodedata.normalize("NFKD", char) for char in text.translate(_LOOKALIKES))
    text = "".join(form if len(form) <= 3 else "\N{REPLACEMENT CHARACTER}" for form in forms)
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))
    text = "\n".join(line.strip("> \t") for line in text.splitlines())
    return _WRAPPED.sub(" ", _SPACED_OUT.sub("STOP", text)).strip()


def normalise(text: str) -> str:
    """The `plain` text "Pls DON'T txt me!!" becomes "do not text me ."."""
    text = _DENIED_NAME.sub(partial(_as_a_name, "mr"), _ABBREVIATION.sub(r"\1 ", text)).casefold()
    text = re.sub(r"(wrong|this|my) #", r"\1 number ", text).replace("e-mail", "email")
    text = re.sub(r"\bany more(?! \w)", "anymore", text)
    words = " ".join(filter(None, map(_respell, _TOKEN.findall(text + "."))))
    words = re.sub(r"\b(my) (self)\b(?! (?:employ|assess|esteem))", r"\1\2", words)
    words = _DENIED_WORD.sub(partial(_as_a_name, "called"), words)
    # Of several marks in a row, the strongest stays.
    return re.sub(r"[,.?](?: [,.?])+", lambda marks: max(marks[0]), words).lstrip(",.? ")


def _as_a_name(title: str, denial: re.Match[str]) -> str:
    is_name = could_be_a_name(denial[2].lower()) and not denial[2].endswith(("ing", "ed", "al"))
    return f"{denial[1]} {title} {denial[2]}" if is_name else denial[0]


def _respell(token: str) -> str:
    if not token[0].isalnum():
        return _MARKS.get(token, ",")  # A dash or an emoji does the work of a comma.
    token = re.sub(r"([a-z])\1{2,}", r"\1", token)
    if typed := _RESPELT.fullmatch(token):
        return str(_MEANT[int(str(typed.lastgroup)[1:])])
    if parts := _CONTRACTED.fullmatch(token):
        return f"{parts[1] or parts[3]} {_ENDINGS.get(parts[2] or parts[4], 's')}"
    english = get_frequency_dict("en", "small")
    if len(token) > 4 and token.endswith("in") and token + "g" in english:
        return token + "g"
    is_unknown = 4 < len(token) < 16 and token not in english
    alike = [word for word in _OFTEN_MISSPELT if is_unknown and word[0] == token[0]]
    return "".join(get_close_matches(token, alike, n=1, cutoff=0.8)) or token
