"""Writes a believable placement file of any size, and a policy under which it is worked."""

import csv
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random

POLICY = """\
format = 1
version = "import-benchmark"
profile = "us-consumer"

[outreach]
holidays = ""

[sender]
name = "Harbor"

[collector]
name = "Harbor Recovery LLC"
address = "100 Main St, Chicago, IL 60601"
"""

_HEADER = (
    *("Acct #", "Cust No", "Borrower Name", "Cell Phone", "E-mail", "Street Address", "City"),
    *("ST", "Zip", "DOB", "Current Balance", "Creditor", "Product", "Charge-Off Date"),
    *("Charge-Off Balance", "Interest", "Fees", "SMS Consent", "Segment", "Status", "Branch"),
    "Time Zone",
)
_FIRST_NAMES = ("DANA", "MARCUS", "ERIN", "THOMAS", "PRIYA", "JUNE", "LUIS", "TASHA", "ANDRE")
_LAST_NAMES = ("REYES", "OKAFOR", "SULLIVAN", "NGUYEN", "PATEL", "ALVAREZ", "BROOKS", "KIM")
_PLACES = (
    ("312", "Chicago", "IL", "60614"),
    ("404", "Atlanta", "GA", "30308"),
    ("617", "Boston", "MA", "02134"),
    ("713", "Houston", "TX", "77007"),
    ("206", "Seattle", "WA", "98103"),
    ("303", "Denver", "CO", "80205"),
    ("602", "Phoenix", "AZ", "85016"),
    ("313", "Detroit", "MI", "48214"),
    ("215", "Philadelphia", "PA", "19147"),
    ("503", "Portland", "OR", "97214"),
    ("973", "Newark", "NJ", "07104"),
    ("415", "San Francisco", "CA", "94110"),
)
_PRODUCTS = (("Personal loan", "Loans"), ("Credit card", "Cards"), ("Overdraft", "Overdrafts"))
_SECOND_ACCOUNTS, _BANKRUPT, _CONSENTING = 0.08, 0.002, 0.85


def write_placement_file(path: Path, rows: int) -> None:
    """One customer in ten is where it is now noon, so that outreach runs at any hour."""
    random, customer = Random(0), 0
    at_noon = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerows([["Harbor Bank placements"], [], _HEADER])
        for number in range(1, rows + 1):
            customer += number == 1 or random.random() > _SECOND_ACCOUNTS
            zone = "" if customer % 10 else at_noon
            writer.writerow([f"{number:08}", *_person(customer), *_debt(random), zone])


def _person(customer: int) -> list[str]:
    random = Random(customer)
    first, last = random.choice(_FIRST_NAMES), random.choice(_LAST_NAMES)
    line, place = divmod(customer, len(_PLACES))
    area, *town = _PLACES[place]
    born = date(1950, 1, 1) + timedelta(random.randrange(19_000))
    return [
        f"C-{customer}",
        f"{last}, {first}",
        f"({area}) {555 + line // 10_000}-{line % 10_000:04}",
        f"{first}.{last}{customer}@example.com".lower(),
        f"{random.randrange(1, 9000)} Alder St",
        *town,
        f"{born:%m/%d/%Y}",
    ]


def _debt(random: Random) -> list[str]:
    cents = (random.randrange(20_000, 1_500_000), random.randrange(20_000), 2500)
    product, segment = random.choice(_PRODUCTS)
    return [
        _dollars(sum(cents)),
        "Harbor Bank",
        product,
        "08/31/2025",
        *map(_dollars, cents),
        "Y" if random.random() < _CONSENTING else "N",
        segment,
        "Bankrupt" if random.random() < _BANKRUPT else "Charged off",
        f"{random.randrange(50):03}",
    ]


def _dollars(cents: int) -> str:
    return f"${cents // 100:,}.{cents % 100:02}"
