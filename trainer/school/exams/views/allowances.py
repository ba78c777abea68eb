"""The page where an instructor gives one trainee extra time or another attempt."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from trainer.course.access import teacher_required
from trainer.school.access import running_class_required, taught_class_or_404

from ..allowances import (
    MOST_EXTRA_MINUTES,
    CannotGiveError,
    allowances_of,
    attempts_of,
    give,
    has_passed,
    minutes_for_next,
    sittings_of,
    state_of,
)
from ..finishing import finish_overdue


class AttemptForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy("It is logged, and the trainee sees it with the result."),
        max_length=200,
    )


class TimeForm(AttemptForm):
    minutes = forms.IntegerField(
        label=gettext_lazy("Extra minutes"), min_value=0, max_value=MOST_EXTRA_MINUTES
    )
    field_order = ["minutes", "reason"]


@teacher_required
@running_class_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def allow(request: HttpRequest, class_id: int, exam_id: int, enrolment_id: int) -> HttpResponse:
    school_class = taught_class_or_404(request, class_id)
    exam = get_object_or_404(school_class.exams, pk=exam_id)
    enrolment = get_object_or_404(school_class.members.select_related("user"), pk=enrolment_id)
    sittings, wanted = sittings_of(exam, enrolment), request.POST.get("give")
    finish_overdue(sittings)
    time_form = TimeForm(request.POST if wanted == "time" else None, prefix="time")
    attempt_form = AttemptForm(request.POST if wanted == "attempt" else None, prefix="attempt")
    form, refusal = time_form if wanted == "time" else attempt_form, ""
    if form.is_valid():
        minutes, reason = form.cleaned_data.get("minutes"), form.cleaned_data["reason"]
        try:
            give(request.user, exam, enrolment, minutes, reason, request.POST.get("seen", ""))
        except CannotGiveError as error:
            refusal = str(error)
        else:
            done = _("%(name)s has another attempt.")
            if minutes is not None:
                done = _("The extra time for %(name)s is saved.")
            messages.success(request, done % {"name": enrolment.user.name})
            return redirect("school:exam", class_id, exam_id)
    given = list(allowances_of(exam, enrolment).select_related("given_by"))
    context = {
        "school_class": school_class,
        "exam": exam,
        "enrolment": enrolment,
        "refusal": refusal,
        "seen": state_of(exam, enrolment),
        "running": sittings.filter(finished_at=None).first(),
        "has_passed": has_passed(exam, enrolment),
        "attempts": attempts_of(exam, enrolment),
        "extra_minutes": minutes_for_next(given),
        "allowances": given,
        "time_form": time_form,
        "attempt_form": attempt_form,
    }
    return render(request, "school/exams/allow.html", context)
