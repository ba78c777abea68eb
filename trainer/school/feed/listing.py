"""Gives each record its place in the feed.

A record gets one when a reader first asks after it was committed, and not when it is made. So no
slow transaction can put a record behind a reader's cursor, and records that are older than the
feed are in it too.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from tables.lib.locks import exclusively
from tables.lib.storage import let_others_write, reading

from ..assignments.standing import standings_in
from ..exams.finishing import finish_overdue
from ..models import (
    Assignment,
    Briefing,
    BriefingDuty,
    Certificate,
    Completion,
    Enrolment,
    FeedEntry,
    JournalEntry,
    Recertification,
    SchoolClass,
    SignOff,
    Sitting,
)
from .events import Event

ENTRIES_A_TRANSACTION = 1000
# A class that was archived this long before the last listing had been seen whole by then.
_SETTLED = timedelta(hours=1)
_TARGET = ("skill", "level", "shifts", "mode", "options")
_ORDER = {event: place for place, event in enumerate(Event)}


def list_new_records() -> None:
    finish_overdue(Sitting.objects.all())
    with reading():
        new = [entry for source in _sources() for entry in _unlisted(*source)]
        completed = list(_completions())
        new += [*completed, *_met_without_a_completion(completed)]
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


def _completed(met: Assignment, enrolment_id: int, version_id: int, at: datetime) -> FeedEntry:
    return FeedEntry(
        event=Event.ASSIGNMENT_COMPLETED,
        source=met.pk,
        part=version_id,
        enrolment_id=enrolment_id,
        happened_at=at,
        facts={name: getattr(met, name) for name in _TARGET},
    )


def _completions() -> Iterator[FeedEntry]:
    theirs = Enrolment.objects.filter(
        user=OuterRef("user"), school_class=OuterRef("assignment__school_class")
    )
    listed = FeedEntry.objects.filter(
        event=Event.ASSIGNMENT_COMPLETED,
        source=OuterRef("assignment"),
        enrolment=OuterRef("whose"),
        part=OuterRef("rule_version"),
    )
    stored = Completion.objects.annotate(whose=Subquery(theirs.values("pk")))
    new = list(
        stored.filter(~Exists(listed)).values_list("assignment", "whose", "rule_version", "met_at")
    )
    assignments = Assignment.objects.in_bulk({pk for pk, *_rest in new})
    return (_completed(assignments[pk], whose, under, at) for pk, whose, under, at in new)


def _met_without_a_completion(completed: list[FeedEntry]) -> Iterator[FeedEntry]:
    """Shifts, which are judged when they are read, and skills that were learnt before joining."""
    classes = SchoolClass.objects.select_related("rule_version")
    if last := FeedEntry.objects.order_by("pk").last():
        classes = classes.filter(Q(archived_at=None) | Q(archived_at__gt=last.listed_at - _SETTLED))
    just_now = {(each.source, each.enrolment_id) for each in completed}
    for school_class in classes:
        if not school_class.rule_version.is_readable:
            continue
        entries = FeedEntry.objects.filter(
            event=Event.ASSIGNMENT_COMPLETED, enrolment__school_class=school_class
        )
        listed = set(entries.values_list("source", "enrolment", "part"))
        ever = just_now | {(source, whose) for source, whose, _part in listed}
        joined = {each.user_id: each for each in school_class.enrolments.all()}
        for standing in standings_in(school_class, school_class.assignments.all(), joined):
            met, whose, shift = standing.assignment, joined[standing.user_id], standing.met_by
            if shift and shift.ended_at <= (whose.left_at or timezone.now()):
                if (met.pk, whose.pk, shift.version_id) not in listed:
                    yield _completed(met, whose.pk, shift.version_id, shift.ended_at)
            elif standing.is_met and not whose.left_at and (met.pk, whose.pk) not in ever:
                since = max(whose.joined_at, met.counts_from)
                yield _completed(met, whose.pk, school_class.rule_version_id, since)
