"""A page of the feed, with the words of each record as they stand now."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.lib.sent import whole_number

from ..assignments.words import title_of
from ..models import (
    Assignment,
    Briefing,
    Certificate,
    FeedEntry,
    JournalEntry,
    Recertification,
    SignOff,
    Sitting,
)
from ..models.records import failing_since
from .events import Event
from .listing import list_new_records

FIELDS = (
    *("cursor", "id", "event", "at"),
    *("person_number", "person_id", "person_name", "class_number", "class_name"),
    *("title", "percent", "rules", "rule_version", "by", "tested_on", "acknowledged_at"),
    *("certificate", "certificate_status", "expires_on"),
)

Record = dict[str, Any]
# The particulars of some sources, by id.
Described = Iterator[tuple[int, Record]]


class UnknownCursorError(Exception):
    pass


class Page(NamedTuple):
    records: list[Record]
    cursor: str
    has_more: bool


def page_after(cursor: str, limit: int) -> Page:
    """An empty cursor is the beginning. Raises UnknownCursorError."""
    later = FeedEntry.objects.filter(pk__gt=_place_of(cursor)).order_by("pk")
    if not later[limit:].exists():
        list_new_records()
    found = list(later.select_related("enrolment__user", "enrolment__school_class")[: limit + 1])
    records = _records_of(found[:limit])
    return Page(records, records[-1]["cursor"] if records else cursor, len(found) > limit)


def _cursor_of(entry: FeedEntry) -> str:
    """With the time, since a restored backup gives its next places to other records."""
    return f"c{entry.pk}x{entry.listed_at:%y%m%d%H%M%S%f}"


def _place_of(cursor: str) -> int:
    if not cursor:
        return 0
    entry = FeedEntry.objects.filter(pk=whole_number(cursor[1:].partition("x")[0]) or 0).first()
    if entry is None or _cursor_of(entry) != cursor:
        raise UnknownCursorError
    return entry.pk


def _records_of(entries: list[FeedEntry]) -> list[Record]:
    sources = defaultdict(set)
    for entry in entries:
        sources[Event(entry.event)].add(entry.source)
    particulars = {
        (event, pk): found
        for event, describe in _DESCRIBERS.items()
        if event in sources
        for pk, found in describe(sources[event])
    }
    versions = RuleVersion.objects.select_related("rule_set").in_bulk({e.part for e in entries})
    records = []
    for entry in entries:
        own = particulars.get((Event(entry.event), entry.source), {})
        if entry.event == Event.ASSIGNMENT_COMPLETED:
            met = Assignment(school_class=entry.enrolment.school_class, **entry.facts)
            own = {"title": title_of(met)} | _rules(versions.get(entry.part))
        records.append(dict.fromkeys(FIELDS) | _in_common(entry) | own)
    return records


def _in_common(entry: FeedEntry) -> Record:
    person, school_class = entry.enrolment.user, entry.enrolment.school_class
    key = entry.event, entry.source, entry.enrolment_id, int(entry.happened_at.timestamp())
    return {
        "cursor": _cursor_of(entry),
        "id": "-".join(map(str, filter(None, [*key, entry.target]))),
        "event": entry.event,
        "at": _time(entry.happened_at),
        "person_number": person.pk,
        "person_id": person.username,
        "person_name": person.name,
        "class_number": school_class.pk,
        "class_name": school_class.name,
    }


def _time(moment: datetime | None) -> str | None:
    return timezone.localtime(moment).isoformat(timespec="seconds") if moment else None


def _rules(version: RuleVersion | None) -> Record:
    return {"rules": version.rule_set.name, "rule_version": version.number} if version else {}


def _exams(ids: Collection[int]) -> Described:
    for sat in Sitting.objects.filter(pk__in=ids).select_related("rule_version__rule_set"):
        yield sat.pk, {"title": sat.title, "percent": sat.percent} | _rules(sat.rule_version)


def _briefings(ids: Collection[int]) -> Described:
    for each in Briefing.objects.filter(pk__in=ids).select_related("after__rule_set"):
        yield each.pk, {"acknowledged_at": _time(each.acknowledged_at)} | _rules(each.after)


def _table_tests(ids: Collection[int]) -> Described:
    for test in SignOff.objects.filter(pk__in=ids).select_related("rule_version__rule_set"):
        told = {"by": test.assessor, "tested_on": test.tested_on.isoformat()}
        yield test.pk, told | _rules(test.rule_version)


def _certificates(ids: Collection[int]) -> Described:
    issued = Certificate.objects.filter(pk__in=ids).select_related("enrolment")
    failing = failing_since(issued.values_list("enrolment__user", flat=True))
    for each in issued:
        each.suspended_since, stated = failing.get(each.enrolment.user_id), each.statement
        told = {name: stated.get(name) for name in ("rules", "rule_version", "tested_on")}
        told["certificate"], told["by"] = each.pk, stated.get("issuer")
        told["certificate_status"] = each.status if each.has_holder else "anonymised"
        yield each.pk, told | {"expires_on": each.expires_on.isoformat()}


def _of_certificates(numbers: dict[int, Any], **changed: None) -> Described:
    described = dict(_certificates(set(numbers.values())))
    return ((pk, described[number] | changed) for pk, number in numbers.items())


def _recertifications(ids: Collection[int]) -> Described:
    finished = Recertification.objects.filter(pk__in=ids)
    return _of_certificates(dict(finished.values_list("pk", "certificate")))


def _changes_of_status(ids: Collection[int]) -> Described:
    logged = JournalEntry.objects.filter(pk__in=ids).values_list("pk", "details__certificate")
    return _of_certificates(dict(logged), by=None, tested_on=None)


def _revocations(ids: Collection[int]) -> Described:
    return _of_certificates({pk: pk for pk in ids}, by=None, tested_on=None)


_DESCRIBERS: dict[Event, Callable[[Collection[int]], Described]] = {
    Event.EXAM_PASSED: _exams,
    Event.BRIEFING_PASSED: _briefings,
    Event.TABLE_TEST_PASSED: _table_tests,
    Event.TABLE_TEST_FAILED: _table_tests,
    Event.CERTIFICATE_ISSUED: _certificates,
    Event.RECERTIFIED: _recertifications,
    Event.CERTIFICATE_SUSPENDED: _changes_of_status,
    Event.CERTIFICATE_REINSTATED: _changes_of_status,
    Event.CERTIFICATE_REVOKED: _revocations,
}
