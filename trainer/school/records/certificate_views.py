"""Certificates: their list, the printed page, and the public check."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.lib.public_links import is_unreachable, public_url
from tables.lib.sent import posted
from trainer.course.access import teacher_required

from ..access import classes_taught_by, enrolments_seen_by, of_a_read_trainee, reads
from ..carried import carried_into
from ..exams.finishing import finish_overdue
from ..models import Certificate, Enrolment
from ..overview.readiness import readiness_of_one
from . import certifying
from .forms import IssueForm, RevokeForm
from .signing import sign_offs_of


@of_a_read_trainee
def certificates(request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
    finish_overdue(enrolment.sittings.all())
    not_passed, test = certifying.exams_not_passed(enrolment), sign_offs_of(enrolment).first()
    is_old = bool(test and certifying.rests_on_old_results(request.user, enrolment, test))
    form = IssueForm([exam for exam, _best in not_passed], posted(request), is_old=is_old)
    if not form.is_valid():
        return _list(request, enrolment, form=form, not_passed=not_passed)
    given = form.cleaned_data
    try:
        issued = certifying.issue(request.user, enrolment, given["expires_on"], given["reason"])
    except (certifying.CannotIssueError, certifying.NoReasonError):
        # That page says why.
        return redirect("school:certificates", enrolment.pk)
    messages.success(request, _("The certificate is issued."))
    return redirect("school:certificate", issued.pk)


@require_POST
@teacher_required
def revoke(request: HttpRequest, certificate_id: int) -> HttpResponse:
    taught = Certificate.objects.filter(enrolment__school_class__in=classes_taught_by(request.user))
    found = get_object_or_404(taught, pk=certificate_id)
    form = RevokeForm(request.POST)
    if form.is_valid():
        certifying.revoke(request.user, found, form.cleaned_data["reason"])
        messages.success(request, _("The certificate is revoked."))
    else:
        messages.error(request, _("To revoke it, give a reason of at most 200 characters."))
    return redirect("school:certificates", found.enrolment_id)


@require_safe
@login_required
def certificate(request: HttpRequest, certificate_id: int) -> HttpResponse:
    seen = Certificate.objects.filter(enrolment__in=enrolments_seen_by(request.user))
    found = get_object_or_404(seen, pk=certificate_id)
    if not found.has_holder:
        raise Http404
    context = {
        "enrolment": found.enrolment,
        "reads": reads(request.user, found.enrolment.school_class_id),
        "certificate": found,
        "statement": _readable(found.statement),
        "link": public_url(request, reverse("school:verify", args=[found.token])),
        "is_unreachable": is_unreachable(request),
    }
    return render(request, "school/records/certificate.html", context)


@require_safe
@never_cache
def verify(request: HttpRequest, token: str) -> HttpResponse:
    """An anonymised leaver's certificate looks like one that never was."""
    found = Certificate.objects.filter(token=token).first()
    shown = found if found and found.has_holder else None
    response = render(
        request, "school/records/verify.html", {"certificate": shown}, status=200 if shown else 404
    )
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _list(request: HttpRequest, enrolment: Enrolment, **issuing: Any) -> HttpResponse:
    context = issuing | {"enrolment": enrolment, "reads": True}
    context["carried"] = carried_into(enrolment, request.user)
    context["progress"] = certifying.recertification_of(enrolment)
    try:
        context["test"] = certifying.grounds_for(enrolment, request.user)
        context["readiness"] = readiness_of_one(enrolment)
    except certifying.CannotIssueError as error:
        context["hindrance"] = str(error)
    context["certificates"] = [
        (each, RevokeForm(auto_id=f"revoke-{each.pk}-%s"))
        for each in enrolment.certificates.order_by("-pk")
    ]
    return render(request, "school/records/certificates.html", context)


def _readable(statement: dict[str, Any]) -> dict[str, Any]:
    def dated(exams: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [exam | {"on": exam["on"] and date.fromisoformat(exam["on"])} for exam in exams]

    tested_on = statement.get("tested_on")
    return statement | {
        "tested_on": tested_on and date.fromisoformat(tested_on),
        "exams": dated(statement.get("exams", [])),
        "not_passed": dated(statement.get("not_passed", [])),
    }
