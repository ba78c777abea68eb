"""What the provider says about a person, as far as it is believed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

LONGEST = 255
# Entra ID sends the second in place of the first: the address's domain is the tenant's own.
_VERIFYING_CLAIMS = ("email_verified", "xms_edov")
_YES = (True, "true", "1")


@dataclass(frozen=True)
class Identity:
    issuer: str
    subject: str
    staff_id: str = ""
    verified_email: str = ""
    has_unverified_email: bool = False

    @property
    def name(self) -> str:
        return self.verified_email or self.staff_id or self.subject


def identity_in(claims: Mapping[str, Any], id_claim: str) -> Identity:
    """From an ID token that has been validated."""
    if not (subject := _text(claims["sub"])):
        raise ValueError("The ID token has no usable subject")
    email = _text(claims.get("email"))
    is_verified = any(claims.get(claim) in _YES for claim in _VERIFYING_CLAIMS)
    return Identity(
        claims["iss"],
        subject,
        staff_id=_text(claims.get(id_claim)).strip() if id_claim else "",
        verified_email=email if is_verified else "",
        has_unverified_email=bool(email) and not is_verified,
    )


def _text(claim: object) -> str:
    text = str(claim) if type(claim) in (str, int) else ""
    return text if len(text) <= LONGEST and text.isprintable() else ""
