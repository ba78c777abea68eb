"""Gives each record its place in the feed.

A record gets one when a reader first asks after it was committed, and not when it is made. So no
slow transaction can put a record behind a reader's cursor, and records that are older than the
feed are in it too.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import BigIntegerField, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from tables.lib.locks import exclusively
from tables.lib.storage import let_others_write, reading

from ..exams.finishing import finish_overdue
from ..models import (
    Briefing,
    BriefingDuty,
    Certificate,
    Enrolment,
    FeedEntry,
    JournalEntry,
    Recertification,
    SignOff,
    Sitting,
)
from .completions import new_completions
from .events import Event

ENTRIES_A_TRANSACTION = 1000
_ORDER = {event: place for place, event in enumerate(Event)}


def list_new_records() -> None:
    finish_overdue(Sitting.objects.all())
    with reading():
        new = [entry for source in _sources() for entry in _unlisted(*source)]
        new += new_completions()
    new.sort(key=lambda each: (each.happened_at, _ORDER[Event(each.event)], each.source))
    for start in range(0, len(new), ENTRIES_A_TRANSACTION):
        if start:
            let_others_write()
        with exclusively("records feed"):
            batch = new[start : start + ENTRIES_A_TRANSACTION]
            FeedEntry.objects.bulk_create(batch, ignore_conflicts=True)


def _sources() -> list[tuple[Event, QuerySet[Any], Any, str]]:
    """Each event's rows, how to find the enrolment of one, and the field that has its time."""
    own = F("enrolment")
    asked = BriefingDuty.objects.filter(briefing=OuterRef("pk")).order_by("pk")
    first_to_ask = Subquery(asked.values("enrolment")[:1])
    logged = JournalEntry.objects.alias(number=Cast(KT("details__certificate"), BigIntegerField()))
    holder = Subquery(Certificate.objects.filter(pk=OuterRef("number")).values("enrolment"))
    suspended = logged.filter(action=JournalEntry.Action.SUSPENSION)
    reinstated = logged.filter(action=JournalEntry.Action.REINSTATEMENT)
    return [
        (Event.ENROLLED, Enrolment.objects.all(), F("pk"), "joined_at"),
        (Event.EXAM_PASSED, Sitting.objects.filter(is_passed=True), own, "finished_at"),
        (Event.BRIEFING_PASSED, Briefing.objects.all(), first_to_ask, "passed_at"),
        (Event.TABLE_TEST_PASSED, SignOff.objects.filter(is_passed=True), own, "saved_at"),
        (Event.TABLE_TEST_FAILED, SignOff.objects.filter(is_passed=False), own, "saved_at"),
        (Event.CERTIFICATE_ISSUED, Certificate.objects.all(), own, "issued_at"),
        (Event.RECERTIFIED, Recertification.objects.all(), own, "finished_at"),
        (Event.CERTIFICATE_SUSPENDED, suspended, holder, "made_at"),
        (Event.CERTIFICATE_REINSTATED, reinstated, holder, "made_at"),
        (Event.CERTIFICATE_REVOKED, Certificate.objects.all(), own, "revoked_at"),
    ]


def _unlisted(event: Event, rows: QuerySet[Any], whose: Any, when: str) -> Iterator[FeedEntry]:
    listed = FeedEntry.objects.filter(event=event, source=OuterRef("pk"))
    new = rows.filter(~Exists(listed), **{f"{when}__isnull": False}).annotate(whose=whose)
    for pk, enrolment_id, at in new.values_list("pk", "whose", when):
        yield FeedEntry(event=event, source=pk, enrolment_id=enrolment_id, happened_at=at)
