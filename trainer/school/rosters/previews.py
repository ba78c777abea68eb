"""Carries previewed people to the import in the form itself, so that a preview saves nothing."""

from dataclasses import astuple
from datetime import timedelta

from django.core import signing
from django.utils.translation import gettext as _

from .faults import refusal
from .reader import Person

_LIFETIME = timedelta(hours=12)


def seal(people: list[Person], class_id: int) -> str:
    return signing.dumps([astuple(p) for p in people], salt=_salt(class_id), compress=True)


def unseal(sealed: str, class_id: int) -> list[Person]:
    try:
        rows = signing.loads(sealed, salt=_salt(class_id), max_age=_LIFETIME)
    except signing.BadSignature as error:
        raise refusal(_("This preview has expired. Choose the file again.")) from error
    return [Person(*row) for row in rows]


def _salt(class_id: int) -> str:
    return f"cutcard.roster.{class_id}"
