"""Saving an assignment."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.utils import timezone

from tables.lib.locks import exclusively

from ..models import Assignment, Completion, SchoolClass
from .standing import standings_in


def save_assignment(
    assignment: Assignment,
    target: dict[str, Any],
    due: date,
    opens_on: date | None = None,
    user_ids: Collection[int] | None = None,
) -> Assignment:
    """With no `user_ids` it is for everyone. Under a new target, everyone is judged afresh.

    A new one that the class has already only adds its people, so a form sent twice sets one.
    """
    school_class = assignment.school_class
    terms = {"due": due, "opens_on": opens_on, "is_for_all": user_ids is None}

    def has_target(each: Assignment) -> bool:
        return all(getattr(each, name) == value for name, value in target.items())

    with exclusively("class", school_class.pk):
        is_new = assignment.pk is None
        if is_new:
            alike = filter(has_target, school_class.assignments.filter(**terms))
            assignment = next(alike, assignment)
        else:
            _wait_for_answers(assignment.pk)
            if not has_target(assignment):
                assignment.completions.all().delete()
        for name, value in (target | terms).items():
            setattr(assignment, name, value)
        assignment.save()
        if is_new:
            assignment.assignees.add(*user_ids or ())
        else:
            assignment.assignees.set(user_ids or ())
        if not assignment.has_opened:
            assignment.completions.all().delete()
        judge(assignment)
    return assignment


def assign_to(
    school_class: SchoolClass, target: dict[str, Any], due: date, user_ids: Collection[int]
) -> Assignment:
    """For these members alone, from now. Asked again with more people, it adds them.

    A skill's `target` has its `skill`, `level` and `percent`, and may have `milliseconds`.
    """
    return save_assignment(Assignment(school_class=school_class), target, due, None, user_ids)


def judge(assignment: Assignment) -> None:
    """Under the class's lock. Earlier practice counts, from the day on which it opens."""
    school_class = assignment.school_class
    if assignment.skill:
        version = school_class.rule_version
        met = (
            Completion(assignment=assignment, user_id=each.user_id, rule_version=version)
            for each in standings_in(school_class, [assignment], school_class.user_ids)
            if each.is_met
        )
        Completion.objects.bulk_create(met, ignore_conflicts=True)
    assignment.is_judged = assignment.has_opened
    assignment.save(update_fields=["is_judged"])


def judge_those_that_opened() -> None:
    waiting = Assignment.objects.filter(
        is_judged=False, opens_on__lte=timezone.localdate(), school_class__is_archived=False
    )
    for pk, class_id in list(waiting.values_list("pk", "school_class")):
        with exclusively("class", class_id):
            for assignment in waiting.filter(pk=pk):
                if assignment.school_class.rule_version.is_readable:
                    judge(assignment)


def delete_assignment(school_class: SchoolClass, assignment_id: int) -> None:
    with exclusively("class", school_class.pk):
        for assignment in school_class.assignments.filter(pk=assignment_id):
            _wait_for_answers(assignment.pk)
            assignment.delete()


def _wait_for_answers(assignment_id: int) -> None:
    """An answer that is completing the assignment holds its row."""
    list(Assignment.objects.select_for_update().filter(pk=assignment_id))
