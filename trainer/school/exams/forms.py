"""The form that sets an exam."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.rules import SPOTS
from trainer.drills.course import GROUP_TITLES, Course
from trainer.drills.skill import Group, Skill
from trainer.school.shared_forms import SharedForm
from trainer.seat.options import MOST_ROUNDS
from trainer.shifts.start_form import offer_players

from ..models import Exam
from .terms import Audition, Section, Terms
from .words import FATAL_FAULTS, FATAL_GROUPS, SPEEDS

MOST_IN_A_SECTION = 50
MOST_QUESTIONS = 200


class Row(NamedTuple):
    group: StrOrPromise
    skill: Skill
    questions: forms.BoundField
    level: forms.BoundField


class ExamForm(SharedForm):
    title = forms.CharField(label=pgettext_lazy("of an exam", "Title"), max_length=80)
    minutes = forms.IntegerField(
        label=_("Time limit in minutes"), min_value=1, max_value=240, initial=20
    )
    pass_percent = forms.IntegerField(
        label=_("Pass mark in percent"),
        help_text=_("The questions and the audition must each reach it."),
        min_value=1,
        max_value=100,
        initial=85,
    )
    attempts_allowed = forms.IntegerField(
        label=_("Attempts allowed"), min_value=1, max_value=20, initial=1
    )
    time_percent = forms.TypedChoiceField(
        label=_("Speed standard"),
        help_text=_("Half of the right answers must meet it, and so must the audition’s pace."),
        choices=[(share or "", words) for share, words in SPEEDS.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    rounds = forms.IntegerField(
        label=pgettext_lazy("how many", "Rounds"),
        help_text=_("Leave it blank for no audition."),
        min_value=0,
        max_value=MOST_ROUNDS,
        required=False,
    )
    players = forms.TypedChoiceField(
        label=pgettext_lazy("how many", "Players"),
        choices=[(n, n) for n in SPOTS],
        coerce=int,
        initial=3,
    )
    incidents = forms.IntegerField(
        label=_("Rounds with an incident"), min_value=0, max_value=MOST_ROUNDS, required=False
    )
    fatal_groups = forms.MultipleChoiceField(
        label=_("Among the questions"),
        choices=list(FATAL_GROUPS.items()),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    fatal_faults = forms.MultipleChoiceField(
        label=_("In the dealer’s seat"),
        choices=list(FATAL_FAULTS.items()),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, course: Course, exam: Exam | None, data: QueryDict | None) -> None:
        super().__init__(data, initial=_initial(exam) if exam else None)
        self.course, self.row_id = course, exam.pk if exam else None
        offer_players(self, course.house)
        for skill in course.skills:
            levels, names = course.levels(skill), {"skill": skill.title}
            # A house's own questions are fixed, so asking more would only repeat them.
            is_fixed = skill.group is Group.HOUSE
            self.fields[f"count-{skill.name}"] = forms.IntegerField(
                label=gettext("%(skill)s: questions") % names,
                min_value=0,
                max_value=len(skill.kinds) if is_fixed else MOST_IN_A_SECTION,
                required=False,
            )
            self.fields[f"level-{skill.name}"] = forms.TypedChoiceField(
                label=gettext("%(skill)s: level") % names,
                choices=[(level, level) for level in levels],
                coerce=int,
                initial=levels[-1],
                required=False,
            )

    @property
    def rows(self) -> list[Row]:
        return [
            Row(GROUP_TITLES[s.group], s, self[f"count-{s.name}"], self[f"level-{s.name}"])
            for s in self.course.skills
        ]

    def clean(self) -> None:
        if self.errors:
            return
        terms = self.terms
        if not (terms.sections or terms.audition):
            self.add_error(None, _("Give the exam some questions, an audition or both."))
        if terms.questions > MOST_QUESTIONS:
            message = _("An exam has at most %(most)s questions.") % {"most": MOST_QUESTIONS}
            self.add_error(None, message)
        if terms.audition and terms.audition.incidents > terms.audition.rounds:
            self.add_error("incidents", _("That is more than the number of rounds."))

    @property
    def terms(self) -> Terms:
        chosen = self.cleaned_data
        sections = tuple(
            Section(
                skill.name, chosen[f"level-{skill.name}"] or self.course.levels(skill)[-1], count
            )
            for skill in self.course.skills
            if (count := chosen[f"count-{skill.name}"])
        )
        rounds, groups = chosen["rounds"], {section.taught.group for section in sections}
        return Terms(
            sections,
            Audition(chosen["players"], rounds, chosen["incidents"] or 0) if rounds else None,
            chosen["minutes"],
            chosen["pass_percent"],
            chosen["time_percent"],
            tuple(str(g) for g in FATAL_GROUPS if g in chosen["fatal_groups"] and g in groups),
            tuple(str(f) for f in FATAL_FAULTS if f in chosen["fatal_faults"] and rounds),
        )


def _initial(exam: Exam) -> dict[str, Any]:
    initial = {"title": exam.title, "attempts_allowed": exam.attempts_allowed, **exam.terms}
    for section in Terms.from_json(exam.terms).sections:
        initial[f"count-{section.skill}"] = section.count
        initial[f"level-{section.skill}"] = section.level
    return {**initial, **(exam.terms["audition"] or {})}
