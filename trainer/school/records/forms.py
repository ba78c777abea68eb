from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.wording.sentences import list_text

from ..fields import DayField
from ..models import ClassroomHours, Enrolment, Exam, SchoolClass
from .checklist import MARKS, MET, NOT_MET
from .own_checklist import checklist_to_json
from .sheet import seal, sheet_for, unseal

YEAR = timedelta(days=365)
LONGEST_YEARS = 10
MINUTES_IN_A_DAY = 24 * 60


def _is_past(day: date) -> None:
    today = timezone.localdate()
    if not today - LONGEST_YEARS * YEAR <= day <= today:
        raise ValidationError(_("Give today’s date, or one in the last ten years."))


def _past_day(label: StrOrPromise) -> DayField:
    return DayField(label=label, initial=timezone.localdate, validators=[_is_past])


def is_a_last_day(day: date) -> None:
    today = timezone.localdate()
    if not today < day <= today + LONGEST_YEARS * (YEAR + timedelta(days=1)):
        raise ValidationError(_("Give a date after today, and within ten years."))


class SignOffForm(forms.Form):
    """It keeps the sheet that it was opened with. With `assessor`, no other name can be given."""

    assessor = forms.CharField(label=_("Assessor"), max_length=150)
    tested_on = _past_day(_("Date of the test"))
    result = forms.ChoiceField(
        label=pgettext_lazy("a table test", "Result"),
        choices=[
            ("passed", pgettext_lazy("a table test", "Passed")),
            ("failed", pgettext_lazy("a table test", "Not passed")),
        ],
        widget=forms.RadioSelect,
    )
    remarks = forms.CharField(
        label=_("Remarks"),
        help_text=_("The trainee can read these."),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, enrolment: Enrolment, *args: Any, assessor: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if assessor:
            self.fields["assessor"].disabled, self.fields["assessor"].initial = True, assessor
        self.left_at = enrolment.left_at
        sent, current = self.data.get("sheet", ""), sheet_for(enrolment)
        opened = unseal(sent, enrolment)
        self.sheet, self.is_as_opened = opened or current, opened is not None
        self.is_outdated = self.sheet != current
        # Marks that quote no sheet can only be meant for the stock one.
        self.is_unseen = not opened and bool(sent or checklist_to_json(enrolment.school_class))
        self.sealed, self.items = seal(self.sheet, enrolment), self.sheet.texts
        for item, words in self.items.items():
            self.fields[f"item-{item}"] = forms.ChoiceField(
                label=words, choices=list(MARKS.items()), widget=forms.RadioSelect
            )

    @property
    def checklist(self) -> list[forms.BoundField]:
        return [self[f"item-{item}"] for item in self.items]

    @property
    def marks(self) -> dict[str, str]:
        return {item: self.cleaned_data.get(f"item-{item}", "") for item in self.items}

    def clean_tested_on(self) -> date:
        # Or a former instructor could suspend the certificates of later classes at any time.
        day: date = self.cleaned_data["tested_on"]
        if self.left_at and day > timezone.localdate(self.left_at):
            raise ValidationError(_("This trainee had left the class by then."))
        return day

    def clean(self) -> None:
        if self.is_unseen:
            raise ValidationError(
                _("The checklist may have changed. Check each mark, then record the test again.")
            )
        marks = self.marks.values()
        if self.errors or self.cleaned_data["result"] != "passed":
            return
        if MET not in marks:
            self.add_error("result", _("A pass needs at least one item that was met."))
        elif NOT_MET in marks and not self.cleaned_data["remarks"]:
            self.add_error("remarks", _("Say why this is a pass although an item was not met."))


class HoursForm(forms.Form):
    held_on = _past_day(_("Date of the lesson"))
    hours = forms.IntegerField(
        label=pgettext_lazy("a lesson's length", "Hours"), required=False, min_value=0, max_value=24
    )
    minutes = forms.IntegerField(
        label=pgettext_lazy("a lesson's length", "Minutes"),
        required=False,
        min_value=0,
        max_value=MINUTES_IN_A_DAY,
    )
    topic = forms.CharField(label=_("Topic (optional)"), required=False, max_length=120)

    def __init__(self, school_class: SchoolClass, teacher: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        members = school_class.roll.exclude(user=teacher)
        self.has_members = bool(members)
        self.fields["trainees"] = forms.ModelMultipleChoiceField(
            members,
            label=_("Who attended"),
            initial=list(members),
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick everyone who attended.")},
        )

    @property
    def length(self) -> int:
        return int(60 * (self.cleaned_data["hours"] or 0) + (self.cleaned_data["minutes"] or 0))

    def clean(self) -> None:
        if self.errors:
            return
        if not 0 < self.length <= MINUTES_IN_A_DAY:
            raise ValidationError(_("Give the lesson’s length, up to 24 hours."))
        given = self.cleaned_data
        overfull = (
            ClassroomHours.objects.filter(enrolment__in=given["trainees"], held_on=given["held_on"])
            .exclude(minutes=self.length, topic=given["topic"])
            .values("enrolment")
            .annotate(total=Sum("minutes"))
            .filter(total__gt=MINUTES_IN_A_DAY - self.length)
        )
        if ids := {row["enrolment"] for row in overfull}:
            names = list_text(str(each) for each in given["trainees"] if each.pk in ids)
            message = _("That would make more than 24 hours in one day for %(names)s.")
            raise ValidationError(message, params={"names": names})


class IssueForm(forms.Form):
    expires_on = DayField(
        label=_("Valid until"),
        initial=lambda: timezone.localdate() + YEAR,
        validators=[is_a_last_day],
    )
    reason = forms.CharField(
        label=_("Reason for issuing it all the same"),
        help_text=_("It is logged, and printed on the certificate with these exams."),
        max_length=200,
        error_messages={"required": _("Give a reason, or wait until every exam is passed.")},
    )
    # The exams that the page listed, so that a reason covers none that its writer did not see.
    exams = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, not_passed: Sequence[Exam], *args: Any, is_old: bool = False) -> None:
        """`is_old` is for a renewal on results from before the last certificate."""
        super().__init__(*args)
        self.is_old = is_old
        self.listed = " ".join(str(exam.pk) for exam in not_passed)
        reason = self.fields["reason"]
        reason.required = bool(not_passed) or is_old
        if is_old and not not_passed:
            reason.label = _("Reason for issuing")
            reason.help_text = _("It is logged, and printed on the certificate.")
            reason.error_messages["required"] = _("Give a reason, or start a recertification.")

    def clean(self) -> None:
        if self.listed and self.cleaned_data.get("exams") != self.listed:
            raise ValidationError(_("The exams not passed have changed. Check them, then issue."))


class RevokeForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason for revoking"),
        help_text=_("The trainee can read it. The public page does not show it."),
        max_length=200,
    )
