"""One spelling for the many ways of typing a thing, so that the rules can stay plain.

`normalise("Pls DON'T txt me!!")` is `"do not text me ."`: lower-case words and the marks
"," "." and "?", one space apart. Contractions are spelt out and intensifiers are dropped.
"""

import re
import unicodedata

from eq_negotiator.negotiation.reading.patterns.safeguards.expansion import with_bounded_expansion

_LOOKALIKES = str.maketrans("’‘`´ʼАВЕКМНОРСТЅаеорсѕΟΡΤ", "'''''ABEKMHOPCTSaeopcsOPT")
_INVISIBLE = ("Cf", "Mn")
_TOKEN = re.compile(r"[^\W_]+(?:(?:['*]+|(?<=\d)[.,:](?=\d))[^\W_]+)*|[^\w\s]|\n")
_SPACED_OUT = re.compile(r"\b(?:s[ .-]{1,2}t[ .-]{1,2}o[ .-]{1,2}p)\b", re.I)
_INITIALS = re.compile(r"\b(?:mrs?|ms|dr|ch|chap|no(?=\. ?\d)|[a-z](?=\.[a-z]\b))\.", re.I)
# Capitals are the only sign that "I'm not Kevin" names someone, and they are about to be lost.
_DENIED_NAME = re.compile(r"\b(?i:not|isn'?t|ain'?t|no|know an?y?) (?=([A-Z][a-z]{2,20})\b)")
_NOT_A_NAME = re.compile(
    r"\w+day|\w+ing|\w+ed|\w+(?:ish|can)|Jan\w*ry|February|March|April|May|June|July|August"
    r"|\w+ber|Happy|Sure|Able|Fair|Right|Rich|Ready|Mine|The|Yet|Now|Okay|Good|Christmas|Santa"
    r"|Mrs|Miss|One|More|Way|Further|Longer|Problem|Worries|Thanks?"
)
_DASH = re.compile(r" -+ |--+")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_UNFINISHED_LINE = re.compile(r"\b(?:to|not|the|a|an|my|of|and|for|can't|don't|won't|never)\Z")
_WRAP_WIDTH = 55

_MARKS = {**dict.fromkeys(".!;\n", "."), "?": "?", "&": "and", **dict.fromkeys(",:()—–", ",")}
_SILENT_MARKS = frozenset("\"'“”„«»-/*$£€%#@<>|+=~¿¡")

_SHORTHAND = {
    "am not": "ain't aint",
    "and": "n",
    "anymore": "anymor nomore",
    "are": "r",
    "because": "cos coz cuz bc becuase",
    "can not": "can't cant cannot cannae canny",
    "chapter": "ch chap chpt",
    "do not": "dont dnt dinnae",
    "do not know": "dunno",
    "going to": "gonna gunna finna",
    "got to": "gotta",
    "he is": "he's hes",
    "i am": "i'm im iam",
    "i am going to": "imma ima",
    "i do not know": "idk",
    "i have": "ive",
    "is": "iz",
    "it is": "it's its",
    "kill myself": "kms",
    "let me": "lemme",
    "give me": "gimme",
    "message": "msg mesage messege",
    "messages": "msgs mesages",
    "messaging": "msging msgn messging mesaging messageing messagin",
    "myself": "meself myslef mysef",
    "never": "nvr neva",
    "number": "num nbr numbr numba nmbr numer",
    "opt out": "optout",
    "people": "ppl",
    "person": "persn preson",
    "she is": "she's shes",
    "someone": "somebody sum1 some1 somone",
    "anyone": "anybody any1",
    "speak": "speek spk",
    "stop": "stp stopp sotp stpo st0p stahp stoop",
    "text": "txt tex",
    "texting": "txting txtn textin txtin texing",
    "texts": "txts",
    "that": "dat",
    "that is": "that's thats",
    "the": "da teh",
    "there is": "there's theres",
    "this": "dis ths",
    "want to": "wanna",
    "what is": "what's whats",
    "who is": "who's whos",
    "will not": "won't wont shan't",
    "with": "w wit wiv",
    "wrong": "rong wrng worng wron",
    "you": "u ya yall y'all yous youse",
    "you are": "youre",
    "you have": "youve",
    "your": "ur yr yer",
    **{
        f"{verb} not": f"{verb}nt"
        for verb in ("is", "was", "are", "did", "does", "have", "has", "would", "could", "were")
    },
}
_SPELT_OUT = {short: full for full, shorts in _SHORTHAND.items() for short in shorts.split()}
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "s"}

_MISSPELLINGS = {
    "bankruptcy": r"ban[ck]{1,2}o?r?[ua]r?[pb]?t?[cst]{1,2}(?:e?y|ie|i)",
    "bankrupt": r"ban[ck]{1,2}r[ua](?:pt|p|t|bt|tp)(?:ed)?",
    "attorney": r"abogad[oa]|at{1,2}[oue]u?r?n(?:e?y|ie|ay)|atty|attroney",
    "lawyer": r"la[wy]{1,2}[eo]r(?<!layer)|lawer|laywer|loyer",
    "solicitor": r"sol{1,2}[ie][cs]{1,2}it{1,2}[eo]r",
    "unsubscribe": r"un?sub?s?c?r?ibe?|unsub|unsubcribe|unsubscibe",
    "deceased": r"de[cs]{1,2}e[ae]?[sc]e?d",
    "dispute": r"d[ie]sp(?:ute|uet|uite|ut|oot)",
    "suicide": r"su[ie]?[cs]{1,2}ide?|suiside",
    "suicidal": r"su[ie]?[cs]{1,2}id[ae]l",
    "harassing": r"har{1,2}as{1,2}ing?",
    "contacting": r"cont[ac]{1,2}t?ing?(?<!containg)",
    "calling": r"cal{1,2}in|caling",
    "paying": r"payin|payng",
    "paid": r"payed|pd",
    "leave": r"leav|leve|leeve",
    "talk": r"tlak|tawk",
    "human": r"hum[aeo]n|hooman|huamn",
    "representative": r"repr[ei]s[ae]nt[ai]?t?ive",
}
_MISSPELT = re.compile("|".join(f"(?P<{word}>{typos})" for word, typos in _MISSPELLINGS.items()))

_FILLER = re.compile(
    r"please|pl[sz]+|plea[sz]|kindly|just|really|actually|already|literally|honestly|simply|even"
    r"|currently|recently|officially|formally|hereby|sadly|unfortunately|also|still|definitely"
    r"|absolutely|seriously|genuinely|truly|immediately|respectfully|totally|completely|lol"
    r"|f[ui*]+c?k?(?:ing?|n)(?<!fin)|f\*+g|effing|freaking|frigging|damn|goddamn|bloody|ffs"
)
_PHRASES = tuple(
    (re.compile(rf"\b(?:{typed})\b"), meant)
    for typed, meant in (
        ("not ever", "never"),
        ("any more(?= [,.?])|no more(?= [,.?])", "anymore"),
        ("my self", "myself"),
        ("(?<=this )am not|(?<=that )am not|(?<=it )am not|(?<=he )am not", "is not"),
        ("e mail", "email"),
        ("bank rupt", "bankrupt"),
        ("past away|passd away|pased away|pass away(?= last| on| in)", "passed away"),
        ("filled(?= (?:for )?(?:bankruptcy|chapter))", "filed"),
        ("(?:ch|chapter) ?(?:7|11|12|13|seven|eleven|thirteen)", "chapter 7"),
        ("ill(?= (?:be|pay|get|have|file|call|send|never|not|do|go|kill|end|see|talk))", "i will"),
        ("id(?= (?:like|rather|prefer|be))", "i would"),
        ("(?<=talk )2|(?<=speak )2|(?<=want )2", "to"),
        ("(?<= am )now|(?<= is )now|(?<= are )now|(?<= have )now|(?<= has )now|(?<= i )now", ""),
    )
)


def plain(text: str) -> str:
    """Without accents, invisible characters, letter variants or mid-sentence line wraps."""
    text = with_bounded_expansion(text).translate(_LOOKALIKES)
    decomposed = unicodedata.normalize("NFKD", text)
    visible = "".join(char for char in decomposed if unicodedata.category(char) not in _INVISIBLE)
    return _unwrap(_SPACED_OUT.sub("STOP", visible))


def normalise(text: str) -> str:
    """The form that rules match. `text` must be `plain` already."""
    text = _DASH.sub(" , ", _INITIALS.sub(lambda initial: initial[0][:-1] + " ", text))
    text = _DENIED_NAME.sub(_title_a_name, text)
    text = re.sub(r"(?<=wrong )#|(?<=this )#|(?<=my )#", "number", text.casefold())
    words: list[str] = []
    for token in _TOKEN.findall(text):
        word = _respell(token)
        repeats_a_mark = word in ",.?" and (not words or words[-1] in ",.?")
        if word and not repeats_a_mark:
            words.append(word)
        elif word in (".", "?") and words and words[-1] == ",":
            words[-1] = word
    if words and words[-1] not in ".?":
        words.append(".")
    text = " " + " ".join(words)
    for typed, meant in _PHRASES:
        text = typed.sub(meant, text)
    return " ".join(text.split())


def _title_a_name(denial: re.Match[str]) -> str:
    return denial[0] if _NOT_A_NAME.fullmatch(denial[1]) else f"{denial[0]}mr "


def _unwrap(text: str) -> str:
    parts, previous = [], ""
    for raw in text.splitlines():
        line = raw.strip("> \t")
        wrapped = len(previous) >= _WRAP_WIDTH and " " in line
        continues = line[:1].islower() and (wrapped or _UNFINISHED_LINE.search(previous[-8:]))
        parts += [" " if continues else "\n", line]
        previous = line
    return "".join(parts).strip()


def _respell(token: str) -> str:
    if not token[0].isalnum():
        # An emoji does the work of a comma.
        return _MARKS.get(token, "" if token in _SILENT_MARKS else ",")
    token = _STRETCHED.sub(r"\1", token)
    if token in _SPELT_OUT:
        return _SPELT_OUT[token]
    if _FILLER.fullmatch(token):
        return ""
    for ending, word in _ENDINGS.items():
        if token.endswith(ending):
            return f"{token.removesuffix(ending)} {word}"
    misspelt = _MISSPELT.fullmatch(token)
    return misspelt.lastgroup or token if misspelt else token
