"""The instructor's pages for a class's assignments."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves
from trainer.course.material import course_of_class

from ..access import in_a_read_class, in_a_running_class
from ..models import Assignment, SchoolClass
from ..shared_forms import if_posted, row_to_edit
from .forms import ShiftsForm, SkillForm
from .setting import delete_assignment, save_assignment
from .standing import standings_in


@in_a_read_class
@require_safe
def assignments(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    listed = list(school_class.assignments.all())
    members = {member.user_id: member for member in school_class.roll}
    standings = defaultdict(list)
    for standing in standings_in(school_class, listed, list(members)):
        standings[standing.assignment].append(standing)
    rows = [
        {
            "assignment": assignment,
            "met": sum(each.is_met for each in standings[assignment]),
            "is_lapsed": any(each.is_lapsed for each in standings[assignment]),
            "is_overdue": any(each.is_overdue for each in standings[assignment]),
            "trainees": [
                (members[each.user_id], each)
                for each in sorted(standings[assignment], key=lambda each: each.is_met)
            ],
        }
        for assignment in listed
    ]
    context = {"school_class": school_class, "rows": rows}
    return render(request, "school/assignments/list.html", context)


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
            save_assignment(assignment, form.target, form.cleaned_data["due"])
            messages.success(request, _("The assignment is saved."))
            return redirect("school:assignments", school_class.pk)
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
