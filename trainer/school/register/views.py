"""The register's page, and its export."""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_GET, require_safe

from tables.lib.exports.streaming import download

from ..access import reader_required
from ..overview.exports import FORMATS
from .filters import NO_CERTIFICATE, Filters, expires_within, no_running_class
from .people import Staff
from .rows import rows_of
from .sheet import register_sheet
from .topics import DAYS_BEFORE_EXPIRY

PEOPLE_ON_A_PAGE = 50


class Shortcut(NamedTuple):
    title: str
    path: str
    is_current: bool


def register_path(chosen: dict[str, str]) -> str:
    return f"{reverse('school:register')}?{urlencode(chosen)}".rstrip("?")


def _shortcuts(filters: Filters) -> list[Shortcut]:
    days = DAYS_BEFORE_EXPIRY
    offered: dict[str, dict[str, str]] = {
        pgettext("in the register", "Everyone"): {},
        expires_within(days): {"expires": str(days), "sort": "expiry"},
        _("Owes a briefing"): {"briefing": "owed"},
        _("Recertifying"): {"recertification": "under_way"},
        _("No certificate"): {"certificate": NO_CERTIFICATE},
        no_running_class(filters.staff.viewer): {"place": "none"},
    }
    now = filters.chosen | {"sort": ""}
    return [
        Shortcut(title, register_path(chosen), chosen | {"sort": ""} == now and not filters.errors)
        for title, chosen in offered.items()
    ]


@require_safe
@reader_required
def register(request: HttpRequest) -> HttpResponse:
    staff = Staff(request.user)
    filters = Filters(staff, request.GET)
    page = Paginator(filters.people, PEOPLE_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "filters": filters,
        "query": urlencode(filters.chosen),
        "shortcuts": _shortcuts(filters),
        "page": page,
        "rows": rows_of(staff, page),
        "no_running_class": no_running_class(request.user),
        "can_choose": staff.viewer.can_teach and "deactivated" not in filters.chosen,
    }
    return render(request, "school/register/register.html", context)


@require_GET
@reader_required  # type: ignore[arg-type]
def export(request: HttpRequest, ending: str) -> HttpResponseBase:
    staff = Staff(request.user)
    filters = Filters(staff, request.GET)
    if not filters.is_valid():
        # That page says why.
        return redirect(f"{reverse('school:register')}?{request.GET.urlencode()}")
    sheet, (write, content_type) = register_sheet(staff, filters.people), FORMATS[ending]
    name = "-".join([*re.findall(r"\w+", sheet.title), f"{staff.today}.{ending}"])
    return download(request, write(sheet), name, content_type)
