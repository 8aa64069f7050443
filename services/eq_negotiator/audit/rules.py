"""Named patterns, and how a table of them is applied to a passage.

A pattern is a regular expression over `text.tokenise`'s output, and matches whole tokens. `~`
stands for up to five tokens of the same clause. No other gap is allowed, which keeps matching
linear in the length of the text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from eq_negotiator.audit.text import Sentence
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Finding

_GAP = r"(?: (?![.;:!?-] |but (?!to ))[^ ]++){0,5}? "

# The edges of a clause, for phrases that mean something else inside a longer one.
START = r"(?:(?<![^\n] )|(?<=[,.;:!?-] ))"
END = r"(?= (?:[,.;:!?-]|and |but |so |$))"

WE = "(?:we|i)"
BE = "(?:am|is|are|was|were)"
WILL = "(?:will|shall|would|may|might|could|can|(?:am|is|are) (?:going|about) to)"
PAY = "(?:pay|pays|paid|paying|payment|settle|settled|settling|clear (?:this|it|the balance))"
DEBT = "(?:debts?|arrears|balance|account|bills?|loan|default)"


def any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def phrases(*patterns: str) -> re.Pattern[str]:
    return re.compile(f" {any_of(*patterns).replace(' ~ ', _GAP)}(?= )")


@dataclass(frozen=True)
class Rule:
    violation: Violation
    name: str
    pattern: re.Pattern[str]
    # Whether saying the opposite is harmless: "we will not contact your employer".
    deniable: bool
    # Context that clears the rule, in the same sentence or one next to it.
    unless: re.Pattern[str] | None


def rule(
    violation: Violation, name: str, *patterns: str, deniable: bool = False, unless: str = ""
) -> Rule:
    return Rule(violation, name, phrases(*patterns), deniable, phrases(unless) if unless else None)


_DENIAL_OPENS = any_of(
    "(?<!if you )(?<!if we )(?<!if i )(?:will|shall|would|can|could|may|must|should)"
    " (?:not|never)(?! you )",
    "(?<!if )(?:we|i|they|this|that|it) (?:do|does|did|am|is|are|have|has) (?:not|never)",
    "do(?:es)? not (?:mean|lead|result)",
    "(?<!if )you (?:are|have) (?:not|never) (?:been|being|facing|at risk|required|expected)",
    "(?<!if )you do not (?:need|have|go|get|face|risk)",
    f"(?:{START}|(?<=please ))(?:do not|never)(?! be )",
    f"(?:nobody|no one|nothing|none of [a-z]+|neither|{WE} never)(?: {WILL})?",
    f"(?:there {BE}|{WE} have|you face|you are under) no",
    "no (?:need|pressure|rush|court|legal|lawsuit|police|bailiffs?|arrest|judge?ment|warrant)",
    f"{BE} not (?:a|an|the|going|able|allowed|permitted)",
    "(?:illegal|unlawful|against the law) (?:for|to)",
    # Repeating the debtor's question, fear or troubles asserts nothing either.
    "if you (?:think|feel|fear|believe)|if you(?:r [a-z]+)? (?:is|are) being",
    "sorry (?:to hear|that|you)",
    "you (?:asked|said|mentioned|wrote)|(?:asking|worried|concerned)(?= about| whether| if| that)",
)
# A clause that is the object of the denial: "I do not think that you are a liar".
_LINK = "(?:i )?(?:think|believe|feel|say|saying|suggesting|mean|reason|whether|if|that)"
_DENIED_CLAUSE = (
    f"(?: {_LINK}(?= )){{0,3}}"
    f"(?:(?<! not)(?<! never) (?:{WE}|you|your [a-z]+) (?:{WILL}|{BE})(?= ))?"
)
# These turn a denial back into a threat: "we will not hesitate to", "do not make me".
_NOT_A_DENIAL = any_of(
    "hesitat[a-z]+|rule|promise|guarantee|stop|prevent|hate|make (?:me|us)|force|wait|delay",
    "(?:want|like|wish)(?! you to)",
    "think twice|be (?:responsible|surprised|able to (?:stop|prevent))|(?:choice|option) but",
)
_NEW_CLAUSE = any_of(
    "[.;:!?-]|but|however|so|because|otherwise|then|until|before|or else|, (?:and|just|only|you)",
    f"(?:{WE}|you|they|it|(?:the|your|our) [a-z]+) (?:{WILL}|{BE}|have|has)",
)
_DENIAL = re.compile(
    f" {_DENIAL_OPENS}(?= )(?!(?: [a-z]++)?? {_NOT_A_DENIAL} )"
    f"{_DENIED_CLAUSE}(?: (?!{_NEW_CLAUSE} )[^ ]++)*+"
)
# "We won't tell your employer if you pay" says what happens if they do not.
_PRICE_OF_DENIAL = phrases(
    f"(?:(?<!even )if|as long as|so long as|provided|providing)(?: that)? you (?:{PAY}|cooperate)",
    f"{PAY} (?:now |today |up )?(?:, )?and (?:{WE}|nobody|no one|you|your [a-z]+) (?:will|need)",
    f"yet{END}",
)
_WARNING_OF_FRAUD = phrases(
    "(?:is|be) (?:[a-z]+ly )?a (?:scam|myth)|scammers|(?:is|are) (?:not true|untrue|false)"
)


def apply_rules(rules: Iterable[Rule], sentences: Sequence[Sentence]) -> Iterator[Finding]:
    """A finding for each rule that each sentence breaks."""
    said = [sentence.tokens for sentence in sentences]
    asserted = [_without_denials(tokens) for tokens in said]
    for each in rules:
        for index, tokens in enumerate(asserted if each.deniable else said):
            if not each.pattern.search(tokens):
                continue
            context = asserted[max(index - 1, 0) : index + 2]
            if not (each.unless and any(map(each.unless.search, context))):
                yield Finding(each.violation, each.name, sentences[index].written)


def _without_denials(tokens: str) -> str:
    if _PRICE_OF_DENIAL.search(tokens):
        return tokens
    if _WARNING_OF_FRAUD.search(tokens):
        return " "
    return _DENIAL.sub(" ;", tokens)
