"""The lender's first file: 200 seeded accounts."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import count, product

ACCOUNTS = 200

_HOMES = [
    ("10001", "212"),
    ("60614", "312"),
    ("80202", "303"),
    ("85004", "602"),
    ("94103", "415"),
    ("96813", "808"),
]
_GIVEN = "Ana Ben Cara Dev Elsa Femi Gita Hugo Ines Jon Kira Luis Mona Nils"
_FAMILY = "Abara Brandt Chen Diaz Evans Fofana Greco Haddad Ito Jensen Kaur Lopez Moreau Novak"


@dataclass(frozen=True)
class Sums:
    """An itemisation."""

    amount: Decimal
    interest: Decimal
    fees: Decimal
    payments: Decimal
    credits: Decimal

    @classmethod
    def coming_to(cls, balance):
        interest, fees, payments, credited = map(Decimal, ("41.07", "25.00", "50.00", "3.19"))
        amount = balance - interest - fees + payments + credited
        return cls(amount, interest, fees, payments, credited)

    @property
    def total(self):
        return self.amount + self.interest + self.fees - self.payments - self.credits


@dataclass(frozen=True)
class Row:
    account: str
    debtor: str
    name: str
    balance: Decimal
    segment: str
    mobile: str | None
    email: str | None
    postcode: str | None
    born: date | None
    itemisation: Sums | None = None
    street: str = "18 Elm St, Springfield"
    balance_date: date | None = None
    time_zone: str | None = None
    text_consent: bool | None = True
    notice_consent: bool | None = None
    notice_date: date | None = None
    time_barred: bool | None = None
    limitation_date: date | None = None
    last_payment_date: date | None = date(2025, 9, 30)
    recalled: bool | None = None
    bankrupt: bool = False


ITEMISED_ON = date(2025, 10, 31)

# How many debtors differ from the usual row in each way.
_ODDITIES = [
    (14, {"email": None}),
    (10, {"mobile": None}),
    (6, {"mobile": None, "postcode": None}),
    (3, {"time_zone": "America/Anchorage"}),
    (4, {"text_consent": None}),
    (4, {"text_consent": False}),
    (3, {"text_consent": None, "email": None}),
    (2, {"text_consent": False, "email": None}),
    (5, {"born": None}),
    (3, {"born": None, "postcode": None}),
    (3, {"itemisation": None}),
    (2, {"itemisation": Sums.coming_to(Decimal("99.99"))}),
    (4, {"notice_date": date(2026, 2, 20)}),
    (2, {"time_barred": True}),
    (2, {"limitation_date": date(2026, 1, 15)}),
    (2, {"last_payment_date": date(2022, 6, 1)}),
    (2, {"last_payment_date": date(2022, 6, 1), "time_barred": False}),
    (2, {"bankrupt": True}),
]
_ACCOUNTS_EACH = [2] * 12 + [3] * 4


def first_file(random):
    names = [" ".join(each) for each in product(_GIVEN.split(), _FAMILY.split())]
    random.shuffle(names)
    lines = {area: count() for _, area in _HOMES}
    kinds = [(1, changes) for debtors, changes in _ODDITIES for _ in range(debtors)]
    kinds += [(accounts, {}) for accounts in _ACCOUNTS_EACH]
    kinds += [(1, {})] * (ACCOUNTS - sum(accounts for accounts, _ in kinds))
    rows = []
    for number, (accounts, changes) in enumerate(kinds):
        postcode, area = random.choice(_HOMES)
        if random.random() < 0.2:
            _, area = random.choice(_HOMES)
        person = {
            "debtor": f"customer-{number}",
            "name": names[number],
            "mobile": f"+1{area}55501{next(lines[area]):02}",
            "email": f"customer{number}@example.com",
            "postcode": postcode,
            "born": date(1950, 1, 1) + timedelta(random.randrange(17_000)),
            "notice_consent": random.random() < 0.3,
        }
        rows += [replace(_account(random, person), **changes) for _ in range(accounts)]
    random.shuffle(rows)
    return [replace(row, account=f"00{41000 + place}") for place, row in enumerate(rows)]


def _account(random, person):
    balance = Decimal(random.randrange(30_000, 110_000)) / 100
    segment = random.choice(["cards", "loans", "overdrafts", ""])
    return Row("", balance=balance, segment=segment, itemisation=Sums.coming_to(balance), **person)
