"""The form that sets a class's targets, or the house's."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from trainer.course.material import goals_of, stock_goal
from trainer.drills.course import GROUP_TITLES
from trainer.drills.marks import SCORED_ANSWERS
from trainer.drills.skill import Skill
from trainer.models import Target
from trainer.school.shared_forms import SharedForm

from ..fields import NumberField, SecondsField, seconds_text
from .shelf import Shelf

# Percent and milliseconds.
Figures = tuple[int | None, int | None]
_NONE: Figures = (None, None)


class TargetRow(NamedTuple):
    group: str
    skill: Skill
    fields: tuple[forms.BoundField, forms.BoundField]


class TargetsForm(SharedForm):
    """A blank leaves a figure to the house, or to stock. Unlisted skills keep what they have."""

    merges = True

    def __init__(self, shelf: Shelf, skills: list[Skill], data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.shelf, self.skills, self.row_id = shelf, skills, shelf.rule_set.pk
        self._of_the_house = goals_of(shelf.rule_set.pk) if shelf.school_class else {}
        self._rows = {row.skill: (row.percent, row.milliseconds) for row in shelf.targets}
        for skill in skills:
            self._add_fields(skill)

    def _own(self, skill: Skill, figures: Figures) -> Figures:
        """The house has no need to state a stock figure. A class may pin any."""
        if self.shelf.school_class:
            return figures
        (percent, time), stock = figures, stock_goal(skill)
        return (
            None if percent == stock.percent else percent,
            None if time == stock.milliseconds else time,
        )

    def _saved(self, skill: Skill) -> Figures:
        return self._own(skill, self._rows.get(skill.name, _NONE))

    def _add_fields(self, skill: Skill) -> None:
        blank, words = self._of_the_house.get(skill.name, stock_goal(skill)), {"skill": skill.title}
        percent = NumberField(1, 100, label=_("%(skill)s: accuracy in percent") % words)
        percent.widget.attrs["placeholder"] = blank.percent
        seconds = SecondsField(required=False, label=_("%(skill)s: seconds per answer") % words)
        seconds.widget.attrs["placeholder"] = seconds_text(blank.milliseconds)
        percent.initial, milliseconds = self._saved(skill)
        seconds.initial = milliseconds and seconds_text(milliseconds)
        self.fields |= {f"{skill.name}-percent": percent, f"{skill.name}-seconds": seconds}

    @property
    def has_short_lessons(self) -> bool:
        return any(skill.scored_answers < SCORED_ANSWERS for skill in self.skills)

    @property
    def rows(self) -> list[TargetRow]:
        return [
            TargetRow(
                str(GROUP_TITLES[skill.group]),
                skill,
                (self[f"{skill.name}-percent"], self[f"{skill.name}-seconds"]),
            )
            for skill in self.skills
        ]

    def save(self) -> dict[str, dict[str, Figures]]:
        """Under the shelf's lock. Returns what each changed skill `was` and is `now`."""
        changed, chosen = {}, self.cleaned_data
        for skill in self.skills:
            typed = chosen[f"{skill.name}-percent"], chosen[f"{skill.name}-seconds"]
            was, now = self._saved(skill), self._own(skill, typed)
            if now == was:
                continue
            changed[skill.name] = {"was": was, "now": now}
            self.shelf.targets.filter(skill=skill.name).delete()
            if now != _NONE:
                Target.objects.create(
                    **self.shelf.own, skill=skill.name, percent=now[0], milliseconds=now[1]
                )
        return changed
