"""The instructors' pages for plans."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.houserules.models import RuleSet
from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves, whole_number
from trainer.course.access import teacher_required

from ..access import in_a_taught_class
from ..assignments.weeks import Week
from ..models import Plan, SchoolClass
from ..shared_forms import if_posted, is_as_shown
from . import six_weeks
from .fitting import Fitting
from .forms import AnewForm, NamingForm, NewPlanForm
from .offers import Offer, plans_kept_by, plans_open_to
from .preview import parts_of
from .saving import delete_plan, save_plan
from .starting import foresee


@teacher_required
@require_safe
def plans(request: HttpRequest) -> HttpResponse:
    stored = plans_open_to(request.user).select_related("source")
    offers = [*(Offer.to(request.user, each) for each in stored), Offer.shipped()]
    context = {
        "offers": [(each, Week.of(each.content.last_day).number) for each in offers],
        "summary": six_weeks.SUMMARY,
    }
    return render(request, "school/plans/list.html", context)


@teacher_required
@require_safe
def preview(request: HttpRequest, plan_id: int | None = None) -> HttpResponse:
    plan = None if plan_id is None else get_object_or_404(plans_open_to(request.user), pk=plan_id)
    offer = Offer.to(request.user, plan) if plan else Offer.shipped()
    offered = RuleSet.objects.offered_to(request.user).readable().select_related("newest")
    rule_sets = {each.pk: each for each in offered}
    wanted = (whole_number(request.GET.get("rule_set", "")), plan and plan.source.rule_set_id)
    context = {"offer": offer, "rule_sets": rule_sets.values(), "summary": six_weeks.SUMMARY}
    if rule_set := next((rule_sets[pk] for pk in (*wanted, *rule_sets) if pk in rule_sets), None):
        fitting = Fitting(offer.content, rule_set.current.house)
        content = foresee(fitting, rule_set)
        context |= {
            "chosen": rule_set,
            "material": content.material,
            "lessons": [content.title_of(each["skill"]) for each in content.material.own_lessons],
            "parts": parts_of(content, rule_set, {} if plan else six_weeks.themes()),
            "notes": offer.notes_on(fitting),
        }
    return render(request, "school/plans/plan.html", context)


@in_a_taught_class
@shows_or_saves
def save(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    with if_posted(request, exclusively("plans")):
        form = NewPlanForm(request.user, school_class, posted(request))
        if form.is_valid():
            chosen = form.cleaned_data
            plan = form.saved_already or Plan(name=chosen["name"], is_shared=chosen["is_shared"])
            return _saved(request, save_plan(request.user, plan, school_class, chosen["start"]))
    context = {
        "school_class": school_class,
        "form": form,
        "plans": plans_kept_by(request.user).defer("content"),
        "for_some": school_class.assignments.filter(is_for_all=False).count(),
    }
    return render(request, "school/plans/save.html", context)


def _saved(request: HttpRequest, plan: Plan) -> HttpResponse:
    messages.success(request, _("The plan is saved."))
    return redirect("school:plan", plan.pk)


@teacher_required
@shows_or_saves
def rename(request: HttpRequest, plan_id: int) -> HttpResponse:
    with if_posted(request, exclusively("plans")):
        plan = get_object_or_404(plans_kept_by(request.user), pk=plan_id)
        form = NamingForm(request.user, plan, posted(request))
        if form.is_valid():
            plan.name, plan.is_shared = form.cleaned_data["name"], form.cleaned_data["is_shared"]
            plan.save(update_fields=["name", "is_shared"])
            return _saved(request, plan)
    return render(request, "school/plans/rename.html", {"plan": plan, "form": form})


@teacher_required
@shows_or_saves
def save_anew(request: HttpRequest, plan_id: int) -> HttpResponse:
    with if_posted(request, exclusively("plans")):
        plan = get_object_or_404(plans_kept_by(request.user), pk=plan_id)
        source_id = whole_number(request.GET.get("class", "")) or plan.source_id
        form = AnewForm(request.user, source_id, posted(request))
        if form.is_valid():
            source = form.cleaned_data["source"]
            return _saved(request, save_plan(request.user, plan, source, form.counted_from))
    return render(request, "school/plans/anew.html", {"plan": plan, "form": form})


@teacher_required
@shows_or_saves
def delete(request: HttpRequest, plan_id: int) -> HttpResponse:
    with if_posted(request, exclusively("plans")):
        is_confirmed = request.method == "POST"
        # A second tap finds it gone.
        if not is_confirmed or Plan.objects.filter(pk=plan_id).exists():
            plan = get_object_or_404(plans_kept_by(request.user), pk=plan_id)
            if not (is_confirmed and is_as_shown(request, plan.saved_at)):
                context = {"plan": plan, "is_changed": is_confirmed}
                return render(request, "school/plans/delete.html", context)
            delete_plan(request.user, plan)
    messages.success(request, _("The plan is deleted."))
    return redirect("school:plans")
