"""The time zones in which a debtor may be (12 CFR 1006, comment 6(b)(1)(i)-2)."""

from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo

import zipcodes
from phonenumbers import country_code_for_region, is_valid_number, timezone

from eq_negotiator.domain.identity import canonical_postcode
from eq_negotiator.negotiation.storage.addresses import phone_number

# Zones that agree on all of these keep the same hours.
_SEASONS = [datetime(2027, month, 20, tzinfo=UTC) for month in (1, 3, 7, 10)]


def possible_zones(postcode: str, mobile: str, region: str) -> tuple[str, ...]:
    """The postcode's first. With nothing to go by, all of the country's."""
    zones = _of_zip_code(canonical_postcode(postcode)) if region == "US" else ()
    number = phone_number(mobile, region)
    if number and is_valid_number(number):
        found = timezone.time_zones_for_geographical_number(number)
        # A number with no place of its own gets every zone that shares its country code.
        is_placeless = len(found) > len(_of_country(region)) / 2
        is_at_home = number.country_code == country_code_for_region(region)
        zones += (
            ()
            if is_at_home and is_placeless
            else tuple(z for z in found if z != timezone.UNKNOWN_TIMEZONE)
        )
    return _distinct(zones or _of_country(region) or ("UTC",))


@lru_cache(50_000)
def _of_zip_code(code: str) -> tuple[str, ...]:
    if not (len(code) == 5 and code.isascii() and code.isdigit()):
        return ()
    return tuple(each["timezone"] for each in zipcodes.matching(code) if each["timezone"])


@cache
def _of_country(region: str) -> tuple[str, ...]:
    table = (files("tzdata") / "zoneinfo/zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines())
    return tuple(row[2] for row in rows if row[0] == region)


@lru_cache(1024)
def _distinct(zones: tuple[str, ...]) -> tuple[str, ...]:
    by_clock: dict[object, str] = {}
    for zone in zones:
        clock = tuple(each.astimezone(ZoneInfo(zone)).utcoffset() for each in _SEASONS)
        by_clock.setdefault(clock, zone)
    return tuple(by_clock.values())
