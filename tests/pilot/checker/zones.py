"""Where a debtor may be, and when it is a decent hour there."""

from datetime import date
from zoneinfo import ZoneInfo

_BY_ZIP_OR_AREA_CODE = {
    code: ZoneInfo(zone)
    for zone, codes in {
        "America/New_York": ("10001", "212"),
        "America/Chicago": ("60614", "312"),
        "America/Denver": ("80202", "303"),
        "America/Phoenix": ("85004", "602"),
        "America/Los_Angeles": ("94103", "415"),
        "Pacific/Honolulu": ("96813", "808"),
    }.items()
    for code in codes
}
_ALL_STATES = frozenset({*_BY_ZIP_OR_AREA_CODE.values(), ZoneInfo("America/Anchorage")})
MEMORIAL_DAY = date(2026, 5, 25)
OPENS, CLOSES = 8, 21


def zones_of(row):
    if row.time_zone:
        return frozenset({ZoneInfo(row.time_zone)})
    codes = row.postcode, row.mobile and row.mobile[2:5]
    return frozenset(_BY_ZIP_OR_AREA_CODE[code] for code in codes if code) or _ALL_STATES


def local_times(row, time):
    return [time.astimezone(zone) for zone in zones_of(row)]


def local_dates(row, time):
    return {each.date() for each in local_times(row, time)}


def within_hours(row, time):
    return all(OPENS <= each.hour < CLOSES for each in local_times(row, time))


def on_holiday(row, time):
    return MEMORIAL_DAY in local_dates(row, time)
