"""The debtor's own bankruptcy or other insolvency procedure."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    BE,
    BUSINESS,
    CLAUSE_START,
    ME,
    MY,
    OFFERS_PAYMENT,
    OTHER_PARTY,
    WE,
    either,
    up_to,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength, hint

_BANKRUPTCY = "(?:bankruptcy|chapter 7|bk|insolvency|sequestration)"
_PROCEDURE = either(
    "iva|i v a|dro|d r o|debt relief order|individual voluntary arrangement"
    "|(?:protected )?trust deed",
    "cva|company voluntary arrangement|breathing space (?:scheme|moratorium|period)|debt respite",
    "debt arrangement scheme|administration order|consumer proposal|minimal asset process",
)
_ONLY_A_PROSPECT = either(
    "(?:will|would|could|going to|to) (?:\\w+ )?(?:go|be|end up|make me|send me|drive me)",
    "(?:force|forcing|push|pushing|drive|driving|make|making|want) (?:me|us)|morally|practically",
    "basically|close to|verge|brink|edge of|risk|facing|heading|headed|threat|should i|could file",
    "(?:will|would) have to|look(?:ing)? into|what is|last resort|(?:an|only|one) option"
    "|work in|administration at|i heard|monopoly",
)
_ONLY_TALK = either(
    "would|could|might|may|should|maybe|one day|almost|nearly|near|avoid\\w*|consider\\w*",
    "think\\w*",
    "terrified|scared|afraid|fear|worried|hate|suggest\\w*|reading|looked|selling|clerk|against",
    "bankrupt(?:ing)? (?:me|us|anyone)|(?:you|your \\w+) (?:are|is|go)|not want|or|rather|never",
    "(?:is|was) not (?:on the table|an option|for me|happening)|at bk",
    "key account|(?:their|his|her|whose) \\w+|aunt iva|feel|better than|7 of my|i go",
    "for an insolvency",
)
_BARGAINS = "\\d+ days|\\w+ months(?! to go| ago)|left us|owing us|owed us|still trading"

RULES = (
    # Filing, or being in a procedure.
    Rule(
        either(
            f"(?:filed|filing|file|declared|declaring|declare|petitioned|petitioning|applied"
            f"|applying"
            f"|entered|entering|started|starting|claimed|claiming) (?:for |a |my |our |under "
            f"|into )?"
            f"(?:personal |voluntary )?{_BANKRUPTCY}",
            f"(?:{BE}|went|gone|made|declared|adjudged|declaring|declared myself)"
            f" (?:an undischarged )?"
            "(?:bankrupt|sequestrated)",
            f"(?:in|under|through|process of) (?:an? )?(?:active |open )?{_BANKRUPTCY}",
            "(?:in|into|entered|under) (?:voluntary |compulsory )?"
            "(?:liquidation|administration(?! fee| cost)|receivership)",
            f"(?:in|on|under|have|got|entered|started|granted|approved for|applied for|applying for"
            f"|signed|setting up|set up|doing|entering|into) (?:an? |the |my )?{_PROCEDURE}",
            "(?:in|on|under|entered|granted|registered for) (?:a "
            "|the )?(?:\\w+ \\w+ \\w+ )?breathing space",
            f"{CLAUSE_START}(?:bankrupt|{_BANKRUPTCY}|{_PROCEDURE})(?= \\.| filed| approved"
            f"| pending)",
        ),
        writer_only=True,
        unless=_ONLY_A_PROSPECT,
    ),
    # Its officers, papers and effects.
    Rule(
        either(
            f"{MY} (?:own )?(?:{_BANKRUPTCY}|{_PROCEDURE}|trustee|insolvency practitioner)",
            f"(?:{MY}|the) {BUSINESS} (?:has |is |was )?(?:been )?(?:wound up|liquidated)",
            "automatic stay|341 (?:meeting|hearing)|meeting of creditors|official receiver",
            f"(?:discharged|included|listed|wiped) (?:in|by|under|through) {up_to(2)}{_BANKRUPTCY}",
            f"(?:debt|account|this|it|debts|i) {BE} discharged(?! from)(?= [,.]| in (?:20"
            f"|court)| by)",
            f"{_BANKRUPTCY} (?:case|petition|discharge|trustee|(?:was |has been |is )?"
            "(?:filed|discharged|granted|approved))",
            "debtor in possession|subchapter v|winding up order|joint administrators|11 u s c",
            f"{_BANKRUPTCY} (?:judge|hearing|application|paperwork)|made {ME} bankrupt",
            f"(?:{_BANKRUPTCY}|{_PROCEDURE}) (?:s |has |was |got )?(?:gone through|went through"
            f"|accepted)",
            f"(?:in|signed) my discharge|filed {up_to(3)}, chapter 7|subject to an? {_PROCEDURE}",
            "(?:liquidators?|administrators|receivers?) (?:\\w+ ){0,2}appointed",
        ),
        writer_only=True,
    ),
    # Terse reports of a filing, and papers signed for one.
    Rule(
        either(
            f"{CLAUSE_START}(?:bankrupt (?:since|as of)|{_BANKRUPTCY} (?:, filed|since|order))",
            f"(?:signed|signing|submitted|lodged) (?:the|{MY}) {_BANKRUPTCY}",
            f"discharged? (?:from|of) {_BANKRUPTCY}|{MY} discharge (?:order|papers)",
            "discharge injunction|appointed (?:an? )?(?:liquidator|administrators)",
        ),
        writer_only=True,
        unless=_ONLY_A_PROSPECT,
    ),
    # Any other word of insolvency that is not a fear, a threat or somebody else's.
    hint(
        f"{_BANKRUPTCY}|bankrupt|{_PROCEDURE}|insolvent|liquidator|receivers|receivership",
        "moratorium",
        if_supposed=Strength.ABSENT,
        negation_reach=6,
        unless=either(_ONLY_A_PROSPECT, _ONLY_TALK, OTHER_PARTY),
        unless_anywhere=either(OFFERS_PAYMENT, _BARGAINS),
    ),
    # The procedure's own vocabulary.
    hint(
        f"{WE} (?:have |am |are )?(?:filed|filing)(?= [,.]"
        "| (?:last|next|in|on|jointly|yesterday|a 7))",
        f"(?:{MY}|involuntary|emergency|voluntary) (?:\\w+ )?petition|(?:the|a) trustee",
        "my schedules",
        "(?:judge|court) (?:has )?discharged|debts? (?:\\w+ ){0,2}discharged|u s c 362|section 362",
        "appoint administrators|pre pack|wind(?:ing)? up (?:the|our) company|debtor education",
        "part (?:ix|9) debt agreement|examinership|examiner has been appointed|bancarrota",
        if_supposed=Strength.ABSENT,
        negation_reach=4,
        unless=either(_ONLY_A_PROSPECT, OTHER_PARTY, "tax|taxes|divorce|complaint|claim form"),
        unless_anywhere=OFFERS_PAYMENT,
    ),
)
