"""The instructor's pages for a class's assignments."""

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves
from trainer.course.material import course_of_class

from ..access import in_a_read_class, in_a_running_class
from ..fields import focus_first_fault
from ..models import Assignment, SchoolClass
from ..shared_forms import if_posted, row_to_edit
from .forms import ShiftsForm, SkillForm
from .schedule import parts_of
from .setting import delete_assignment, save_assignment
from .standing import standings_in

_PEOPLE_ON_A_PAGE = 50


@in_a_read_class
@require_safe
def assignments(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    parts = parts_of(school_class)
    # Before the start, and between two weeks with work in them, the next one is of most use.
    today = timezone.localdate()
    ahead = (part for part in parts if not part.dates or part.dates[1] >= today)
    context = {"school_class": school_class, "parts": parts, "nearest": next(ahead, None)}
    return render(request, "school/assignments/list.html", context)


@in_a_read_class
@require_safe
def people(request: HttpRequest, school_class: SchoolClass, assignment_id: int) -> HttpResponse:
    """Those who have yet to meet it come first."""
    assignment = get_object_or_404(school_class.assignments, pk=assignment_id)
    members, sought = school_class.roll, request.GET.get("q", "").strip()
    if not assignment.is_for_all:
        members = members.filter(user__in=assignment.assignees.all())
    user_ids = list(members.values_list("user", flat=True))
    standings = {each.user_id: each for each in standings_in(school_class, [assignment], user_ids)}
    met = {user_id for user_id, each in standings.items() if each.is_met}
    found = (
        members.filter(user__in=get_user_model().objects.matching(sought)) if sought else members
    )
    listed = sorted(found.values_list("user", flat=True), key=met.__contains__)
    page = Paginator(listed, _PEOPLE_ON_A_PAGE).get_page(request.GET.get("page"))
    shown = {each.user_id: each for each in members.filter(user__in=page.object_list)}
    context = {
        "school_class": school_class,
        "assignment": assignment,
        "met": len(met),
        "asked": len(user_ids),
        "sought": sought,
        "is_long": len(user_ids) > _PEOPLE_ON_A_PAGE,
        "page": page,
        "rows": [(shown[pk], standings.get(pk)) for pk in page if pk in shown],
    }
    return render(request, "school/assignments/people.html", context)


@in_a_running_class
@shows_or_saves
def create(request: HttpRequest, school_class: SchoolClass, is_skill: bool) -> HttpResponse:
    return _write(request, school_class, None, is_skill)


@in_a_running_class
@shows_or_saves
def edit(request: HttpRequest, school_class: SchoolClass, assignment_id: int) -> HttpResponse:
    assignment = row_to_edit(request, school_class.assignments.all(), assignment_id)
    is_skill = bool(assignment.skill) if assignment else "skill" in request.POST
    return _write(request, school_class, assignment_id, is_skill)


def _write(
    request: HttpRequest, school_class: SchoolClass, assignment_id: int | None, is_skill: bool
) -> HttpResponse:
    course_of_class(school_class).worked_out()
    with if_posted(request, exclusively("class", school_class.pk)):
        assignment = row_to_edit(request, school_class.assignments.all(), assignment_id)
        assignment = assignment or Assignment(school_class=school_class)
        form = (SkillForm if is_skill else ShiftsForm)(assignment, posted(request))
        if form.is_valid():
            due, opens_on = form.cleaned_data["due"], form.cleaned_data["opens_on"]
            save_assignment(assignment, form.target, due, opens_on, form.user_ids)
            messages.success(request, _("The assignment is saved."))
            return redirect("school:assignments", school_class.pk)
    focus_first_fault(form)
    context = {"school_class": school_class, "form": form, "is_skill": is_skill}
    return render(request, "school/assignments/form.html", context)


@in_a_running_class
@shows_or_saves
def delete(request: HttpRequest, school_class: SchoolClass, assignment_id: int) -> HttpResponse:
    if request.method == "POST":
        delete_assignment(school_class, assignment_id)
        messages.success(request, _("The assignment is deleted."))
        return redirect("school:assignments", school_class.pk)
    assignment = get_object_or_404(school_class.assignments, pk=assignment_id)
    standings = standings_in(school_class, [assignment], school_class.user_ids)
    met = sum(each.is_met for each in standings)
    context = {"school_class": school_class, "assignment": assignment, "met": met}
    return render(request, "school/assignments/delete.html", context)
