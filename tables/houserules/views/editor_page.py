from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from ..analysis.figures import Figures
from ..analysis.pace import PaceForm
from ..editor import layout
from ..editor.forms import RuleSetForm
from ..editor.starts import Start
from ..models import RuleSet


def editor_url(rule_set: RuleSet | None) -> str:
    if rule_set is None:
        return reverse("houserules:create")
    return reverse("houserules:edit", args=[rule_set.pk])


def open_editor(
    request: HttpRequest, start: Start, rule_set: RuleSet | None, **context: object
) -> HttpResponse:
    return _page(
        request,
        RuleSetForm(None, rule_set, start.values),
        start=start,
        pace=PaceForm(initial=dict(start.values)),
        figures=Figures(start.house, rule_set) if start.house else None,
        **context,
    )


def refuse(request: HttpRequest, form: RuleSetForm, **context: object) -> HttpResponse:
    return _page(request, form, pace=PaceForm(initial=request.POST.dict()), **context)


def _page(request: HttpRequest, form: RuleSetForm, **context: object) -> HttpResponse:
    context |= {
        "form": form,
        "rule_set": form.rule_set,
        "action": editor_url(form.rule_set),
        "sections": layout.sections(form),
        "faults": layout.faulty_fields(form),
    }
    return render(request, "houserules/editor.html", context)
