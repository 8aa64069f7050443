"""Says whether a message holds anything, beside its answers, that someone should read."""

import re
import unicodedata
from collections.abc import Sequence

from eq_negotiator.domain.identity.answers import Answer

# Whole phrases where a word alone could say more: "this is" is filler, and "is this" a question.
_FILLER = re.compile(
    r"""(?:(?:hi|hello|hey|hiya|there|(?:good\ )?(?:morning|afternoon|evening)
    | thanks|thank\ (?:you|u)|thx|ty|cheers|(?:(?:kind|best)\ )?regards|sincerely|please
    | sent\ from\ my\ (?:iphone|ipad|phone|android)
    | yes|yeah|yea|yep|yup|ok|okay|k|sure|of\ course|correct|right|speaking|um|uh|oh|so|and
    | sorry|oops|whoops|typo|correction|actually|my\ (?:bad|mistake)|i\ meant?|should\ be
    | its|it\ is|thats|that\ is|this\ is|heres|here(?:\ you\ go|\ is)?|im|i\ am|me|mr|mrs|ms|miss
    | (?:i\ was\ )?born(?:\ on|\ in)?|my|the|full|dob|d\ o\ b|date\ of\ birth|birth\ ?(?:date|days?)
    | b\ ?day|zip(?:\ ?code)?|post(?:al)?\ ?code|eircode|name|is(?!\ (?:this|that|it)\ )|NAME
    )\ )*+""",
    re.VERBOSE,
)
# Alone, these say something even when they are part of the person's name.
_NOT_ONLY_A_NAME = re.compile("no|not|stop|end|quit|wrong|who|why|he|her|his|sue|will|bill|cash")
# Other emoji, such as a stop sign or a crying face, are a message.
_FRIENDLY = re.compile(
    "SMILING|GRINNING|WINKING|THUMBS UP|OK HAND|WAVING HAND|FOLDED HANDS|CHECK MARK|BLACK HEART"
    "|BIRTHDAY|PARTY|FITZPATRICK"
)


def says_only_answers(text: str, answers: Sequence[Answer], name: str) -> bool:
    """True only for what is known to be filler, since nobody then reads it."""
    spans = {at for answer in answers for at in range(answer.start, answer.end)}
    rest = "".join(" " if at in spans else character for at, character in enumerate(text))
    words, names = _words(rest), _words(name)
    if any(map(_is_telling_sign, rest)) or (words and re.search("[?？¿‽]", rest)):
        return False
    said = f" {' '.join(words)} "
    said = said.replace(f" {' '.join(names)} ", " NAME ") if len(names) > 1 else said
    own = {word for word in names if not _NOT_ONLY_A_NAME.fullmatch(word)}
    said = "".join(f"{'NAME' if word in own else word} " for word in said.split())
    return _FILLER.fullmatch(said) is not None


def _words(text: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())
    return re.findall(r"[^\W_]+", unaccented)


def _is_telling_sign(character: str) -> bool:
    is_sign = unicodedata.category(character) in ("Sc", "So", "Cn")
    return is_sign and not _FRIENDLY.search(unicodedata.name(character, ""))
