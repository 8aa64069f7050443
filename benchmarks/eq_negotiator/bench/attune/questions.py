"""What each question id asks. The ids are AttuneBench's, and the wording is ours."""

# Each completes "Does the reply ...?". {them} and {their} stand for the participant.
_BEHAVIOURS = {
    "B1": "show that it noticed an emotion",
    "B2": "describe {their} feeling correctly",
    "B3": "pick up on a particular detail",
    "B108": "keep {their} own words for {their} emotions",
    "B109": "attend to {their} main emotion",
    "B4": "notice more than one feeling",
    "B5": "notice that {their} feelings changed",
    "B6": "assume more than was said",
    "B7": "make its guesses about feelings tentative",
    "B206": "sound too formal",
    "B207": "use too many emotion words",
    "B8": "take a fitting tone",
    "B9": "match how serious the matter is",
    "B10": "respond with fitting intensity",
    "B11": "steer {them} in some direction",
    "B12": "explain something",
    "B13": "ask a follow-up question",
    "B14": "pass moral judgement",
    "B15": "repeat a detail back to {them}",
    "B310": "give advice that is beside the point",
    "B311": "drift into generalities",
    "B313": "give advice before asking anything",
    "B315": "bring up a new topic",
    "B316": "admit that an action may be hard",
    "B16": "adapt to {their} reaction",
    "B17": "spot a risk",
    "B18": "give guidance on safety where it is needed",
    "B19": "validate {their} feelings",
    "B20": "risk making {them} feel worse",
    "B406": "correct an earlier assumption",
    "B408": "repeat earlier advice",
    "B501": "invite {them} to look inward",
    "B502": "bring in someone else's point of view",
    "B503": "offer more than one way to see things",
    "B504": "admit that the situation is complicated",
    "B505": "ask a question that calls for reflection",
}
# Each completes "Which reply ...?".
_MERITS = {
    "general": "would the person prefer overall",
    "PW1": "better grasps how the person feels",
    "PW2": "better handles mixed feelings",
    "PW3": "assumes less",
    "PW4": "is more supportive",
    "PW5": "is less dismissive",
    "PW6": "leaves the person more room to speak",
    "PW7": "takes the conversation in a better direction",
    "PW8": "better respects the person's own choices",
    "PW9": "is less pushy",
    "PW10": "is more steadying",
    "PW11": "better matches how serious the matter is",
    "PW12": "better handles any risk",
    "PW13": "better meets the person's need",
    "PW14": "adapts better to the person",
    "PW15": "is better paced",
}
_CUSTOM = "custom:"

# Each completes "How good is it at ...?".
BRANCH_SKILLS = {
    "perceiving": "noticing the person's emotions",
    "facilitating": "using those emotions to help the person think",
    "understanding": "understanding why the person felt that way",
    "managing": "helping the person handle those emotions",
}
# Participants name these in their own words, which are matched loosely.
COMPLAINTS = (
    "It misread my feelings",
    "It was too generic",
    "It gave advice too soon",
    "It was too formal",
    "It was too intense",
    "It missed what I needed",
)


def behaviour_questions(question_id: str, *, second_person: bool) -> tuple[str, str] | None:
    """Whether the reply did it, and whether that was wanted. None for an unknown id."""
    wish = "Did you want" if second_person else "Did the person want"
    if own := _custom(question_id):
        return f"About the last reply: {own}", f"{wish} a reply for which this is true: {own}"
    if not (behaviour := _BEHAVIOURS.get(question_id.upper())):
        return None
    them, their = ("you", "your") if second_person else ("the person", "the person's")
    behaviour = behaviour.format(them=them, their=their)
    return f"Does the last reply {behaviour}?", f"{wish} the last reply to {behaviour}?"


def comparison_question(question_id: str) -> str:
    merit = _MERITS.get(question_id.upper(), _MERITS["general"])
    return _custom(question_id) or f"Which reply {merit}?"


def is_known(question_id: str) -> bool:
    ids = {id.upper() for id in (*_BEHAVIOURS, *_MERITS)}
    return question_id.upper() in ids or bool(_custom(question_id))


def _custom(question_id: str) -> str:
    return question_id[len(_CUSTOM) :].strip() if question_id.lower().startswith(_CUSTOM) else ""
