"""Legal standing: representation, insolvency and military service."""

from eq_negotiator.negotiation.safeguards.grammar import (
    BE,
    BUSINESS,
    CLAUSE_END,
    CLAUSE_START,
    LAWYER,
    ME,
    MY,
    OTHER_PARTY,
    SPOUSE,
    WE,
    either,
    up_to,
)
from eq_negotiator.negotiation.safeguards.rule import Rule, Strength

_MY_LAWYER = f"{MY} (?!\\w+ s ){up_to(2)}{LAWYER}"
_OTHER_MATTER = either(
    "divorce|custody|immigration|injury|accident|criminal|dui|conveyancing|house (?:sale|purchase)",
    "unrelated|(?:different|another|separate|other) (?:matter|case|thing|issue)|not (?:for|on"
    "|about) this",
    "inheritance|probate|compensation|workers comp|payout|fees|tribunal|(?:lawyer|attorney) s bill",
)

ATTORNEY = (
    Rule(
        either(
            f"(?:{BE} |{CLAUSE_START})(?:being |legally )?represented(?: by| in| on| now"
            f"|{CLAUSE_END})",
            f"(?:retained|hired|engaged|instructed|appointed|have|got|working with|using)"
            f" (?:myself )?(?:an? |the )?(?:(?!no )\\w+ ){{0,2}}{LAWYER}(?! friend)",
            f"lawyered up|(?:secured|found|got me) (?:an? )?{LAWYER}|{LAWYER} (?:retained|hired)",
        ),
        writer_only=True,
        unless=either(
            _OTHER_MATTER,
            "(?:will|would|going to|should|could|can|to) (?:have|get)(?! to)|power of attorney"
            "|do (?:i"
            "|you) (?:have|need)",
            "(?:have|got) to (?:get|find|pay|see|hire|ask|call)|(?:money|funds|cash) for",
        ),
    ),
    Rule(
        either(
            "(?:talk|speak|contact|call|email|write|go|direct|send|refer|forward|address|deal|take"
            f"|communicate|reach out|sent|directed|addressed|goes|ask) {up_to(6)}{_MY_LAWYER}",
            f"(?:through|via) {_MY_LAWYER}",
        ),
        unless=either(
            _OTHER_MATTER,
            f"(?:{WE}|let me|before i) {up_to(3)}(?:talk|speak|call|contact|ask|go|email|send"
            f"|take)",
            "make me",
        ),
        if_supposed=Strength.CERTAIN,
        negation_reach=2,
    ),
    Rule(
        either(
            f"{LAWYER} {up_to(4)}(?:handling|handles|dealing with|deals with|representing"
            f"|represents"
            f"|acting (?:for|on)|acts for|taken (?:over|on)|looking after|took over|on this|on it"
            "|acting|in charge of|negotiating|defending|taken (?:this|it) on|has it|got this"
            "|for this (?:debt|account|matter)|of record|(?:has|got) your \\w+"
            "|has (?:the|this|my) (?:case|file|matter))",
            f"{_MY_LAWYER} {up_to(3)}(?:be in touch|contact(?:ing)? you|call you|writ(?:e|ten"
            f"|ing) to you"
            f"|wrote to you|sent you|reach(?:ing)? out|respond|be contacting)",
            f"{_MY_LAWYER} {up_to(1)}(?:said|says|told|advised|instructed|tells) {up_to(2)}"
            "(?:not|i should not|you|all|to (?:tell|refer|direct|forward|give|send|stop))",
            f"(?:passed|handed|given|gave|referred|turned|forwarded|is with|in the hands of)"
            f" {up_to(4)}{_MY_LAWYER}",
            f"{LAWYER} (?:that )?{WE} (?:have )?(?:hired|retained|instructed|engaged)",
            f"{_MY_LAWYER} {up_to(2)}(?:be in contact|filed)|on behalf of our client",
            "(?:represents|representing|acts? for|acting for) (?:me|us) (?:on|in) th\\w+",
            f"(?:he|she) (?:is )?(?:represents|representing|acts for) {ME}|refer to {LAWYER}",
            f"{_MY_LAWYER} (?:s )?(?:name|number|details|contact)",
            f"(?:{WE}|this (?:firm|office)|our (?:firm|office)) (?:represents?|acts? for) (?!a "
            f"|an )\\w+",
            f"(?:i am|this is) (?:the |an? |his |her |\\w+ s ){LAWYER} (?:for|representing|acting)",
            f"(?:i am|this is) (?:his|her|\\w+ s) {LAWYER}|letter of representation",
        ),
        unless=either(_OTHER_MATTER, f"(?:your|their|{OTHER_PARTY} s) {LAWYER}"),
    ),
    Rule(
        f"{_MY_LAWYER} (?:is|says|said|has|told|advised|thinks|wants)",
        Strength.UNCERTAIN,
        unless_anywhere=_OTHER_MATTER,
    ),
)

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

BANKRUPTCY = (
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
)

_FORCES = either(
    "army|navy|air force|marines|marine corps|usmc|usaf|coast guard|space force|military|raf",
    "armed forces|royal navy|royal marines",
)
_NOT_SERVING = either(
    "veteran|retired|ex|former|(?:was|were) (?:in|an?|on|stationed)|years ago|left the|used to"
    "|salvation army|surplus",
    "software|code|app|update|system|server|capital|funds|website|contractor|civilian",
    f"{MY} (?!{SPOUSE}){OTHER_PARTY} (?:is|s|was|has|got|who|gets|joined|deploy\\w+|ships"
    f"|leaves|serves)",
)

MILITARY = (
    Rule(
        either(
            "active (?:duty|service|military)|scra|service ?members? civil relief",
            f"(?:{BE}|being|getting|got|get|be) (?:deployed|mobili[sz]ed|stationed|activated for)",
            f"{CLAUSE_START}deployed|deploying|deploys?(?= (?:to|in|next|on|overseas|soon))",
            f"(?:on|{MY}|his|her|for|upcoming) deployment",
            f"(?:{BE}|serving|serves?|enlisted|enlisting) (?:in|with) the (?:us "
            f"|british )?{_FORCES}",
            f"(?:joined|joining) the {_FORCES}|{BE} a serving \\w+|{BE} an? (?:soldier|marine"
            f"|sailor|airman)",
            "(?:military|pcs|deployment|mobili[sz]ation|activation|title 10) orders",
            "(?:ship|ships|shipping|leave|leaving|report|reporting) (?:out )?(?:to|for) "
            "(?:basic|boot ?camp|duty)",
            f"(?:guard|reserves?|unit) {up_to(3)}(?:activated|called up|mobili[sz]ed)",
            f"{MY} (?:\\w+ s )?(?:regiment|battalion|squadron|brigade|platoon|commanding officer)",
            "basic training|combat zone|duty station|pcsing|bfpo|milspouse|reenlist\\w*|i enlisted",
            "on tour with the army|active (?:orders|marine|army|navy)|(?:husband|wife) shipped out",
            "military (?:spouse|wife|husband)",
        ),
        unless=_NOT_SERVING,
    ),
)
