"""The instructor's pages for a class's assignments."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from tables.lib.locks import exclusively
from trainer.course.access import teacher_required
from trainer.course.material import course_of_class
from trainer.school.shared_forms import if_posted, posted, row_to_edit

from ..access import running_class_required, taught_class_or_404
from ..models import BY_PERSON, Assignment, SchoolClass
from .forms import ShiftsForm, SkillForm
from .setting import delete_assignment, save_assignment
from .standing import standings_in

_shows_or_saves = require_http_methods(["GET", "HEAD", "POST"])


@teacher_required
@require_safe
def assignments(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class_or_404(request, class_id)
    listed = list(school_class.assignments.all())
    joined = school_class.members.select_related("user").order_by(BY_PERSON)
    members = {member.user_id: member for member in joined}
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


@teacher_required
@_shows_or_saves
@running_class_required
def create(request: HttpRequest, class_id: int, is_skill: bool) -> HttpResponse:
    school_class = taught_class_or_404(request, class_id)
    return _write(request, school_class, None, is_skill)


@teacher_required
@_shows_or_saves
@running_class_required
def edit(request: HttpRequest, class_id: int, assignment_id: int) -> HttpResponse:
    school_class = taught_class_or_404(request, class_id)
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


@teacher_required
@_shows_or_saves
@running_class_required
def delete(request: HttpRequest, class_id: int, assignment_id: int) -> HttpResponse:
    school_class = taught_class_or_404(request, class_id)
    if request.method == "POST":
        delete_assignment(school_class, assignment_id)
        messages.success(request, _("The assignment is deleted."))
        return redirect("school:assignments", class_id)
    assignment = get_object_or_404(school_class.assignments, pk=assignment_id)
    members = list(school_class.members.values_list("user", flat=True))
    met = sum(each.is_met for each in standings_in(school_class, [assignment], members))
    context = {"school_class": school_class, "assignment": assignment, "met": met}
    return render(request, "school/assignments/delete.html", context)
