"""Assigning each person the skills that are marked "Needs recheck" for them."""

from collections import defaultdict
from collections.abc import Collection
from copy import copy
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.lib.locks import exclusively
from trainer.course.keys import Keys
from trainer.course.progress.mastery import Stage

from ..assignments.setting import assign_to, delete_assignment
from ..assignments.standing import Standing, standings_in
from ..models import Assignment, Enrolment, Recheck, SchoolClass
from ..overview.heat import HeatMap
from ..overview.readiness import readiness_of

DAYS_FOR_A_RECHECK = 7


class Target(NamedTuple):
    skill: str
    level: int
    percent: int


# The ids of the users who need each.
Rechecks = dict[Target, list[int]]


def rechecks_under(
    school_class: SchoolClass, version: RuleVersion, members: QuerySet[Enrolment]
) -> Rechecks:
    """If the class had that version. It reads a lot, so call it before taking a lock.

    Each target is one that clears the mark: the class's accuracy at the top level for whoever had
    shown the skill, and at the first level for whoever had only begun it.
    """
    as_it_would_be = copy(school_class)
    as_it_would_be.rule_version = version
    heat, found = HeatMap(as_it_would_be, among=members), defaultdict(list)
    readiness = readiness_of(as_it_would_be, members, heat)
    for pk, user_id in members.filter(user__is_active=True).values_list("pk", "user"):
        standing = readiness[pk]
        barring = standing.to_recheck if standing.tested_under else []
        for (skill, levels, goal), cell in zip(heat.columns, heat.cells_of(user_id), strict=True):
            if cell.stage is Stage.RECHECK or skill in barring:
                was_shown = cell.was_accurate or skill in barring
                level = levels[-1] if was_shown else levels[0]
                found[Target(skill.name, level, goal.percent)].append(user_id)
    return dict(found)


def assign_rechecks(school_class: SchoolClass, rechecks: Rechecks) -> None:
    """Under the class's lock. Nobody gets one that they are doing already."""
    members, due = school_class.user_ids, timezone.localdate() + timedelta(DAYS_FOR_A_RECHECK)
    needing = {pk for user_ids in rechecks.values() for pk in user_ids}.intersection(members)
    doing = {
        (each.assignment.skill, each.assignment.level, each.user_id)
        for each in standings_in(school_class, _set_earlier(school_class), list(needing))
        if each.is_to_do
    }
    for target, user_ids in rechecks.items():
        new = [pk for pk in user_ids if pk in needing and (*target[:2], pk) not in doing]
        if new:
            assignment = assign_to(school_class, target._asdict(), due, new)
            Recheck.objects.get_or_create(assignment=assignment)


def withdraw_rechecks(school_class: SchoolClass, until_now: int) -> None:
    """Those of skills whose keys have changed again, from whoever would have them to do.

    They would be overdue at once, or ask for what is no longer needed.
    """
    changed = [skill.name for skill in Keys(school_class.rule_version).changed(until_now)]
    earlier = list(_set_earlier(school_class).filter(skill__in=changed))
    _withdraw(school_class, earlier, school_class.user_ids)


def _withdraw(school_class: SchoolClass, rechecks: list[Assignment], among: list[int]) -> None:
    unmet = defaultdict(list)
    for each in standings_in(school_class, rechecks, among):
        if not each.is_met:
            unmet[each.assignment].append(each.user_id)
    for assignment, user_ids in unmet.items():
        assignment.assignees.remove(*user_ids)
        if not (assignment.assignees.exists() or assignment.completions.exists()):
            delete_assignment(school_class, assignment.pk)


def release_rechecks(user_id: int) -> None:
    """After a pass in a table test, which will do for a skill that they had never drilled."""
    theirs = Assignment.objects.filter(recheck__isnull=False, is_for_all=False, assignees=user_id)
    asking = SchoolClass.objects.filter(pk__in=theirs.values("school_class"), is_archived=False)
    for school_class in asking.select_related("rule_version"):
        version, member = school_class.rule_version, school_class.members.filter(user=user_id)
        if not (version.is_readable and member.exists()):
            continue
        needed = {target.skill for target in rechecks_under(school_class, version, member)}
        with exclusively("class", school_class.pk):
            school_class.refresh_from_db(fields=["rule_version"])
            if school_class.rule_version_id == version.pk:
                needless = _set_earlier(school_class).exclude(skill__in=needed)
                _withdraw(school_class, list(needless), [user_id])


def rechecks_to_do(members: Collection[Enrolment]) -> list[Standing]:
    by_class = defaultdict(list)
    for each in members:
        by_class[each.school_class_id].append(each.user_id)
    rechecks = Assignment.objects.filter(recheck__isnull=False, is_for_all=False)
    classes = SchoolClass.objects.filter(
        pk__in=rechecks.filter(school_class__in=by_class).values("school_class")
    )
    return [
        standing
        for each in classes.select_related("rule_version")
        if each.rule_version.is_readable
        for standing in standings_in(each, _set_earlier(each), by_class[each.pk])
        if standing.is_to_do
    ]


def _set_earlier(school_class: SchoolClass) -> QuerySet[Assignment]:
    """One that an instructor has since given to everyone is their own."""
    return school_class.assignments.filter(recheck__isnull=False, is_for_all=False)
