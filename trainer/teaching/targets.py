"""The form that sets a rule set's targets."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tables.amounts import read_typed_amount
from tables.blackjack.spelling import half_width
from tables.houserules.models import RuleSet
from tables.locks import in_turn

from ..drills.course import GROUP_TITLES
from ..drills.skill import Skill
from ..marks import USUAL_PERCENT, Goal
from ..models import Target
from .fields import NumberField
from .material import course_of

LONGEST_SECONDS = 600

_SECONDS_SIGN = re.compile(r"(?:s|secs?|seconds?|秒)$", re.IGNORECASE)


class SecondsField(forms.Field):
    """Cleans to milliseconds, or to None when left empty."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "decimal", "autocomplete": "off"}

    def to_python(self, value: Any) -> int | None:
        typed = half_width(str(value or "")).strip()
        if not typed:
            return None
        hundredths = read_typed_amount(_SECONDS_SIGN.sub("", typed))
        if hundredths is None or not 100 <= hundredths <= LONGEST_SECONDS * 100:
            message = _("Enter seconds from 1 to %(most)s, such as 8 or 2.5.")
            raise forms.ValidationError(message % {"most": LONGEST_SECONDS})
        return hundredths * 10


def _seconds_text(milliseconds: int) -> str:
    return str(Decimal(milliseconds) / 1000)


def _stock_goal(skill: Skill) -> Goal:
    return Goal(USUAL_PERCENT, skill.target_milliseconds)


class TargetRow(NamedTuple):
    group: str
    skill: Skill
    fields: tuple[forms.BoundField, forms.BoundField]


class TargetsForm(forms.Form):
    """A stock figure shows as a blank. Skills that the rules do not use keep what they have."""

    def __init__(self, rule_set: RuleSet, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.rule_set = rule_set
        self.skills = course_of(rule_set).skills
        rows = Target.objects.filter(rule_set=rule_set)
        goals = {row.skill: Goal(row.percent, row.milliseconds) for row in rows}
        for skill in self.skills:
            self._add_fields(skill, goals.get(skill.name, _stock_goal(skill)))

    def _add_fields(self, skill: Skill, goal: Goal) -> None:
        stock, words = _stock_goal(skill), {"skill": skill.title}
        percent = NumberField(1, 100, label=_("%(skill)s: accuracy in percent") % words)
        percent.widget.attrs["placeholder"] = stock.percent
        if goal.percent != stock.percent:
            percent.initial = goal.percent
        seconds = SecondsField(required=False, label=_("%(skill)s: seconds per answer") % words)
        seconds.widget.attrs["placeholder"] = _seconds_text(stock.milliseconds)
        if goal.milliseconds != stock.milliseconds:
            seconds.initial = _seconds_text(goal.milliseconds)
        self.fields |= {f"{skill.name}-percent": percent, f"{skill.name}-seconds": seconds}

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

    def save(self) -> None:
        with in_turn("targets", self.rule_set.pk):
            self._replace_targets()

    def _replace_targets(self) -> None:
        for skill in self.skills:
            stock = _stock_goal(skill)
            goal = Goal(
                self.cleaned_data[f"{skill.name}-percent"] or stock.percent,
                self.cleaned_data[f"{skill.name}-seconds"] or stock.milliseconds,
            )
            Target.objects.filter(rule_set=self.rule_set, skill=skill.name).delete()
            if goal != stock:
                Target.objects.create(rule_set=self.rule_set, skill=skill.name, **goal._asdict())
