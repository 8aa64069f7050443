"""What the headings of a placement file mean."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto

from eq_negotiator.sheets.headings import Headings, heading_key
from eq_negotiator.sheets.layout import MAPPED, Layout, Vocabulary, how_to_map
from eq_negotiator.sheets.options import Mapping
from eq_negotiator.sheets.table import quoted


class Field(StrEnum):
    """Each is a key of a mapping file."""

    ACCOUNT = auto()
    CUSTOMER_ID = auto()
    NAME = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()
    NAME_SUFFIX = auto()
    BALANCE = auto()
    BALANCE_DATE = auto()
    CURRENCY = auto()
    CREDITOR = auto()
    DESCRIPTION = auto()
    MOBILE = auto()
    PHONE_TYPE = auto()
    EMAIL = auto()
    ADDRESS = auto()
    ADDRESS_2 = auto()
    CITY = auto()
    STATE = auto()
    POSTCODE = auto()
    DATE_OF_BIRTH = auto()
    TIME_ZONE = auto()
    SEGMENT = auto()
    PAYMENT_LINK = auto()
    TEXT_CONSENT = auto()
    TEXT_OPT_OUT = auto()
    EMAIL_CONSENT = auto()
    EMAIL_OPT_OUT = auto()
    NOTICE_CONSENT = auto()
    ITEMISATION_DATE = auto()
    ITEMISATION_AMOUNT = auto()
    INTEREST = auto()
    FEES = auto()
    PAYMENTS = auto()
    CREDITS = auto()
    ORIGINAL_CREDITOR = auto()
    NOTICE_DATE = auto()
    TIME_BARRED = auto()
    LIMITATION_DATE = auto()
    LAST_PAYMENT_DATE = auto()
    STATUS = auto()
    RECALLED = auto()
    BANKRUPT = auto()
    DECEASED = auto()
    DISPUTED = auto()
    ATTORNEY = auto()
    WRONG_PERSON = auto()
    DO_NOT_CONTACT = auto()
    MAY_CONTACT = auto()


NUMBER = "(number|num|nbr|no|nr|id|ref|reference)"
DATE = "(date|dt)"
AMOUNT = "(amount|amt)"
# With the surest first. A payments file names its accounts in the same ways.
ACCOUNT_HEADINGS = (
    f"(account|acct|acc|ac){NUMBER}",
    f"account|acct|(loan|agreement|(loan|customer|client|creditor|debtor)(account|acct)){NUMBER}?",
    f"(our|file|case|debt|contract|invoice){NUMBER}",
)
CURRENCY_HEADINGS = ("currency(code)?|ccy|curr",)

_PERSON = "(customer|cust|debtor|dbtr|borrower|consumer|member|patient|(account|acct|card)holder)"
_OF = f"(primary)?{_PERSON}?s?"
_BALANCE = "(balance|bal)"
_PHONE = "(phone|ph|telephone|tel)"
_TEXT = "(sms|text|txt|texts|texting|textmessages?|tcpa|cell|mobile)"
_CONSENT = "(consent(ed|given)?|opt(ed)?in|permission|ok|allowed)"
_MAY = "(okto|okayto|can|may|allow|(consent|permission|optin)(to|for)?)"
_OPT_OUT = "(opt(ed)?out|unsubscribed?|stop|consent(revoked|withdrawn))"
_DO_NOT = "(donot|dont|no|stop|optout(of)?)"
_ITEMISED = "(itemi[sz](ation|ed))"
_CHARGE_OFF = "(charged?off|chgoff|co)"
_SINCE = f"((since|after|post)({_ITEMISED}{DATE}?|{_CHARGE_OFF})?)"
_LIMITATION = "(sol|statute(oflimitations?)?|limitations?)"


def _flag(words: str, details: str = "") -> tuple[str]:
    after = f"(flag|flg|ind|indicator|yn|status|requested|on|{DATE}{details})"
    return (f"{_OF}(is|has|in|{DATE}(of)?)?({words}){after}*",)


def _itemised(words: str) -> tuple[str, str]:
    sure = f"({_ITEMISED}|post{_CHARGE_OFF})({words})|({words}){_SINCE}"
    return sure, f"(total|accrued)?({words})({AMOUNT}|accrued|added|charged|made|due)?"


_HEADINGS: dict[Field, Sequence[str]] = {
    Field.ACCOUNT: (*ACCOUNT_HEADINGS, "ref(erence)?(number|num|no)?|id"),
    Field.CUSTOMER_ID: (f"{_PERSON}{NUMBER}", f"(person|party){NUMBER}|cif{NUMBER}?"),
    Field.NAME: (
        f"{_OF}(full)?name(lastfirst)?|nameof{_PERSON}|nameon(account|acct)",
        f"{_PERSON}|(account|acct|contact)name",
        "(company|business)(name)?",
    ),
    Field.FIRST_NAME: (f"{_OF}(first(name|nm)?|fname|givennames?|forenames?)|namefirst",),
    Field.MIDDLE_NAME: (f"{_OF}(middle(name|initial|init)?|mname|mi)",),
    Field.LAST_NAME: (f"{_OF}(last(name|nm)?|lname|familyname|surname)|namelast",),
    Field.NAME_SUFFIX: (f"{_OF}(name)?suffix",),
    Field.BALANCE: (
        f"(current|curr?|total|account|acct|outstanding|overdue|pastdue)*{_BALANCE}"
        f"(due|owed|owing|outstanding|{AMOUNT})?|(total|current)?{AMOUNT}(due|owed|owing|overdue"
        f"|outstanding|pastdue)|(outstanding|overdue|pastdue){AMOUNT}|(total)?outstanding"
        "|total(due|owed|owing)",
        f"(placed|placement|assigned|referred)({_BALANCE}|{AMOUNT})|({_BALANCE}|{AMOUNT})placed",
        f"(current)?{AMOUNT}|owed|owing|pastdue|overdue|(debt|arrears){AMOUNT}?",
    ),
    Field.BALANCE_DATE: (f"{_BALANCE}({DATE}|as(of|at){DATE}?)", f"as(of|at){DATE}?"),
    Field.CURRENCY: CURRENCY_HEADINGS,
    Field.CREDITOR: ("(current)?creditor(name)?", "lender(name)?", "client(name)?"),
    Field.DESCRIPTION: (
        "(debt|account)?(description|desc)",
        "product(type|name)?",
        "(debt|loan|credit)type",
        "(account|acct)type",
    ),
    Field.MOBILE: (
        f"{_OF}((mobile|mob|cell|cellular|wireless|sms)+{_PHONE}?{NUMBER}?1?|{_PHONE}(mobile|cell))",
        f"{_OF}((contact|best|main)?{_PHONE}{NUMBER}?1?|contact(number|no))",
    ),
    Field.PHONE_TYPE: (f"{_OF}({_PHONE}|line)1?type",),
    Field.EMAIL: (f"{_OF}email(address|addr|id)?1?", "(personal|home|contact)email(address)?"),
    Field.ADDRESS: (
        f"{_OF}(mailing|mail|postal)(address|addr|street)(line)?1?",
        f"{_OF}(home|street|billing|full)?(address|addr|street)(line)?1?",
    ),
    Field.ADDRESS_2: (
        f"{_OF}(mailing|mail|postal)(address|addr|street)(line)?2",
        f"{_OF}(home|street|billing)?(address|addr|street)(line)?2",
        "apt|apartment|unit|suite",
    ),
    Field.CITY: ("(mailing|mail)city", f"{_OF}(home|billing)?(city|town|citystate(zip)?)"),
    Field.STATE: (
        "(mailing|mail)state",
        f"{_OF}(home|billing)?(state(code|province)?|st|province)",
    ),
    Field.POSTCODE: (
        f"{_OF}(mailing|mail)(zip(code)?|post(al)?code)",
        f"{_OF}(home|billing)?(zip(code|cd|5|postal(code)?|postcode)?|post(al)?code|postal)",
        "zip(plus)?4",
    ),
    Field.DATE_OF_BIRTH: (f"{_OF}(dob|{DATE}ofbirth|birth({DATE}|day)|born)",),
    Field.TIME_ZONE: (f"{_OF}(timezone|tz)",),
    Field.SEGMENT: (
        "(customer|account|risk|portfolio)?segment(name|code)?",
        "portfolio(name)?",
        "cohort|pool",
        "(risk)?(tier|band)",
    ),
    Field.PAYMENT_LINK: ("pay(ment)?(link|url|page)",),
    Field.TEXT_CONSENT: _flag(f"{_TEXT}*{_CONSENT}|{_MAY}{_TEXT}"),
    Field.TEXT_OPT_OUT: _flag(f"{_TEXT}{_OPT_OUT}|{_DO_NOT}(sms|texts?|txt)|{_OPT_OUT}{_TEXT}"),
    Field.EMAIL_CONSENT: _flag(f"email{_CONSENT}|{_MAY}email"),
    Field.EMAIL_OPT_OUT: _flag(f"email{_OPT_OUT}|{_DO_NOT}email"),
    Field.NOTICE_CONSENT: _flag(
        f"(esign|(e|electronic)(notices?|delivery|disclosures?)){_CONSENT}?"
        f"|(e|electronic|notices?){_CONSENT}|{_MAY}(e|electronic)notices?"
    ),
    Field.ITEMISATION_DATE: (f"{_ITEMISED}{DATE}|{DATE}of{_ITEMISED}", f"{_CHARGE_OFF}{DATE}"),
    Field.ITEMISATION_AMOUNT: (
        f"{_ITEMISED}{DATE}?({AMOUNT}|{_BALANCE})"
        f"|({AMOUNT}|{_BALANCE})(owed)?(at|on|asof){_ITEMISED}{DATE}?",
        f"{_CHARGE_OFF}({AMOUNT}|{_BALANCE})|({AMOUNT}|{_BALANCE})at{_CHARGE_OFF}",
        f"principal({AMOUNT}|{_BALANCE})?",
    ),
    Field.INTEREST: _itemised("interest"),
    Field.FEES: _itemised("fees?"),
    Field.PAYMENTS: _itemised("payments(and)?credits|payments"),
    Field.CREDITS: _itemised("credits"),
    Field.ORIGINAL_CREDITOR: (f"(original|orig|{_ITEMISED}|{_CHARGE_OFF})creditor(name)?",),
    Field.NOTICE_DATE: (
        f"(validation(notice|letter)?|notice)({DATE}|sent({DATE}|on)?)"
        f"|{DATE}(validation)?noticesent",
    ),
    Field.TIME_BARRED: (
        f"(is)?((time|statute)barred|outofstat(ute)?|oos|{_LIMITATION}expired)(flag|ind|yn)?",
    ),
    Field.LIMITATION_DATE: (
        f"{_LIMITATION}(expiry|expiration|expires|exp|end)?{DATE}?|(outofstatute|oos){DATE}",
    ),
    Field.LAST_PAYMENT_DATE: (
        f"last(payment|pay|pmt|pymt|paid){DATE}|{DATE}(of)?last(payment|pay|pmt|paid)|lastpaidon",
        f"default{DATE}|{DATE}of(default|firstdelinquency)|dofd",
    ),
    Field.STATUS: (
        f"({_PERSON}|account|acct|loan|collections?|current|legal|placement|contact)?status"
        "(code|desc|description|reason)?|disposition|action|flags?|stops?(code|reason|type)"
        "|specialhandling|restrictions?|alerts?",
    ),
    Field.RECALLED: _flag("recall(ed)?|withdrawn?", "|reason"),
    Field.BANKRUPT: _flag(
        "bankrupt(cy)?|bky?|bnk|insolven(t|cy)", f"|chapter|filed|filing|case|{NUMBER}"
    ),
    Field.DECEASED: _flag("deceased|death|dod"),
    Field.DISPUTED: _flag("disputed?|fraud", "|reason"),
    Field.ATTORNEY: _flag(
        "(rep(resented)?by)?(attorney|atty|lawyer|counsel)(rep|represented|representation)?"
        "|represented",
        f"|name|firm|{_PHONE}",
    ),
    Field.WRONG_PERSON: _flag("wrong(person|party|number)"),
    Field.DO_NOT_CONTACT: _flag(
        "cease((and)?desist|contact|comm(unications?|s)?)?|dnc|(donot|dont|no|stop)(contact|call)"
        "|opt(ed)?out|unsubscribed?|stop"
    ),
    Field.MAY_CONTACT: _flag(f"{_MAY}contact|contact(able|allowed|ok)"),
}
ITEMISED_SUMS = (
    *(Field.ITEMISATION_AMOUNT, Field.INTEREST, Field.FEES, Field.PAYMENTS, Field.CREDITS),
)
MONEY = (Field.BALANCE, *ITEMISED_SUMS)
DATES = (
    *(Field.DATE_OF_BIRTH, Field.BALANCE_DATE, Field.ITEMISATION_DATE, Field.NOTICE_DATE),
    *(Field.LIMITATION_DATE, Field.LAST_PAYMENT_DATE),
)
VOCABULARY = Vocabulary(
    Field,
    Headings(_HEADINGS, MONEY),
    Field.ACCOUNT,
    repeatable=(
        *(Field.TEXT_CONSENT, Field.TEXT_OPT_OUT, Field.EMAIL_CONSENT, Field.EMAIL_OPT_OUT),
        *(Field.NOTICE_CONSENT, Field.STATUS, Field.RECALLED, Field.TIME_BARRED, Field.BANKRUPT),
        *(Field.DECEASED, Field.DISPUTED, Field.ATTORNEY, Field.WRONG_PERSON),
        *(Field.DO_NOT_CONTACT, Field.MAY_CONTACT),
    ),
    joinable=(Field.NAME, Field.ADDRESS, Field.DESCRIPTION, Field.SEGMENT, Field.CREDITOR),
)

# A column with such a heading is never passed over unless the mapping says so.
_MAY_FORBID_CONTACT = re.compile(
    r"bankr|bkcy|^bk|insolv|deceas|death|disput|(attorney|atty)(?!s?fee)|lawyer|represent"
    r"|(?<!de)cease|desist|donot|^dont|^dn[ct]|nocontact|opt(ed)?out|unsubscr|suppress|revo[kc]|recall"
    r"|withdr[ae]wn|fraud|barred|statute|(?<!house)(?<!thres)hold(?!er|ing)|scra(?![a-z])"
    r"|military|litig|^stop|block|restrict|exclu|vulnerab|breathing"
    r"|^(is|account)?closed(flag)?$"
)
_MAY_BE_A_PERMISSION = re.compile(r"consent|optin|permission|okto|^(is)?active(flag)?$")
_MAY_BE_THE_BALANCE = re.compile(r"balance|^bal|bal$|owed$|owing|outstanding")
_NAMES = (Field.NAME, Field.FIRST_NAME, Field.LAST_NAME)


def lay_out(mapping: Mapping, headings: Sequence[str]) -> Layout[Field]:
    """Raises ValueError, with the fix, for a header that won't do."""
    layout = VOCABULARY.lay_out(mapping, headings)
    layout.require(Field.ACCOUNT)
    columns = layout.columns
    _settle_client(layout)
    if Field.NAME in columns:
        has_parts = Field.FIRST_NAME in columns and Field.LAST_NAME in columns
        if columns[Field.NAME][0].rank == MAPPED or not has_parts:
            _settle_lone_name_part(layout)
    if Field.ADDRESS not in columns:
        _drop(layout, Field.ADDRESS_2, Field.CITY, Field.STATE)
    if not (Field.ITEMISATION_DATE in columns and Field.ITEMISATION_AMOUNT in columns):
        # Part of an itemisation would replace the whole of one that is stored.
        _drop(layout, Field.ITEMISATION_DATE, Field.ORIGINAL_CREDITOR, *ITEMISED_SUMS)
    if Field.MOBILE not in columns or columns[Field.MOBILE][0].rank == 0:
        _drop(layout, Field.PHONE_TYPE)
    if Field.BALANCE not in columns:
        _drop(layout, Field.BALANCE_DATE)
        _check_balance_is_not_overlooked(layout)
    return layout


def lay_out_recall(mapping: Mapping, headings: Sequence[str]) -> Layout[Field]:
    """Nothing in another column may keep an account from being recalled."""
    layout = VOCABULARY.lay_out(mapping, headings, only=[Field.ACCOUNT])
    layout.require(Field.ACCOUNT)
    return layout


def _has_name(layout: Layout[Field]) -> bool:
    return any(field in layout.columns for field in _NAMES)


def may_forbid_contact(heading: str) -> bool:
    return bool(_MAY_FORBID_CONTACT.search(heading_key(heading)))


def may_be_a_permission(heading: str) -> bool:
    return bool(_MAY_BE_A_PERMISSION.search(heading_key(heading)))


def _settle_client(layout: Layout[Field]) -> None:
    """An agency's client is the creditor, and a lender's is the debtor."""
    for column in layout.columns.get(Field.CREDITOR, ()):
        is_client = column.rank != MAPPED and heading_key(column.heading).startswith("client")
        if is_client and not _has_name(layout):
            raise ValueError(
                f"column {column} could be the debtor or the creditor; say which with --mapping,"
                f" as in [columns] name = {column.index + 1}"
            )


def _settle_lone_name_part(layout: Layout[Field]) -> None:
    """Beside a first name alone, "Name" is the last name, and the other way about."""
    columns = layout.columns
    whole = columns[Field.NAME][0]
    lacking = [part for part in (Field.FIRST_NAME, Field.LAST_NAME) if part not in columns]
    if len(lacking) == 1 and whole.rank != MAPPED and heading_key(whole.heading) == "name":
        columns[lacking[0]] = [replace(whole, field=lacking[0])]
        _drop(layout, Field.NAME)
    else:
        _drop(layout, Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME, Field.NAME_SUFFIX)


def _check_balance_is_not_overlooked(layout: Layout[Field]) -> None:
    for index in layout.unread:
        heading = layout.headings[index]
        if index not in layout.dismissed and _MAY_BE_THE_BALANCE.search(heading_key(heading)):
            raise ValueError(
                f"there is no balance column, unless it is {quoted(heading)};"
                f" {how_to_map(Field.BALANCE)}, or list that one under ignore"
            )


def _drop(layout: Layout[Field], *fields: Field) -> None:
    for field in fields:
        layout.columns.pop(field, None)
