"""Gratitude and practicalities in the writer's own words, which no list of phrases could hold.

A thought is harmless if it has the right subject and only words from which no refusal, doubt,
condition, stop or claim can be built. Left out on purpose are all negatives and words such as
"if", "when", "what", "might", "try", "more", "some", "need", "paid", "call", "back" and "think".
"""

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import phrases, vocabulary

_SMALL_WORDS = vocabulary(
    """i we you me us my our your it that this the a an am is are be been being will have has to of
    for with in on at and so very really much such all just too again up out off about through then
    by there DUE OWED"""
)
_GRATITUDE = vocabulary(
    """thanks thank grateful appreciate appreciated appreciative kind kindness helpful helps helped
    patient patience understanding relief relieved weight pressure glad pleased star lifesaver angel
    legend breathe breathing easier forward sorry apologies apologise apologize plenty difference
    calendar diary"""
)
_FEELINGS = (
    _SMALL_WORDS
    | _GRATITUDE
    | vocabulary(
        """help helping fair reasonable decent flexible flexibility shoulders mind huge big massive
        lot happy good great nice lovely sleep finally means makes make takes feel feels better
        sorted sorting sort resolved resolve resolving getting get could can work working something
        matter look looking marked noted put putting behind delay trouble came took long
        time having giving gives given chance opportunity treating respect quick prompt response
        reply offer terms extension extra situation room space honestly truly were able come
        agreement arrangement solution finding willingness cooperation accommodating mess clearing
        meeting halfway listening bearing real load stress taking everything"""
    )
)
_PRACTICALITIES = _SMALL_WORDS | vocabulary(
    """pay paying payment send do use make get set setting put go going goes arrange process
    schedule transfer sort sorted done ready sure website site portal app link online card debit
    cheque mail post log wire autopay direct from via using NOW full balance amount whole everything
    money funds bank together aside keep stick honour honor before date deadline time accordingly
    calendar diary reminder alarm mark note accounts finance team department payable instruct
    promise word care take over right moved move controller accountant bookkeeper"""
)
_DETAILS = _SMALL_WORDS | vocabulary(
    """please kindly can could would do should send text email share give forward confirm let know
    where how who pay payment make transfer link details instructions confirmation receipt reminder
    bank account number sort code routing portal website address here writing written over across
    provide resend issue info information wire remittance updated revised schedule invoice records
    agreement before date closer nearer day online card out set"""
)

# Only the writer can promise: "you will pay for this" is made of harmless words too.
_PROMISES = phrases(
    r"(?:i|we|our \S+(?: team| department)?) (?:will|am going to|are going to) (?!be |have to )\S+",
)
_ASKS_FOR_DETAILS = phrases(
    "(?:(?:please|kindly|just|(?:can|could|would|will) you) ){0,2}"
    "(?:send|text|email|share|forward|give|provide|resend|issue|let (?:me|us) know)",
    "(?:where|how) (?:do|can|should) (?:i|we)",
)
_AHEAD_OF_TIME = phrases(
    "(?:SPAN|SOMETIME) before$|when(?:ever)? (?:you (?:can|get a (?:chance|moment))|ready)$"
)
# Where the writer is, why they were slow to answer, and how they will keep track.
_EVERYDAY_SUBJECTS = vocabulary(
    """train bus driving boarding commute meeting shift lunch dinner class school gym airport flight
    shops work travelling traveling battery signal spam junk phone baby cooking reference
    calendar diary fridge reminder alarm"""
)
_EVERYDAY = _EVERYDAY_SUBJECTS | vocabulary(
    """i we am is was my our the a it at in on to just only about into from for
    until oclock NOW right heading getting leaving walking home pickup kids folder went email text
    message busy broken putting put setting set marking mark marked adding add added writing written
    noted down account customer ref card new 2th 1 use too your records"""
)
_IF_USEFUL = phrases("(?:in case|if) you need it$|would be nice|have(?= put| [a-z]+ed)")
_ABOUT_PAYING = vocabulary("pay payment link bank confirmation receipt reminder transfer money")
_PAPERS = _ABOUT_PAYING | vocabulary("details instructions portal code schedule writing")
_SEEING_TO_IT = _ABOUT_PAYING | vocabulary("sort sorted done ready calendar diary funds care word")


def is_gratitude(words: list[str]) -> bool:
    return len(words) > 2 and _FEELINGS.issuperset(words) and not _GRATITUDE.isdisjoint(words)


def is_everyday(words: list[str]) -> bool:
    said = _IF_USEFUL.sub("", " ".join(words)).split()
    return _EVERYDAY.issuperset(said) and not _EVERYDAY_SUBJECTS.isdisjoint(said)


def is_practical(words: list[str]) -> bool:
    """A promise to see to the payment, or a request for the means to."""
    text = " ".join(words)
    if _PROMISES.match(text) and "in time" not in text:
        return _PRACTICALITIES.issuperset(words) and not _SEEING_TO_IT.isdisjoint(words)
    asks = _ASKS_FOR_DETAILS.match(text) and not _PAPERS.isdisjoint(words)
    known = _DETAILS.issuperset(_AHEAD_OF_TIME.sub("", text.removesuffix(" ?")).split())
    return bool(asks) and known
