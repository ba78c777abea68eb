"""Who may use which plan, and how much of it they get."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.wording.sentences import list_text
from trainer.drills.course import Course

from ..access import classes_taught_by
from ..models import Plan
from . import six_weeks
from .content import Content
from .fitting import Fitting

SHIPPED = "plan-six-weeks"


def plans_kept_by(user: Any) -> QuerySet[Plan]:
    """Those that they may change. They could read all that is in one in its class."""
    return Plan.objects.filter(source__in=classes_taught_by(user))


def plans_open_to(user: Any) -> QuerySet[Plan]:
    """For an instructor or an admin."""
    return Plan.objects.filter(Q(source__in=classes_taught_by(user)) | Q(is_shared=True))


def key_of(plan: Plan) -> str:
    """Its value in the New class form."""
    return f"plan-{plan.pk}"


class Offer(NamedTuple):
    """A plan as one instructor gets it, less so many questions that are `withheld` from them."""

    name: str
    content: Content
    plan: Plan | None = None
    is_theirs: bool = False
    withheld: int = 0

    @classmethod
    def shipped(cls) -> "Offer":
        return cls(str(six_weeks.NAME), six_weeks.content())

    @classmethod
    def to(cls, user: Any, plan: Plan) -> "Offer":
        whole = Content.from_json(plan.content)
        if plans_kept_by(user).filter(pk=plan.pk).exists():
            return cls(plan.name, whole, plan, is_theirs=True)
        secrets = sum(each["is_for_exams"] for each in whole.material.every_question)
        return cls(plan.name, whole.without_secrets(), plan, withheld=secrets)

    @property
    def key(self) -> str:
        return key_of(self.plan) if self.plan else SHIPPED

    @property
    def path(self) -> str:
        return (
            reverse("school:plan", args=[self.plan.pk])
            if self.plan
            else reverse("school:six_weeks")
        )

    def notes_on(self, fitting: Fitting) -> list[str]:
        """Once it has been fitted."""
        return self._on_secrets() + fitting.notes + self._on_new_skills(fitting.course)

    def _on_new_skills(self, course: Course) -> list[str]:
        """A plan from rules with no side bets would not teach them, and nobody would notice."""
        if not (self.plan and self.plan.source.rule_version.is_readable):
            return []
        before = Course(self.plan.source.rule_version.house)
        assigned = {task.target.get("skill") for task in self.content.tasks}
        new = [
            str(skill.title)
            for skill in course.skills
            if not (skill.is_elective or skill.name in assigned or before.skill(skill.name))
        ]
        told = _("These rules also use skills that the plan does not assign: %(what)s.")
        return [told % {"what": list_text(new)}] if new else []

    def _on_secrets(self) -> list[str]:
        told = ngettext(
            "%(count)s question for exams only stays with the team that wrote it.",
            "%(count)s questions for exams only stay with the team that wrote them.",
            self.withheld,
        )
        return [told % {"count": self.withheld}] if self.withheld else []
