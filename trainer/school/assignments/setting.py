"""Saving an assignment."""

from datetime import date
from typing import Any

from tables.lib.locks import exclusively

from ..models import Assignment, Completion, SchoolClass
from .standing import standings_in


def save_assignment(assignment: Assignment, target: dict[str, Any], due: date) -> None:
    """A form that is sent twice sets one. Under a new target, everyone is judged afresh."""
    school_class = assignment.school_class

    def has_target(each: Assignment) -> bool:
        return all(getattr(each, name) == value for name, value in target.items())

    with exclusively("class", school_class.pk):
        if assignment.pk is None:
            if any(map(has_target, school_class.assignments.filter(due=due))):
                return
        elif not has_target(assignment):
            _wait_for_answers(assignment.pk)
            assignment.completions.all().delete()
        for name, value in (target | {"due": due}).items():
            setattr(assignment, name, value)
        assignment.save()
        if assignment.skill:
            version = school_class.rule_version
            met = (
                Completion(assignment=assignment, user_id=each.user_id, rule_version=version)
                for each in standings_in(school_class, [assignment], school_class.user_ids)
                if each.is_met
            )
            Completion.objects.bulk_create(met, ignore_conflicts=True)


def delete_assignment(school_class: SchoolClass, assignment_id: int) -> None:
    with exclusively("class", school_class.pk):
        for assignment in school_class.assignments.filter(pk=assignment_id):
            _wait_for_answers(assignment.pk)
            assignment.delete()


def _wait_for_answers(assignment_id: int) -> None:
    """An answer that is completing the assignment holds its row."""
    list(Assignment.objects.select_for_update().filter(pk=assignment_id))
