"""Says whose fault a failure is, from its status (RFC 3463) or else from the server's words.

Retiring a good address ends all mail to it, so a failure that is unclear is not the address's.
"""

import re
import ssl

# Not within an IP address or a version number.
_STATUS = re.compile(r"(?<![\w.])[245]\.[0-7]\.\d{1,3}(?!\.?\d)")
_REPLY_CODE = re.compile(r"(?<![\w.$£€])5[0-5]\d[ :-]")
_ADDRESS = re.compile(r"(?<!\S)\S*@\S*")
_BAD_ADDRESS_STATUSES = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10"}
# Servers give these for every sort of failure.
_VAGUE_STATUS = re.compile(r"|5\.[0135]\.0|5\.2\.1|5\.4\.4|5\.5\.[14]")
_WHO = r"(?:user|recipient|mailbox|address|account|domain|host)"
_NO_SUCH_ADDRESS = re.compile(
    rf"\b(?:unknown|invalid|illegal|no such|bad|unroute?able|non-?existent) (?:\w+ )?{_WHO}"
    rf"|{_WHO} (?:\w+ ){{0,6}}?(?:unknown|not found|not exist|doesn't exist|unavailable|disabled"
    r"|inactive|deactivated|discontinued|not local)\b"
    r"|\b(?:no mailbox|not a valid mailbox|(?:doesn't|does not) have an? \S+ account)",
    re.I,
)
_ANOTHER_CAUSE = re.compile(
    r"\b(?:quota|full|storage|too (?:large|big|many)|spam|block|black ?list|policy|reputation"
    r"|virus|dmarc|spf|dkim|rate\b|temporar|client host)",
    re.I,
)
_OUR_STATUSES = {"5.1.7", "5.1.8", "5.4.5", "5.7.8", "5.7.9", "5.7.11", "5.7.57", "5.7.60"}
_OUR_FAULT = re.compile(
    r"\b(?:relay(?:ing)? (?:\w+ ){0,2}(?:denied|not|prohibited)|(?:unable|permitted) to relay"
    r"|authentication (?:is )?required|not authenticated|sender (?:address|verify|rejected|denied)"
    r"|SendAsDenied|SubmissionQuotaExceeded|address is not verified)",
    re.I,
)


def status_in(text: str) -> str:
    """The first that says something, such as "5.1.1", or else the first, or else nothing."""
    found: list[str] = _STATUS.findall(text)
    telling = (each for each in found if not each.endswith(".0"))
    return next(telling, found[0] if found else "")


def blames_the_address(status: str, words: str) -> bool:
    """For a permanent failure."""
    prose = _prose(words)
    if blames_us(status, words) or _ANOTHER_CAUSE.search(prose):
        return False
    is_said_in_words = _VAGUE_STATUS.fullmatch(status) and _NO_SUCH_ADDRESS.search(prose)
    return status in _BAD_ADDRESS_STATUSES or bool(is_said_in_words)


def quotes_a_refusal(words: str) -> bool:
    """As in "550 no such user". The number alone could be a sum of money."""
    has_a_reason = status_in(words) or _NO_SUCH_ADDRESS.search(_prose(words))
    return bool(_REPLY_CODE.search(words) and has_a_reason)


def blames_us(status: str, words: str) -> bool:
    """Our login, our own address or our allowance, which no other message would get past."""
    return status in _OUR_STATUSES or bool(_OUR_FAULT.search(_prose(words)))


def _prose(words: str) -> str:
    """Without addresses, which can hold any word."""
    return " ".join(_ADDRESS.sub(" ", words).split())


def describe(error: BaseException) -> str:
    """Without the error's message, which may quote the server, an address or a secret."""
    for each in (error, error.__cause__):
        if isinstance(each, ssl.SSLCertVerificationError):
            return f"its certificate was not accepted ({each.verify_message})"
        if isinstance(each, ssl.SSLError):
            return "TLS failed; check its port and security"
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    return f"the exchange ended in {type(error.__cause__ or error).__name__}"
