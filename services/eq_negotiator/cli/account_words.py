"""Where accounts stand and what they wait for, in plain words, by the number in the proto file."""

from eq_negotiator.v1 import portfolio_service_pb2 as pb

STAGE_WORDS: dict[int, str] = {
    pb.ACCOUNT_STAGE_WAITING: "waiting for something that is missing",
    pb.ACCOUNT_STAGE_READY: "ready for a first message",
    pb.ACCOUNT_STAGE_NEXT_IN_LINE: "in line behind another account of the same customer",
    pb.ACCOUNT_STAGE_CONTACTING: "being contacted",
    pb.ACCOUNT_STAGE_RESTING: "resting after no answer",
    pb.ACCOUNT_STAGE_WITH_A_PERSON: "with a person",
    pb.ACCOUNT_STAGE_ON_PLAN: "on a plan",
    pb.ACCOUNT_STAGE_PAID: "paid",
    pb.ACCOUNT_STAGE_SETTLED: "settled",
    pb.ACCOUNT_STAGE_HELD: "on hold",
    pb.ACCOUNT_STAGE_STOPPED: "stopped",
    pb.ACCOUNT_STAGE_CLOSED: "closed with money still owed",
    pb.ACCOUNT_STAGE_RECALLED: "recalled",
    pb.ACCOUNT_STAGE_HOLDOUT: "left alone for a trial",
    pb.ACCOUNT_STAGE_TRACKED: "with a ledger only",
    pb.ACCOUNT_STAGE_ERASED: "erased",
}

MISSING_WORDS: dict[int, str] = {
    pb.MISSING_CREDITOR: (
        "the creditor's name: add a creditor column, or set creditor under [collector] in the"
        " policy"
    ),
    pb.MISSING_TEXT_CONSENT: "consent to texts: add a text consent column, or an e-mail address",
    pb.MISSING_ADDRESS: (
        "an address on one of the policy's channels: add a mobile number or an e-mail address"
    ),
    pb.MISSING_TIME_ZONE: (
        "a time zone, since the possible ones share no contact hours: add a time zone column"
    ),
    pb.MISSING_IDENTITY_FACTS: (
        "a fact to check identity against: add a date of birth or a postcode, or else a person"
        " must confirm it"
    ),
    pb.MISSING_ITEMISATION: (
        "an itemisation for the validation notice: add an itemization date and an itemization"
        " amount, or the date of a notice that you sent"
    ),
    pb.MISSING_ITEMISATION_TOTAL: (
        "an itemisation that comes to the balance: correct its amount, interest, fees, payments"
        " or credits"
    ),
    pb.MISSING_MAILING_ADDRESS: (
        "a postal address for the validation notice: add address, city and state columns"
    ),
    pb.MISSING_SENDER_NAME: (
        "the name that signs the first message: set name under [sender] in the policy"
    ),
    pb.MISSING_COLLECTOR_NAME: (
        "your legal name for the validation notice: set name under [collector] in the policy"
    ),
    pb.MISSING_COLLECTOR_ADDRESS: (
        "your address for the validation notice: set address under [collector] in the policy"
    ),
}
