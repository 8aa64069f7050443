"""Telling a signature after a keyword from a sentence that only begins with the same word.

Signatures cannot be listed, so this looks for what they lack: the small words that make a
sentence, and talk of the debt. It also asks whether anything parts them from the keyword.
"""

import re

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading.floor.language import DEVICE_LINE, could_be_a_name
from eq_negotiator.negotiation.reading.floor.notation import phrases
from eq_negotiator.negotiation.reading.floor.spelling import normalise

# What a name and a trade may seem to hint at, as in "Dana Reyes, Smith Law Firm".
LIKE_A_SIGNATURE = frozenset({Signal.WRONG_PERSON, Signal.ATTORNEY, Signal.HUMAN_REQUESTED})

_VERSE = r"\b(?:[123] ?)?(?!(?:at|by|to|before|after|till|until) )[a-z]{2,14}\.? ?\d{1,3}:\d{1,3}\b"
_STOCK_PART = re.compile(
    rf"{DEVICE_LINE}|{_VERSE}|(?<![\d$£€])\+?\(?\d(?:[ ().-]{{0,2}}\d){{6,14}}(?<![/.-]20\d\d)\b"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,64}|\b(?:https?://|www\.)\S{1,200}|\b24/7\b|<3"
    r"|\b(?:(?:kind |best )?(?:regards|wishes)|sincerely|thank you|thanks|have an? \w+ day)\b",
    re.I,
)
# `normalise` would read these as shorthand, with "Dana R" becoming "dana are".
_INITIAL = re.compile(r"(?<=[a-z] )[B-HJ-TV-Z]\b|\b[A-Z]\.")
_QUOTED = re.compile(rf"^[^\w\"“~*]*+[\"“~*].*[\"”~*]|{_VERSE}", re.I | re.S)
_MAKES_A_SENTENCE = phrases("""
    i|me|myself|we|us|you|your|he|him|she|they|them|it|this|that|these|those|am|is|are|was|were|been
    do|does|did|ha(s|ve|d)|can|[cw]ould|should|must|no|not|never|nothing|but|if|wh(at|en|y|o)|how
""")
_PREPOSITION = phrases("to|in|on|by|for|from|with|as|then|there|so|too|ago|instead")
_CONTINUES_A_VERB = phrases(r"""
    MY|his|her|their|the|an?|all|any|some|every|each|and|or|so|then|there|here|now|of|by|in|on|at
    to|for|from|with|about|off|out|up|over|down|back|around|\w{2,}ing|\d\w*
""")
_ABOUT_THE_DEBT = phrases(r"""
    (mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|mon|tues?|wed|thur?s?|fri|tonight|tomorrow
    next|last|later|soon|until|till|after|before|dates?|(week|month|year)(s|ly)?|\d+ \d+
    \d+(st|nd|rd|th|am|pm|k)|\w+uary|feb|march|apr|july?|aug|sept?|oct|nov|dec|\w+(ember|ober)
    (^|in |by |of |mid )(jan|april|may|june|august)( \d\w*)?$|(?!bill )DEBT|\w*pay\w*|paid|owe\w*
    money|PENNY|interest|fees?|plans?|offers?|deal|debits?|instal+ments?|settle\w*|agreement
    refus\w+|wrong|mistake|cease|desist|transfers?|orders?|collections?|che(ck|que)s?|visa|zelle
""")
_A_MOTTO = phrases(r"god|lord|jesus|christ|allah|bless\w*|faith|pray\w*|love\w*|life|dreams?|smile")


class Tail:
    """What follows a keyword, as `plain` text. An empty tail passes for any kind of signature."""

    def __init__(self, text: str, *, follows_capitals: bool = False) -> None:
        rest = _STOCK_PART.sub("\n", text)
        gap, first, *_ = *re.split(r"([^\W_]+)", rest, maxsplit=1), ""
        self.text, self.words = text, normalise(_INITIAL.sub(" ", rest))
        self.speaks = bool(_MAKES_A_SENTENCE.search(self.words))
        self._is_business = bool(_ABOUT_THE_DEBT.search(self.words) or re.search("[$£€]", rest))
        self.is_quotation = bool(_QUOTED.search(text)) and not self._is_business
        self._continues = bool(_CONTINUES_A_VERB.match(self.words))
        # A lone hyphen joins words, as in "stop-payment", and a comma may leave a sentence open.
        is_joined = re.fullmatch(r"[-/']|[ \t]*+[,&$£€#]?[ \t]*", gap)
        self._is_set_off = not is_joined or ("," in gap and first.istitle())
        self._is_capitalised = first[:1].isupper()
        self._changes_case = follows_capitals and first.istitle()
        is_word = self._is_set_off or bool(re.search("[aeiou]", first, re.I))
        self._is_name = is_word and could_be_a_name(first.casefold()) and not self._continues

    @property
    def is_nameplate(self) -> bool:
        """Names, trades and ways to reach the writer."""
        if not self.words or self.speaks or self._is_business:
            return not self.words
        if self._is_set_off:
            return self._is_name or self._is_capitalised
        is_name = self._is_name or (self._changes_case and self._starts_afresh)
        # "Quit Uber to look after Mum" opens with a name too.
        return is_name and not _PREPOSITION.search(self.words)

    @property
    def is_only_a_name(self) -> bool:
        """A nameplate that cannot be taken for anything said to us."""
        is_name = not self.words or self._is_name or self.words.count(" ") > 2
        return self.is_nameplate and is_name and not (self._continues or "?" in self.words)

    @property
    def is_signature(self) -> bool:
        """A nameplate or a motto."""
        if self.is_nameplate or self.is_quotation:
            return True
        if motto := _A_MOTTO.search(self.words):
            return not self._is_business and (self._starts_afresh or motto.start() < 8)
        return self._is_set_off and not (self.speaks or self._is_business)

    @property
    def may_be_signature(self) -> bool:
        """Anything apart from the keyword, short of a sentence about the debt."""
        if self.is_signature or self._starts_afresh:
            return not (self.speaks and self._is_business)
        # What is left could be a trade or a motto in lower case, such as "happy paws grooming".
        goes_on = self.speaks or self._continues or _PREPOSITION.search(self.words)
        return self.words.count(" ") > 1 and not (goes_on or self._is_business)

    @property
    def _starts_afresh(self) -> bool:
        """A mark or a capital letter begins something that is not the keyword's object."""
        if self._is_set_off or not self._is_capitalised or _ABOUT_THE_DEBT.match(self.words):
            return self._is_set_off
        has_article = self.words.startswith(("the ", "a ", "my "))
        return not self._continues or (self._changes_case and has_article)
