from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..analysis.figures import Figures
from ..analysis.pace import PaceForm
from ..editor.forms import RuleSetForm
from ..editor.starts import Start
from ..models import RuleSet


def open_editor(
    request: HttpRequest, start: Start, rule_set: RuleSet | None, **context: object
) -> HttpResponse:
    context |= {
        "form": RuleSetForm(None, rule_set, start.values),
        "rule_set": rule_set,
        "start": start,
        "pace": PaceForm(initial=dict(start.values)),
        "figures": Figures(start.house, rule_set) if start.house else None,
    }
    return render(request, "houserules/editor.html", context)


def refuse(request: HttpRequest, form: RuleSetForm, **context: object) -> HttpResponse:
    pace = PaceForm(initial=request.POST.dict())
    context |= {"form": form, "rule_set": form.rule_set, "pace": pace}
    return render(request, "houserules/editor.html", context)
