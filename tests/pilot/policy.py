"""The two pilots' policies. The checker reads the same figures that the servers are given."""

from dataclasses import dataclass

BANK, SENDER = "Harbor Bank", "Harbor"
AGENCY, AGENCY_ADDRESS = "Northside Recovery", "PO Box 12, Tulsa, OK 74101"
DAILY_LIMIT = 40
LINK = "https://pay.example.com/{account_id}"


@dataclass(frozen=True)
class Pace:
    """What a trial may change, with the defaults that the docs give."""

    waits: tuple[int, ...] = (3, 4, 7, 7, 7)
    remind_days: int = 3
    grace_days: int = 3
    broken_days: int = 21


CHANGED = Pace(waits=(2, 6, 5, 5), remind_days=2, grace_days=4, broken_days=14)

_HOLDOUT_TRIAL = "percent = 12\nholdout = true"
_CHANGED_TRIAL = f"""percent = 40
[trial.outreach]
waits = {list(CHANGED.waits)}
[trial.payments]
remind_days = {CHANGED.remind_days}
grace_days = {CHANGED.grace_days}
broken_days = {CHANGED.broken_days}"""


@dataclass(frozen=True)
class Policy:
    third_party: bool
    holdout: bool

    def toml(self):
        agency = f'role = "third-party"\nname = "{AGENCY}"\naddress = "{AGENCY_ADDRESS}"'
        creditor = f'role = "creditor"\nname = "{BANK}"'
        return f"""
[sender]
name = "{SENDER}"
[collector]
{agency if self.third_party else creditor}
[mandate]
max_plan_days = 365
min_settlement_percent = 70
[outreach]
daily_limit = {DAILY_LIMIT}
[payments]
link = "{LINK}"
[trial]
name = "pilot"
{_HOLDOUT_TRIAL if self.holdout else _CHANGED_TRIAL}
"""


CREDITOR_WITH_A_HOLDOUT = Policy(third_party=False, holdout=True)
AGENCY_WITH_A_CHANGED_POLICY = Policy(third_party=True, holdout=False)
