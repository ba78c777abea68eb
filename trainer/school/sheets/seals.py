"""Carries a file and its list in the preview's own forms, so that a preview saves nothing."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core import signing
from django.utils.translation import gettext as _

from .faults import refusal

_LIFETIME = timedelta(hours=12)


@dataclass(frozen=True)
class Seal:
    """What is sealed for one `destination` opens for no other."""

    destination: str

    def of_list(self, listed: Any) -> str:
        return self._signer("list").sign_object(listed, compress=True)

    def open_list(self, sealed: str) -> Any:
        with _unexpired():
            return self._signer("list").unsign_object(sealed, max_age=_LIFETIME)

    def of_file(self, content: bytes) -> str:
        return self._signer("file").sign(urlsafe_b64encode(zlib.compress(content)).decode())

    def open_file(self, sealed: str) -> bytes:
        with _unexpired():
            packed = self._signer("file").unsign(sealed, max_age=_LIFETIME)
        return zlib.decompress(urlsafe_b64decode(packed))

    def _signer(self, what: str) -> signing.TimestampSigner:
        return signing.TimestampSigner(salt=f"cutcard.{self.destination}.{what}")


@contextmanager
def _unexpired() -> Iterator[None]:
    try:
        yield
    except signing.BadSignature as error:
        raise refusal(_("This preview has expired. Choose the file again.")) from error
