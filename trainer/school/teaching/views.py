"""The instructors' pages for a class's material, or the house's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tables.lib.sent import posted, shows_or_saves
from trainer.drills.marks import SCORED_ANSWERS
from trainer.drills.worksheets.worksheet import new_seed
from trainer.models import Lesson
from trainer.school.fields import focus_first_fault
from trainer.school.models import JournalEntry
from trainer.school.shared_forms import if_posted

from .copying import CopyForm, copy_material
from .sheet_form import SheetForm
from .shelf import Shelf, on_a_shelf, refusal, shelf_page
from .targets import TargetsForm


@on_a_shelf
@shows_or_saves
def home(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    if request.method == "POST" and shelf.why_fixed(request.user):
        return refusal(request, shelf)
    form = shelf.school_class and CopyForm(request.user, shelf.school_class, posted(request))
    if shelf.school_class and form and form.is_valid():
        copied = copy_material(request.user, form.cleaned_data["source"], shelf.school_class)
        told = _(
            "Copied: targets %(targets)s, lessons %(lessons)s, questions %(questions)s, "
            "exercises %(exercises)s."
        )
        nothing = _("That class has nothing that this one lacks.")
        messages.success(request, told % copied._asdict() if any(copied) else nothing)
        if copied.checklist:
            messages.success(request, _("Its table test’s checklist is copied too."))
        return redirect(shelf.url("home"))
    # Their targets stay, for the records.
    deleted = Lesson.objects.filter(shelf.with_the_house, is_deleted=True).only("pk")
    return shelf_page(
        request,
        "teaching/home",
        shelf,
        targets=shelf.targets.exclude(skill__in=[each.skill_name for each in deleted]).count(),
        lessons=shelf.lessons.count(),
        questions=shelf.questions.filter(is_for_exams=False).count(),
        for_exams=shelf.questions.filter(is_for_exams=True).count(),
        copy_form=form,
    )


@on_a_shelf
@shows_or_saves
def targets(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    is_fixed, skills = bool(shelf.why_fixed(request.user)), shelf.course.skills
    with if_posted(request, shelf.exclusively()):
        form = TargetsForm(shelf, skills, posted(request))
        if not is_fixed and form.is_valid():
            if changed := form.save():
                shelf.log(request.user, JournalEntry.Action.TARGETS, targets=changed)
            messages.success(request, _("The targets are saved."))
            return redirect(shelf.url("targets"))
    focus_first_fault(form)
    page = shelf_page(request, "teaching/targets", shelf, form=form, scored=SCORED_ANSWERS)
    if is_fixed and form.is_bound:
        page.status_code = 403
    return page


@on_a_shelf
def worksheet(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    form = SheetForm(shelf.course, request.GET if "skill" in request.GET else None)
    if not form.is_valid():
        return shelf_page(request, "teaching/worksheet", shelf, form=form)
    if "another" in request.GET or not form.cleaned_data["seed"]:
        # The seed goes in the address, so that a reload gives the sheet that was printed.
        choices = request.GET.copy()
        choices.pop("another", None)
        choices["seed"] = new_seed()
        return redirect(f"{request.path}?{choices.urlencode()}")
    sheet = form.sheet(form.cleaned_data["seed"])
    return shelf_page(
        request,
        "teaching/worksheet",
        shelf,
        form=form,
        sheet=sheet,
        house=sheet.course.house,
        entries=list(sheet.entries(form.cleaned_data["count"])),
        has_workings=form.cleaned_data["workings"],
    )
