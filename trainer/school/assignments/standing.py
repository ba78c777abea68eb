"""Who has met which assignment, read from running totals in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils import timezone

from tables.blackjack.rules import SPOTS
from tables.houserules.models import RuleVersion
from trainer.course.keys import Keys
from trainer.course.material import course_of_class
from trainer.course.trainee import Trainee
from trainer.drills.course import Course, all_skills
from trainer.drills.marks import SCORED_ANSWERS, Goal, Mark, Score, for_classes, read_marks
from trainer.drills.skill import Skill
from trainer.models import Shift
from trainer.models.practice import scores_of
from trainer.models.shifts import WRITTEN

from ..models import Assignment, Completion, SchoolClass, set_for
from ..skill_scores import scored_standings
from .shift_counts import Dealt, Hardness, Marks

# Each assignment, with the ids of those of whom it is asked.
Asked = dict[Assignment, Collection[int]]


@dataclass(frozen=True, slots=True)
class Standing:
    """`score` is of a skill. `shifts` counts those that were good enough, and `short_on_money`
    those that missed only the mark for money. `only_if_excused` would have been good enough, but
    for the mistakes that the trainee marked as misheard. `good_shifts` are under any rules.

    An assignment has lapsed if the class's rules no longer have its skill at its level. It needs a
    recheck if it is met only by what was done under rules with other keys.
    """

    assignment: Assignment
    user_id: int
    is_met: bool
    is_lapsed: bool = False
    score: Score | None = None
    shifts: int = 0
    needs_recheck: bool = False
    short_on_money: int = 0
    only_if_excused: int = 0
    good_shifts: Sequence[Dealt] = ()

    @property
    def is_to_do(self) -> bool:
        return not (self.is_met or self.is_lapsed)

    @property
    def is_overdue(self) -> bool:
        return self.is_to_do and self.assignment.is_past_due


def _by_level(scores: Iterable[Sequence[Any]]) -> dict[int, Score]:
    return {level: Score(*figures) for level, *figures in scores}


def meets(assignment: Assignment, marks: Sequence[Mark], answers: int = SCORED_ANSWERS) -> bool:
    return _is_met_by(assignment, _by_level(scores_of(marks, answers)), answers)


def _is_met_by(assignment: Assignment, scores: dict[int, Score], answers: int) -> bool:
    """A higher level proves a lower one."""
    goal = Goal(assignment.percent, assignment.milliseconds or 0, answers)
    return any(
        score.is_accurate(goal) and (assignment.milliseconds is None or score.is_quick(goal))
        for level, score in scores.items()
        if level >= (assignment.level or 1)
    )


def players_asked(assignment: Assignment, version: RuleVersion | None = None) -> int:
    """A full table is enough, where the class's rules have since been given fewer spots."""
    version = version or assignment.school_class.rule_version
    spots = version.house.rules.spots if version.is_readable else len(SPOTS)
    return int(min((assignment.options or {}).get("players", 0), spots))


def has_level(course: Course, assignment: Assignment) -> bool:
    skill = course.skill(assignment.skill)
    return skill is not None and course.levels(skill)[-1] >= (assignment.level or 1)


def _of_skills(
    school_class: SchoolClass, assignments: Asked, user_ids: Collection[int], keys: Keys
) -> Iterable[Standing]:
    course = course_of_class(school_class)
    named = {each.skill: course.skill(each.skill) for each in assignments}
    skills = {name: skill for name in named if (skill := named[name] or all_skills().get(name))}
    rows = scored_standings(school_class, keys, skills.values()).filter(
        user__in=user_ids, skill__in=skills
    )
    scored = {}
    for user_id, name, stored, marks in rows.values_list("user", "skill", "scores", "marks"):
        if marks is not None:
            own = for_classes(read_marks(marks), [school_class.pk])
            stored = scores_of(keys.counting(skills[name], own), skills[name].scored_answers)
        scored[user_id, name] = _by_level(stored)
    kept = Completion.objects.filter(assignment__in=list(assignments), user__in=user_ids)
    met_under = defaultdict(list)
    for pk, user_id, version_id in kept.values_list("assignment", "user", "rule_version"):
        met_under[pk, user_id].append(version_id)
    for assignment, asked in assignments.items():
        is_lapsed = not has_level(course, assignment)
        skill = skills.get(assignment.skill)
        for user_id in asked:
            versions = met_under[assignment.pk, user_id]
            if skill is None:
                yield Standing(assignment, user_id, bool(versions), is_lapsed)
                continue
            scores = scored.get((user_id, skill.name), {})
            is_kept = any(keys.are_same(skill, pk) for pk in versions)
            is_met = is_kept or _is_met_by(assignment, scores, skill.scored_answers)
            score = scores.get(assignment.level or 1) or Score.of(())
            was_met = bool(versions) and not is_met
            yield Standing(assignment, user_id, is_met, is_lapsed, score, needs_recheck=was_met)


def _of_shifts(
    school_class: SchoolClass, assignments: Asked, user_ids: Collection[int], keys: Keys
) -> Iterable[Standing]:
    # An exercise can be learnt by heart, and an exam's audition would tell its result early.
    shifts = Shift.objects.filter(
        rule_set=school_class.rule_set_id,
        user__in=user_ids,
        ended_at__gte=min(each.counts_from for each in assignments),
        summary__is_finished=True,
        sitting=None,
    ).exclude(carried__has_key=WRITTEN)
    if school_class.archived_at:
        shifts = shifts.filter(ended_at__lte=school_class.archived_at)
    dealt = defaultdict(list)
    is_current = cache(lambda version_id: not keys.changed(version_id))
    figures = ("summary__percent", "summary__money_percent", "summary__unexcused")
    rows = shifts.values_list("user", "mode", "options", "ended_at", "rule_version", *figures)
    for user_id, mode, options, ended_at, version_id, percent, money, unexcused in rows:
        marks = Marks.of(percent, money)
        strictly = Marks.of(**marks._asdict() | unexcused) if unexcused else marks
        shift = Dealt(
            Hardness.of(mode, options),
            marks,
            strictly,
            ended_at,
            version_id,
            is_current(version_id),
        )
        dealt[user_id].append(shift)
    for assignment, asked in assignments.items():
        players = players_asked(assignment, school_class.rule_version)
        hardness = Hardness.of(assignment.mode, {**(assignment.options or {}), "players": players})
        since, least = (
            assignment.counts_from,
            Marks.of(assignment.percent, assignment.money_percent),
        )
        for user_id in asked:
            theirs = (each for each in dealt[user_id] if each.ended_at >= since)
            hard_enough = [each for each in theirs if each.hardness.reaches(hardness)]
            yield _by_shifts(assignment, user_id, hard_enough, least)


def _by_shifts(assignment: Assignment, user_id: int, shifts: list[Dealt], least: Marks) -> Standing:
    good = [each for each in shifts if each.strictly.reach(least)]
    current = [each.as_marked for each in shifts if each.is_current]
    accurate = [marks for marks in current if marks.percent >= least.percent]
    as_marked = sum(marks.reach(least) for marks in accurate)
    count, wanted = sum(each.is_current for each in good), assignment.shifts or 1
    return Standing(
        assignment,
        user_id,
        count >= wanted,
        shifts=count,
        needs_recheck=count < wanted <= len(good),
        short_on_money=len(accurate) - as_marked,
        only_if_excused=as_marked - count,
        good_shifts=good,
    )


def asked_of(assignments: Iterable[Assignment], user_ids: Collection[int]) -> Asked:
    """Among these users."""
    listed, chosen = list(assignments), defaultdict(set)
    named = Assignment.assignees.through.objects.filter(
        assignment__in=[each for each in listed if not each.is_for_all]
    )
    for pk, user_id in named.filter(user__in=user_ids).values_list("assignment", "user"):
        chosen[pk].add(user_id)
    return {
        each: user_ids if each.is_for_all else [pk for pk in user_ids if pk in chosen[each.pk]]
        for each in listed
    }


def standings_in(
    school_class: SchoolClass, assignments: Iterable[Assignment], user_ids: Collection[int]
) -> list[Standing]:
    """One for each assignment that has opened and each user whom it is for, earliest due first."""
    opened = asked_of((each for each in assignments if each.has_opened), user_ids)
    found = list[Standing]()
    keys = Keys(school_class.rule_version)
    if skills := {each: asked for each, asked in opened.items() if each.skill and asked}:
        found += _of_skills(school_class, skills, user_ids, keys)
    if shifts := {each: asked for each, asked in opened.items() if not each.skill and asked}:
        found += _of_shifts(school_class, shifts, user_ids, keys)
    return sorted(found, key=lambda each: (each.assignment.due, each.assignment.pk))


def behind_in(
    school_class: SchoolClass, among: Collection[int] | None = None
) -> dict[int, list[Assignment]]:
    """The members who have overdue assignments, by user id."""
    overdue = school_class.assignments.filter(due__lt=timezone.localdate())
    behind = defaultdict(list)
    user_ids = school_class.user_ids if among is None else among
    for standing in standings_in(school_class, overdue, user_ids):
        if standing.is_overdue:
            behind[standing.user_id].append(standing.assignment)
    return dict(behind)


def standings_of(user_id: int, classes: Iterable[SchoolClass]) -> list[Standing]:
    """The earliest due first."""
    found = (
        standing
        for each in classes
        for standing in standings_in(each, each.assignments.all(), [user_id])
    )
    return sorted(found, key=lambda each: (each.assignment.due, each.assignment.pk))


def still_to_open(user_id: int, classes: Iterable[SchoolClass]) -> list[Assignment]:
    """Theirs, the first to open first."""
    later = Assignment.objects.filter(school_class__in=classes, opens_on__gt=timezone.localdate())
    theirs = later.filter(set_for(user_id)).select_related("school_class__rule_version")
    return list(theirs.order_by("opens_on", "due", "pk"))


def keep_what_is_met(trainee: Trainee, skill: Skill) -> None:
    """Inside the transaction that records an answer, for the classes that have its keys."""
    keys, marks, user_id = trainee.keys, trainee.marks(skill), trainee.user_id
    if len(marks) < skill.scored_answers:
        return
    classes = [each.pk for each in trainee.classes if keys.are_same(skill, each.rule_version_id)]
    kept = Completion.objects.filter(user=user_id, rule_version=trainee.version)
    theirs = Assignment.objects.filter(set_for(user_id), skill=skill.name)
    unmet = theirs.filter(school_class__in=classes).exclude(pk__in=kept.values("assignment"))

    def is_met(assignment: Assignment) -> bool:
        own = for_classes(marks, [assignment.school_class_id])
        is_open = assignment.is_open_on(timezone.localdate())
        return is_open and meets(assignment, own, skill.scored_answers)

    if not (ids := [each.pk for each in unmet if is_met(each)]):
        return
    # Read again under a lock, since the instructor may be changing a target or deleting one.
    locked = theirs.select_for_update().filter(pk__in=ids)
    met = [
        Completion(assignment=each, user_id=user_id, rule_version=trainee.version)
        for each in locked.order_by("pk")
        if is_met(each)
    ]
    Completion.objects.bulk_create(met, ignore_conflicts=True)
