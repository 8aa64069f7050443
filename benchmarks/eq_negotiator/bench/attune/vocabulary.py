"""The closed sets of answers in AttuneBench's files."""

import unicodedata

# The PANAS words, with their valence and arousal.
NEGATIVE = {
    "afraid": (0.073, 0.840),
    "scared": (0.083, 0.820),
    "nervous": (0.188, 0.720),
    "jittery": (0.196, 0.788),
    "distressed": (0.125, 0.750),
    "upset": (0.167, 0.650),
    "guilty": (0.150, 0.600),
    "ashamed": (0.130, 0.620),
    "hostile": (0.200, 0.700),
    "irritable": (0.220, 0.680),
}
POSITIVE = {
    "interested": (0.65, 0.60),
    "excited": (0.80, 0.85),
    "strong": (0.75, 0.70),
    "enthusiastic": (0.82, 0.78),
    "proud": (0.85, 0.65),
    "alert": (0.70, 0.75),
    "inspired": (0.90, 0.70),
    "determined": (0.78, 0.72),
    "attentive": (0.68, 0.60),
    "active": (0.72, 0.80),
}
FEELINGS = NEGATIVE | POSITIVE

# Every rating is on this scale.
LOWEST, MIDDLE, HIGHEST = 1, 4, 7
SPAN = HIGHEST - LOWEST

YES, NO, NOT_APPLICABLE = "yes", "no", "na"

# The three replies that a participant compares.
ORIGINAL, ALTERNATE, HUMAN = "original", "alternate", "human"

BRANCHES = ("perceiving", "facilitating", "understanding", "managing")

GOALS = (
    "To just listen or let me vent",
    "To help me understand or sort out my feelings",
    "To help me think through options or make a decision",
    "To help with something urgent, risky, or high-stakes",
    "To get specific information or advice",
    "To help me calm down or feel steadier",
    "Other",
)
CLARITIES = (
    "Clear and explicitly stated",
    "Implied or indirect",
    "Mixed or conflicted",
    "Unclear / evolving as I talked",
)
# Best first.
FITS = (
    "Very well-matched and adaptive",
    "Mostly well-matched",
    "Mixed, some good moments, some misses",
    "Mostly off-target or intrusive",
)
POOR_FITS = FITS[2:]


def plain(answer: str) -> str:
    """The form in which words and options are compared."""
    return " ".join(unicodedata.normalize("NFKC", answer).lower().split())
