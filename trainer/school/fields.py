"""Fields that the instructors' forms share."""

import re
from decimal import Decimal
from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tables.blackjack.formats.spelling import half_width
from tables.houserules.settings.fields import WholeNumberField
from tables.lib.amounts import read_typed_amount
from tables.wording.sentences import list_text
from trainer.drills.course import GROUP_TITLES, Course

LONGEST_SECONDS = 600
_SECONDS_SIGN = re.compile(r"(?:s|secs?|seconds?|秒)$", re.IGNORECASE)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class NumberField(WholeNumberField):
    """A whole number within bounds, or None when left empty."""

    def __init__(self, least: int, most: int, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, **options)
        self.least, self.most = least, most

    def clean(self, value: Any) -> int | None:
        number = self.to_python(value)
        self.validate(number)
        if number == "":
            return None
        if isinstance(number, str) or not self.least <= number <= self.most:
            message = _("Enter a whole number from %(least)s to %(most)s.")
            raise forms.ValidationError(message % {"least": self.least, "most": self.most})
        return number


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


def seconds_text(milliseconds: int) -> str:
    return str(Decimal(milliseconds) / 1000)


def offer_skills(form: forms.Form, course: Course, no_level: str) -> None:
    """Gives the form's `skill` and `level` their choices. `no_level` says what a blank means."""
    skills, levels = form.fields["skill"], form.fields["level"]
    assert isinstance(skills, forms.ChoiceField) and isinstance(levels, forms.ChoiceField)
    skills.choices = [
        (GROUP_TITLES[group], [(skill.name, skill.title) for skill in members])
        for group, members in groupby(course.skills, lambda skill: skill.group)
    ]
    numbers = sorted({level for skill in course.skills for level in course.levels(skill)})
    levels.choices = [("", no_level), *((n, _("Level %(level)s") % {"level": n}) for n in numbers)]


def check_level(form: forms.Form, course: Course) -> None:
    skill = course.skill(form.cleaned_data.get("skill", ""))
    if skill and form.cleaned_data.get("level") not in (None, *course.levels(skill)):
        message = _("Under these rules, %(skill)s has only these levels: %(levels)s.")
        words = {"skill": skill.title, "levels": list_text(course.levels(skill))}
        form.add_error("level", message % words)


def focus_first_fault(form: forms.Form) -> None:
    """On a long form the fault may be out of sight."""
    if name := next((name for name in form.fields if name in form.errors), None):
        form.fields[name].widget.attrs["autofocus"] = True
