"""The `[twilio]` section of the gateway's file."""

from typing import Self

from pydantic import Field, model_validator

from eq_negotiator.gateway.options import Authorities, BaseUrl, Secret, Section

# The forms of Twilio's copies differ from its own. Any of these is safe in a URL.
ID_PATTERN = r"^[0-9A-Za-z_-]{1,64}$"


class Options(Section, frozen=True):
    url: BaseUrl = "https://api.twilio.com"
    ca: Authorities | None = None
    account_sid: str = Field(pattern=ID_PATTERN)
    # Webhooks are signed with it, even when the calls use an API key.
    auth_token: Secret
    api_key_sid: str | None = Field(default=None, pattern=ID_PATTERN)
    api_key_secret: Secret | None = None
    # In E.164 form, or a short code. A sender's name would take no replies.
    from_number: str | None = Field(default=None, pattern=r"^(\+[1-9][0-9]{6,14}|[0-9]{3,8})$")
    messaging_service_sid: str | None = Field(default=None, pattern=ID_PATTERN)
    # In segments.
    per_second: float = Field(default=1, gt=0, allow_inf_nan=False)
    handles_keywords: bool = True
    wait_seconds: float = Field(default=4, ge=0, le=30)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.from_number or self.messaging_service_sid):
            raise ValueError("give from_number, messaging_service_sid or both")
        if (self.api_key_sid is None) != (self.api_key_secret is None):
            raise ValueError("api_key_sid and api_key_secret go together")
        return self

    @property
    def is_short_code(self) -> bool:
        return (self.from_number or "").isdecimal()
