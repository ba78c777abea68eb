"""Carries a file and its people in the preview's own forms, so that a preview saves nothing."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from datetime import timedelta

from django.core import signing
from django.utils.translation import gettext as _

from .faults import refusal
from .reader import Person

_LIFETIME = timedelta(hours=12)


def seal(people: list[Person], class_id: int) -> str:
    return _signer("people", class_id).sign_object([astuple(p) for p in people], compress=True)


def unseal(sealed: str, class_id: int) -> list[Person]:
    with _unexpired():
        rows = _signer("people", class_id).unsign_object(sealed, max_age=_LIFETIME)
    return [Person(*row) for row in rows]


def seal_file(content: bytes, class_id: int) -> str:
    return _signer("file", class_id).sign(urlsafe_b64encode(zlib.compress(content)).decode())


def unseal_file(sealed: str, class_id: int) -> bytes:
    with _unexpired():
        packed = _signer("file", class_id).unsign(sealed, max_age=_LIFETIME)
    return zlib.decompress(urlsafe_b64decode(packed))


def _signer(what: str, class_id: int) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"cutcard.roster.{what}.{class_id}")


@contextmanager
def _unexpired() -> Iterator[None]:
    try:
        yield
    except signing.BadSignature as error:
        raise refusal(_("This preview has expired. Choose the file again.")) from error
