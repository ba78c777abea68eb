"""Figures that change whenever a member may have become ready or behind, or ceased to be.

They are read from the records themselves, so no writer has to remember to tell anyone.
Whatever `Board` comes to judge by must move one of them.
"""

from collections.abc import Hashable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max
from django.utils import timezone

from tables.lib.plain_sql import fetch

from ..briefings.outstanding import unbriefed_among
from ..models import Assignment, SchoolClass
from .heat import HeatMap
from .readiness import exams_set_for

# An answer adds to a standing's time, and one that is taken back lowers its count. Sittings, tests
# and certificates are only added, and then finished or revoked once. Anonymising changes the
# username. The large tables are read from their indexes alone.
_STAMPS = """SELECT e.id, e.user_id, CAST(e.joined_at AS TEXT), u.username,
    (SELECT SUM(answered) || ' ' || SUM(milliseconds) FROM trainer_skillstanding
        WHERE user_id = e.user_id AND rule_set_id = %s),
    (SELECT COUNT(ended_at) FROM trainer_shift WHERE user_id = e.user_id AND rule_set_id = %s),
    (SELECT COUNT(*) FROM school_completion WHERE user_id = e.user_id),
    (SELECT COUNT(*) FROM school_sitting WHERE enrolment_id = e.id),
    (SELECT COUNT(*) FROM school_sitting WHERE enrolment_id = e.id AND finished_at IS NULL),
    (SELECT COUNT(*) FROM school_enrolment o JOIN school_signoff t ON t.enrolment_id = o.id
        WHERE o.user_id = e.user_id),
    (SELECT COUNT(*) + COUNT(c.revoked_at) FROM school_enrolment o
        JOIN school_certificate c ON c.enrolment_id = o.id WHERE o.user_id = e.user_id),
    (SELECT COUNT(*) + COUNT(finished_at) + COUNT(cancelled_at) FROM school_recertification
        WHERE enrolment_id = e.id)
    FROM school_enrolment e JOIN accounts_user u ON u.id = e.user_id
    WHERE e.school_class_id = %s AND e.left_at IS NULL ORDER BY u.sort_key, e.id"""

Stamp = tuple[Hashable, ...]


def stamps_of_members(school_class: SchoolClass) -> dict[int, Stamp]:
    """By enrolment, in the order of the roll."""
    unbriefed, rule_set_id = unbriefed_among(school_class.members), school_class.rule_set_id
    rows = fetch(_STAMPS, rule_set_id, rule_set_id, school_class.pk)
    return {row[0]: (*row, row[1] in unbriefed) for row in rows}


class ClassStamp(NamedTuple):
    """What everyone in a class is judged by."""

    day: str
    version_id: int
    archived_at: datetime | None
    skills: list[Stamp]
    exams: set[int]
    overdue: list[Stamp]
    assignees: dict[str, int]


def stamp_of_class(school_class: SchoolClass, heat: HeatMap) -> ClassStamp:
    today = timezone.localdate()
    overdue = school_class.assignments.filter(due__lt=today)
    chosen = Assignment.assignees.through.objects.filter(assignment__in=overdue)
    return ClassStamp(
        day=today.isoformat(),
        version_id=school_class.rule_version_id,
        archived_at=school_class.archived_at,
        skills=[(c.skill.name, c.skill.is_elective, *c.levels, c.goal) for c in heat.columns],
        exams=set(exams_set_for(school_class).values_list("pk", flat=True)),
        overdue=list(overdue.values_list()),
        assignees=chosen.aggregate(Count("pk"), Max("pk")),
    )
