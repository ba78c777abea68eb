"""The page where an instructor gives one trainee extra time or another attempt."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.lib.sent import shows_or_saves
from trainer.school.access import in_a_running_class
from trainer.school.models import SchoolClass

from .. import allowances
from ..finishing import finish_overdue


class AttemptForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy("It is logged, and the trainee sees it with the result."),
        max_length=200,
    )


class TimeForm(AttemptForm):
    minutes = forms.IntegerField(
        label=gettext_lazy("Extra minutes"), min_value=0, max_value=allowances.MOST_EXTRA_MINUTES
    )
    field_order = ["minutes", "reason"]


@in_a_running_class
@shows_or_saves
def allow(
    request: HttpRequest, school_class: SchoolClass, exam_id: int, enrolment_id: int
) -> HttpResponse:
    exam = get_object_or_404(school_class.exams, pk=exam_id)
    enrolment = get_object_or_404(school_class.members.select_related("user"), pk=enrolment_id)
    sittings, wanted = allowances.sittings_of(exam, enrolment), request.POST.get("give")
    finish_overdue(sittings)
    time_form = TimeForm(request.POST if wanted == "time" else None, prefix="time")
    attempt_form = AttemptForm(request.POST if wanted == "attempt" else None, prefix="attempt")
    form, refusal = time_form if wanted == "time" else attempt_form, ""
    if form.is_valid():
        minutes, reason = form.cleaned_data.get("minutes"), form.cleaned_data["reason"]
        seen = request.POST.get("seen", "")
        try:
            allowances.give(request.user, exam, enrolment, minutes, reason, seen)
        except allowances.CannotGiveError as error:
            refusal = str(error)
        else:
            done = _("%(name)s has another attempt.")
            if minutes is not None:
                done = _("The extra time for %(name)s is saved.")
            messages.success(request, done % {"name": enrolment.user.name})
            return redirect("school:exam", school_class.pk, exam_id)
    given = list(allowances.allowances_of(exam, enrolment).select_related("given_by"))
    context = {
        "school_class": school_class,
        "exam": exam,
        "enrolment": enrolment,
        "refusal": refusal,
        "recertification": allowances.recertifying_with(exam, enrolment),
        "seen": allowances.state_of(exam, enrolment),
        "running": sittings.filter(finished_at=None).first(),
        "attempts": allowances.attempts_of(exam, enrolment),
        "extra_minutes": allowances.minutes_for_next(given),
        "allowances": given,
        "time_form": time_form,
        "attempt_form": attempt_form,
    }
    return render(request, "school/exams/allow.html", context)
