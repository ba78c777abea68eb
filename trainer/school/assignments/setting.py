"""Saving an assignment."""

from datetime import date
from typing import Any

from tables.storage import writing

from ..models import Assignment, Completion
from .standing import standings_in


def save_assignment(assignment: Assignment, target: dict[str, Any], due: date) -> None:
    """A form that is sent twice sets one. Under a new target, everyone is judged afresh."""
    school_class = assignment.school_class

    def has_target(each: Assignment) -> bool:
        return all(getattr(each, name) == value for name, value in target.items())

    with writing():
        if assignment.pk is None:
            if any(map(has_target, school_class.assignments.filter(due=due))):
                return
        elif not has_target(assignment):
            assignment.completions.all().delete()
        for name, value in (target | {"due": due}).items():
            setattr(assignment, name, value)
        assignment.save()
        if assignment.skill:
            members = list(school_class.members.values_list("user", flat=True))
            met = (
                Completion(assignment=assignment, user_id=standing.user_id)
                for standing in standings_in(school_class, [assignment], members)
                if standing.is_met
            )
            Completion.objects.bulk_create(met, ignore_conflicts=True)
