from datetime import timedelta

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.reports import table_wins

_PERIODS = {"1": _("24 hours"), "7": _("7 days"), "30": _("30 days"), "": _("All time")}


@permission_required("tables.view_round", raise_exception=True)
def table_report(request: HttpRequest) -> HttpResponse:
    days = request.GET.get("days", "")
    days = days if days in _PERIODS else ""
    found = table_wins.sections(timezone.now() - timedelta(days=int(days)) if days else None)
    total = table_wins.total_of(found)
    context = {"periods": _PERIODS, "days": days, "sections": found, "total": total}
    return render(request, "tables/report.html", context)
