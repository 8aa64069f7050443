import pytest

from eq_negotiator.negotiation.storage.zones import possible_zones

CHICAGO, NEW_YORK = "America/Chicago", "America/New_York"


@pytest.mark.parametrize(
    ("postcode", "mobile", "region", "zones"),
    [
        ("60614", "+13125550142", "US", (CHICAGO,)),
        ("02134-1000", "", "US", (NEW_YORK,)),
        ("60614", "+12125550142", "US", (CHICAGO, NEW_YORK)),
        ("00000", "+12125550142", "US", (NEW_YORK,)),
        ("60614", "+18005550142", "US", (CHICAGO,)),
        ("85001", "+13035550142", "US", ("America/Phoenix", "America/Denver")),
        ("00901", "", "US", ("America/Puerto_Rico",)),
        ("60614", "+442079460000", "US", (CHICAGO, "Europe/London")),
        ("SW1A 1AA", "", "GB", ("Europe/London",)),
    ],
)
def test_the_postcode_and_the_number_each_add_their_zones(postcode, mobile, region, zones):
    assert possible_zones(postcode, mobile, region) == zones


def test_in_an_area_code_that_spans_two_zones_the_exchange_decides():
    numbers = "+18504330142", "+18502220142"
    assert [possible_zones("", each, "US") for each in numbers] == [(CHICAGO,), (NEW_YORK,)]


def test_a_mobile_number_with_no_place_of_its_own_keeps_to_its_countrys_clock():
    assert possible_zones("", "+447400123456", "GB") == ("Europe/London",)


@pytest.mark.parametrize("mobile", ["", "+18005550142", "+15550100100"])
def test_with_nothing_to_go_by_every_zone_of_the_country_is_possible(mobile):
    zones = possible_zones("n/a", mobile, "US")
    assert zones[0] == NEW_YORK
    assert {CHICAGO, "America/Los_Angeles", "America/Anchorage", "Pacific/Honolulu"} < set(zones)
