"""The instructor's pages for a class's start date and for an exam's day."""

from datetime import date

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves

from ..access import in_a_running_class
from ..models import SchoolClass
from ..shared_forms import SharedForm, if_posted
from .forms import NearDayField
from .schedule import move_start


class DayForm(SharedForm):
    day = NearDayField(required=False)

    def __init__(self, row_id: int, day: date | None, data: QueryDict | None) -> None:
        super().__init__(data, initial={"day": day})
        self.row_id = row_id


class StartDateForm(DayForm):
    day = NearDayField(
        label=_("Start date"), help_text=_("The class’s weeks are counted from it."), required=False
    )
    with_the_rest = forms.BooleanField(
        label=_("Move its assignments and exams by as many days"),
        help_text=_("An assignment that has opened to trainees stays open."),
        required=False,
        initial=True,
    )

    def __init__(self, school_class: SchoolClass, data: QueryDict | None) -> None:
        super().__init__(school_class.pk, school_class.starts_on, data)
        if school_class.starts_on is None:
            del self.fields["with_the_rest"]


class ExamDayForm(DayForm):
    day = NearDayField(
        label=_("Day of the exam"),
        help_text=_(
            "Trainees see the day. When it comes, your home tells you to open the exam, "
            "so that nobody sits it before you are in the room."
        ),
        required=False,
    )


@in_a_running_class
@shows_or_saves
def start_date(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    with if_posted(request, exclusively("class", school_class.pk)):
        school_class.refresh_from_db()
        form = StartDateForm(school_class, posted(request))
        if form.is_valid():
            chosen = form.cleaned_data
            move_start(school_class, chosen["day"], chosen.get("with_the_rest", False))
            messages.success(request, _("The date is saved."))
            return redirect("school:assignments", school_class.pk)
    return _page(request, school_class, form, str(_("Start date")))


@in_a_running_class
@shows_or_saves
def exam_day(request: HttpRequest, school_class: SchoolClass, exam_id: int) -> HttpResponse:
    with if_posted(request, exclusively("class", school_class.pk)):
        exam = get_object_or_404(school_class.exams, pk=exam_id)
        form = ExamDayForm(exam.pk, exam.planned_on, posted(request))
        if form.is_valid():
            school_class.exams.filter(pk=exam.pk).update(planned_on=form.cleaned_data["day"])
            messages.success(request, _("The date is saved."))
            return redirect("school:exam", school_class.pk, exam.pk)
    return _page(request, school_class, form, exam.title, exam=exam)


def _page(
    request: HttpRequest, school_class: SchoolClass, form: DayForm, heading: str, **more: object
) -> HttpResponse:
    context = {"school_class": school_class, "form": form, "heading": heading}
    return render(request, "school/assignments/day.html", context | more)
