"""The checklist of one table test. It travels in the test's form, so no edit changes it midway."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.core import signing

from ..models import Enrolment
from .checklist import Words, for_the_reader
from .own_checklist import OwnChecklist


class Sheet(NamedTuple):
    version_id: int
    items: list[tuple[str, Words]]

    @property
    def texts(self) -> dict[str, str]:
        """By item, in the reader's language."""
        return {item: for_the_reader(words) for item, words in self.items}

    def marked(self, marks: Mapping[str, str]) -> list[dict[str, Any]]:
        """For storing. It holds its own words, so a later change to the list alters no record."""
        return [{"item": item, "mark": marks[item], "words": words} for item, words in self.items]


def sheet_for(enrolment: Enrolment) -> Sheet:
    version = enrolment.rule_version
    listed = OwnChecklist(enrolment.school_class, version.house).items
    return Sheet(version.pk, [(item.key, item.words) for item in listed])


def seal(sheet: Sheet, enrolment: Enrolment) -> str:
    return _signer(enrolment).sign_object(sheet, compress=True)


def unseal(sealed: str, enrolment: Enrolment) -> Sheet | None:
    try:
        version_id, items = _signer(enrolment).unsign_object(sealed)
    except signing.BadSignature:
        return None
    return Sheet(version_id, [(item, words) for item, words in items])


def _signer(enrolment: Enrolment) -> signing.Signer:
    return signing.Signer(salt=f"cutcard.table-test.{enrolment.pk}")
