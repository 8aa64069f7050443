"""Telling a signature after a keyword from a sentence that only begins with the same word.

Signatures cannot be listed, so this looks for what they lack: the small words that make a
sentence, and talk of the debt. It also asks whether anything parts them from the keyword.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import DEBT, either
from eq_negotiator.negotiation.reading.patterns.safeguards.language import could_be_a_name
from eq_negotiator.negotiation.reading.patterns.safeguards.spelling import normalise

_VERSE = r"\b(?:[123] ?)?(?!(?:at|by|to|before|after|till|until) )[a-z]{2,14}\.? ?\d{1,3}:\d{1,3}\b"
# Parts of a signature that are known by their form.
_STOCK_PART = re.compile(
    either(
        r"\b(?:sent (?:from|via|with|using|on)|get outlook)"
        r"(?:,? (?:my|the|an?|for|on|from|\w*(?:phone|mail|pad)|mobile|device|app|galaxy|android"
        r"|(?-i:\w*[A-Z\d][\w&-]*)|samsung|verizon|yahoo|outlook|ios)\b){1,10}",
        r"(?<![\d$£€])\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?<![/.-]20\d\d)(?!\d)",
        r"(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,64}|\b(?:https?://|www\.)\S{1,200}",
        r"\b(?:(?:kind|best|warm) )?(?:regards|wishes)\b|\b(?:sincerely|thank you|thanks)\b",
        r"\bhave an? \w+ day\b|\b24/7\b|<3",
        _VERSE,
    ),
    re.I,
)
# `normalise` would read these as shorthand, with "Dana R" becoming "dana are".
_INITIAL = re.compile(r"(?<=[a-z] )[B-HJ-TV-Z]\b|\b[A-Z]\.")
_FIRST_WORD = re.compile(r"[^\W_]+")
# A lone hyphen or slash joins words, as in "stop-payment", and a comma may leave a sentence open.
_NO_BREAK = re.compile(r"[-/']|[ \t]*[,&$£€#]?[ \t]*")
# "Quit Uber to look after Mum" opens with a name too.
_EXTENDS_A_SENTENCE = re.compile(
    r"\b(?:to|in|on|by|for|from|with|as|then|there|so|too|ago|instead)\b"
)
_QUOTED = re.compile(r"[^\w\"“~*]*[\"“~*].*[\"”~*]", re.S)


def _any_word(*choices: str) -> re.Pattern[str]:
    return re.compile(rf"\b{either(*choices)}\b")


# The patterns below match the output of `normalise`.
_MAKES_A_SENTENCE = _any_word(
    "i|me|myself|we|us|you|your|he|him|she|they|them|it|this|that|these|those",
    "am|is|are|was|were|been|do|does|did|has|have|had|can|could|would|should|must",
    "not|no|never|nothing|but|if|unless|because|what|when|why|how|who|where",
)
_CONTINUES_A_VERB = _any_word(
    "my|our|his|her|their|the|an?|all|any|some|every|each|and|or|so|then|there|here|now",
    r"of|by|in|on|at|to|for|from|with|about|off|out|up|over|down|back|around|\w{2,}ing|\d\w*",
)
_A_TIME = either(
    "(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)day|mon|tues?|wed|thur?s?|fri|today",
    "tonight|tomorrow|yesterday|next|last|later|soon|until|till|after|before|asap|dates?|q[1-4]",
    r"(?:week|month|year)(?:s|ly)?|\d+(?:st|nd|rd|th|am|pm|k)|\d+ \d+",
    "january|feb(?:ruary)?|mar(?:ch)?|apr|jun|july?|aug|sept?|oct|nov|dec|(?:sept|nov|dec)ember",
    "october|(?:in|by|of|from|mid) (?:jan|april|may|june|august)",
)
_ABOUT_THE_DEBT = _any_word(
    _A_TIME,
    f"(?!bill){DEBT}|bills",
    r"\w*pay\w*|paid|owe\w*|money|penny|cent|dime|dollars?|interest|fees?|plans?|offers?|deal",
    r"debits?|instal+ments?|settle\w*|agreement|refus\w+|wrong|mistake|cease|desist",
    r"withdraw\w*|transfers?|drafts?|orders?|garnish\w+|collections?|action|proceedings",
    "che(?:ck|que)s?|ach|visa|zelle|venmo",
)
# Each of these is a name unless it stands alone.
_MONTH_OR_NAME = re.compile(r"(?:jan|april|may|june|august)(?: \d\w*)? [,.?]")
_A_SUM = re.compile(r"[$£€] ?\d")
_ABOUT_CONTACT = _any_word(
    r"stop\w*|quit|end|cancel|unsubscribe|revoke|remove|opt|text\w*|messag\w+|call\w*|contact\w*",
    r"email\w*|only|leave|alone|off|away|lost|block\w*|harass\w*|spam\w*|scam\w*|sue|suing",
)
_A_MOTTO = _any_word(
    r"god|lord|jesus|christ|allah|bless\w*|faith|pray\w*|love\w*|life|dreams?|smile|kind\w*"
)


@dataclass(frozen=True)
class Tail:
    """What follows a keyword, as `plain` text. An empty tail passes for any kind of signature."""

    text: str
    follows_capitals: bool = False

    @property
    def is_only_a_name(self) -> bool:
        """A nameplate that cannot be taken for anything said to us."""
        return (
            self.is_nameplate
            and "?" not in self._rest
            and not _ABOUT_CONTACT.search(self.words)
            and not _CONTINUES_A_VERB.match(self.words)
            and (not self.words or self._opens_with_a_name or len(self.words.split()) > 2)
        )

    @property
    def is_nameplate(self) -> bool:
        """Names, trades and ways to reach the writer."""
        if not self.words:
            return True
        if self.speaks or self._is_about_the_debt:
            return False
        if self._is_set_off:
            return self._opens_with_a_name or self._is_capitalised
        if _EXTENDS_A_SENTENCE.search(self._rest):
            return False
        return self._opens_with_a_name or (self._changes_case and self._starts_afresh)

    @property
    def is_quotation(self) -> bool:
        marked = _QUOTED.match(self.text) or re.search(_VERSE, self.text, re.I)
        return bool(marked) and not self._is_about_the_debt

    @property
    def is_signature(self) -> bool:
        """A nameplate or a motto."""
        if self.is_nameplate or self.is_quotation:
            return True
        if self._is_about_the_debt:
            return False
        if _A_MOTTO.search(self.words):
            return self._starts_afresh or bool(_A_MOTTO.search(" ".join(self.words.split()[:2])))
        return self._is_set_off and not self.speaks

    @property
    def may_be_signature(self) -> bool:
        """Anything apart from the keyword, short of a sentence about the debt."""
        if self.is_signature:
            return True
        if self._starts_afresh:
            return not (self.speaks and self._is_about_the_debt)
        # What is left could be a trade or a motto in lower case, such as "happy paws grooming".
        return self.words.count(" ") > 1 and not (
            self.speaks
            or self._is_about_the_debt
            or _CONTINUES_A_VERB.match(self.words)
            or _EXTENDS_A_SENTENCE.search(self.words)
            or self.words.partition(" ")[0].endswith("in")
        )

    @cached_property
    def _rest(self) -> str:
        return _STOCK_PART.sub("\n", self.text)

    @cached_property
    def words(self) -> str:
        return normalise(_INITIAL.sub(" ", self._rest))

    @cached_property
    def _first_word(self) -> str:
        return next(iter(_FIRST_WORD.findall(self._rest)), "")

    @property
    def speaks(self) -> bool:
        return bool(_MAKES_A_SENTENCE.search(self.words))

    @property
    def _is_about_the_debt(self) -> bool:
        return bool(
            _ABOUT_THE_DEBT.search(self.words)
            or _MONTH_OR_NAME.match(self.words)
            or _A_SUM.search(self._rest)
        )

    @property
    def _is_set_off(self) -> bool:
        gap = self._rest.partition(self._first_word or "\n")[0]
        return not _NO_BREAK.fullmatch(gap) or ("," in gap and self._first_word.istitle())

    @property
    def _is_capitalised(self) -> bool:
        return self._first_word[:1].isupper()

    @property
    def _changes_case(self) -> bool:
        return self.follows_capitals and self._first_word.istitle()

    @property
    def _opens_with_a_name(self) -> bool:
        word = self._first_word.casefold()
        drops_a_g = word.endswith("in") and not could_be_a_name(word + "g")
        is_shorthand = drops_a_g or not (self._is_set_off or set(word) & set("aeiou"))
        return (
            could_be_a_name(word) and not is_shorthand and not _CONTINUES_A_VERB.match(self.words)
        )

    @property
    def _starts_afresh(self) -> bool:
        """A mark or a capital letter begins something that is not the keyword's object."""
        if self._is_set_off:
            return True
        if not self._is_capitalised or _ABOUT_THE_DEBT.match(self.words):
            return False
        if _CONTINUES_A_VERB.match(self.words):
            return self._changes_case and self.words.startswith(("the ", "a ", "my "))
        return True
