"""Phone numbers and e-mail addresses: one form for each, however it is spelt."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import product

import phonenumbers
from email_validator import EmailNotValidError, ValidatedEmail, validate_email
from phonenumbers import PhoneNumber, PhoneNumberFormat, ValidationResult

from eq_negotiator.domain.errors import InvalidFieldError

_SCHEME = re.compile(r"\A(?:tel|sms|smsto|callto|whatsapp|mailto):/*", re.I)
# Otherwise the library finds a number in any id that has ten digits.
_WRITTEN_AS_A_NUMBER = re.compile(r"[\W\d]*\d[\W\d]*(?:(?:x|ext)\W*\d+|;.*)?", re.I)
_GMAIL = ("gmail.com", "googlemail.com")
# Elsewhere, "dana+bills" may be another person's mailbox.
_IGNORE_TAGS = {*_GMAIL, "outlook.com", "hotmail.com", "live.com", "icloud.com", "proton.me"}
_DASHES = "-‐‑‒–—−"


@lru_cache(1024)
def canonical(address: str, region: str) -> str:
    """`region` is the country of a number that has no country code."""
    if number := phone_number(address, region):
        return f"{number.country_code}{phonenumbers.national_significant_number(number)}"
    if email := mailbox(address):
        name, domain = email.local_part.casefold(), email.ascii_domain.casefold()
        if domain in _GMAIL:
            name, domain = name.replace(".", ""), _GMAIL[0]
        return f"{name.partition('+')[0] if domain in _IGNORE_TAGS else name}@{domain}"
    return _as_typed(address)


@lru_cache(64)
def spellings(address: str, region: str) -> frozenset[str]:
    """Every form that a stored hash of this address may have been made from.

    Release 0.1.0 hashed an address nearly as it was typed, and after erasure only the hash is
    left, so the likely ways of typing it are all tried.
    """
    typed = {address}
    if number := phone_number(address, region):
        forms = product(("", "tel:"), _layouts(number), _DASHES)
        typed |= {scheme + layout.replace("-", dash) for scheme, layout, dash in forms}
    elif email := mailbox(address):
        names = (f"{email.local_part}@{domain}" for domain in (email.domain, email.ascii_domain))
        forms = product(("", "mailto:", "<"), names, ("", ">", "."))
        typed |= set(map("".join, forms))
    return frozenset({canonical(address, region), *map(_as_typed, typed)} - {""})


def as_dialled(address: str, region: str) -> str:
    """In the form that a provider takes: E.164, or a bare mailbox."""
    if number := phone_number(address, region):
        return phonenumbers.format_number(number, PhoneNumberFormat.E164)
    return email.normalized if (email := mailbox(address)) else address


def check_phone_number(address: str, region: str, field: str) -> None:
    if phone_number(address, region) is None:
        advice = f"one from outside {region} needs its country code"
        raise InvalidFieldError(field, f"is not a possible phone number; {advice}")


def is_written_as_a_number(address: str) -> bool:
    return bool(_WRITTEN_AS_A_NUMBER.fullmatch(_bare(address)))


@lru_cache(1024)
def phone_number(address: str, region: str) -> PhoneNumber | None:
    """None unless it has a length that its country's numbers can have."""
    if not is_written_as_a_number(address):
        return None
    text, readings = _bare(address), []
    # Many gateways leave the plus sign out, or write it as 00.
    for reading in (text, f"+{text.removeprefix('00')}"):
        with suppress(phonenumbers.NumberParseException):
            number = phonenumbers.parse(reading, region)
            if phonenumbers.is_possible_number_with_reason(number) == ValidationResult.IS_POSSIBLE:
                readings.append(number)
    return readings[0] if readings else None


@lru_cache(1024)
def mailbox(address: str) -> ValidatedEmail | None:
    try:
        return validate_email(
            _bare(address).removesuffix("."),
            allow_display_name=True,
            allow_quoted_local=True,
            check_deliverability=False,
            test_environment=True,
        )
    except EmailNotValidError:
        return None


def _bare(address: str) -> str:
    """A number copied from a phone's contacts brings invisible marks with it."""
    text = unicodedata.normalize("NFKC", address)
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return _SCHEME.sub("", visible.strip())


def _as_typed(address: str) -> str:
    is_plain_number = re.fullmatch(r"[0-9\s().+-]+", address)
    return re.sub(r"\D" if is_plain_number else r"\s", "", address).casefold()


def _layouts(number: PhoneNumber) -> set[str]:
    code = number.country_code
    national, dashed = (
        phonenumbers.format_number(number, layout)
        for layout in (PhoneNumberFormat.NATIONAL, PhoneNumberFormat.RFC3966)
    )
    dashed = dashed.removeprefix(f"tel:+{code}-")
    locals_ = (national, dashed, dashed.replace("-", ""), "-".join(re.findall(r"\d+", national)))
    prefixes = ("", f"+{code}", f"+{code}-", f"{code}-", f"00{code}", f"011{code}")
    return set(map("".join, product(prefixes, locals_)))
