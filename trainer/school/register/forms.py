"""What is asked before the chosen are added to a class, or recertified in it."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tables.lib.sent import whole_number

from ..access import classes_taught_by
from ..exams.adding import add_ready_made
from ..exams.paper import course_for, unfit_sections
from ..exams.terms import Terms
from ..fields import DayField
from ..models import Enrolment, Exam, Recertification, SchoolClass
from ..records.forms import is_a_last_day

READY_MADE = "ready-made"
DAYS_TO_DO_IT = 30
LONGEST_DAYS = 366


def running_classes(teacher: Any, ids: Collection[int]) -> list[SchoolClass]:
    """The one with most of these people comes first, and then the largest."""
    member = Q(enrolments__left_at=None)
    counted = (
        classes_taught_by(teacher)
        .filter(is_archived=False)
        .annotate(
            chosen=Count("enrolments", filter=member & Q(enrolments__user__in=ids)),
            size=Count("enrolments", filter=member),
        )
    )
    return list(counted.order_by("-chosen", "-size", "-pk"))


class ClassForm(forms.Form):
    """`school_class` is the one that `sent` names, or else the first."""

    into = forms.ChoiceField(label=pgettext_lazy("in the register", "Class"))

    def __init__(self, classes: list[SchoolClass], sent: str, *args: Any) -> None:
        super().__init__(*args)
        named = (each for each in classes if each.pk == whole_number(sent))
        self.school_class = next(named, classes[0])
        self.initial["into"] = self.school_class.pk
        self._offer("into", [(each.pk, each.name) for each in classes])

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


def _is_to_come(day: date) -> None:
    today = timezone.localdate()
    if not today <= day <= today + timedelta(LONGEST_DAYS):
        raise ValidationError(_("Give today’s date, or one within a year."))


class StartForm(ClassForm):
    exam = forms.ChoiceField(
        label=gettext_lazy("Exam"),
        help_text=gettext_lazy("It opens for these people alone, with fresh attempts."),
        error_messages={"invalid_choice": gettext_lazy("Choose one of this class’s exams.")},
    )
    due = DayField(
        label=gettext_lazy("Due date"),
        initial=lambda: timezone.localdate() + timedelta(DAYS_TO_DO_IT),
        validators=[_is_to_come],
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.exams = {str(each.pk): each for each in self.school_class.exams.all()}
        titles = [(pk, each.title) for pk, each in self.exams.items()]
        self._offer("exam", [*titles, (READY_MADE, _("Add the ready-made exam"))])
        earlier = Recertification.objects.filter(exam__school_class=self.school_class)
        last = earlier.order_by("pk").values_list("exam", flat=True).last()
        self.initial["exam"] = last or next(reversed(self.exams), READY_MADE)

    def clean_exam(self) -> str:
        chosen: str = self.cleaned_data["exam"]
        exam = self.exams.get(chosen)
        if exam and unfit_sections(course_for(self.school_class), Terms.from_json(exam.terms)):
            raise ValidationError(_("This exam no longer fits the class’s rules. Edit it first."))
        return chosen

    def exam_to_sit(self) -> Exam:
        return self.exams.get(self.cleaned_data["exam"]) or add_ready_made(self.school_class)


class RecognitionForm(forms.Form):
    """It has a day of their own for each of the `members`."""

    reason = forms.CharField(
        label=gettext_lazy("Earlier training"),
        help_text=gettext_lazy(
            "Such as where its records are kept. It is logged, and printed on each certificate."
        ),
        max_length=200,
    )
    expires_on = DayField(
        label=gettext_lazy("Valid until"),
        help_text=gettext_lazy("For everyone who has no date of their own below."),
        required=False,
        validators=[is_a_last_day],
    )

    def __init__(self, members: list[Enrolment], *args: Any) -> None:
        super().__init__(*args)
        self.names = {each.user_id: f"until_{each.user_id}" for each in members}
        for each in members:
            self.fields[self.names[each.user_id]] = DayField(
                label=f"{each.user.name} ({each.user.username})",
                required=False,
                validators=[is_a_last_day],
            )

    @property
    def own_days(self) -> list[forms.BoundField]:
        return [self[name] for name in self.names.values()]

    @property
    def last_days(self) -> dict[int, date]:
        given = self.cleaned_data
        return {pk: given[name] or given["expires_on"] for pk, name in self.names.items()}

    def clean(self) -> None:
        if not self.errors and not all(self.last_days.values()):
            self.add_error("expires_on", _("Give a date here, or one for each person."))
