"""An instructor previews a briefing, and sees who has yet to pass it."""

import re
from collections.abc import Iterator

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_GET, require_safe

from tables.lib.exports.sheets import Batch, Sheet, Value
from tables.lib.exports.streaming import download
from tables.lib.sent import whole_number

from ..access import in_a_read_class, in_a_taught_class
from ..models import SchoolClass
from ..overview.exports import FORMATS, LONGEST_NAME
from ..overview.summary import yes_or_no
from .deciding import offer_of, on_offer
from .duties import calls_for_a_briefing, scheduled_for
from .lines import Line, duties_in, passed_in
from .shown import samples, told
from .taking import PASS_PERCENT

ROWS_A_PAGE = 50
ROWS_A_BATCH = 500


@require_safe
@in_a_read_class
def briefings(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    duties, passed = duties_in(school_class), passed_in(school_class)
    groups = {
        "owing": (pgettext("briefings", "Yet to pass"), duties.exclude(passed)),
        "passed": (pgettext("briefings", "Passed"), duties.filter(passed)),
    }
    show = asked if (asked := request.GET.get("show", "")) in groups else "owing"
    page = Paginator(groups[show][1], ROWS_A_PAGE).get_page(request.GET.get("page"))
    adopted = school_class.adoptions.exclude(adopted_at=None).order_by("-adopted_at", "-pk")
    context = {
        "school_class": school_class,
        "scheduled": scheduled_for(school_class),
        "groups": [(name, title, rows.count()) for name, (title, rows) in groups.items()],
        "has_any": duties.exists(),
        "show": show,
        "page": page,
        "lines": [Line(each) for each in page],
        "adoptions": adopted.select_related("before", "after", "decided_by"),
    }
    return render(request, "school/briefings/class.html", context)


@require_safe
@in_a_taught_class
def preview(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """Of the newest version, or of one that is scheduled or was adopted."""
    asked = whole_number(request.GET.get("version", "")) or school_class.rule_set.newest_id
    offered = {each.pk: each for each in on_offer(school_class)}.get(asked or 0)
    if offered:
        before, after, context = school_class.rule_version, offered, offer_of(school_class, offered)
    elif earlier := school_class.adoptions.filter(after=asked).first():
        before, after, context = earlier.before, earlier.after, {}
    else:
        return redirect("school:briefings", school_class.pk)
    is_readable = before.is_readable and after.is_readable
    context |= {
        "school_class": school_class,
        "versions": {"before": before, "after": after},
        "is_readable": is_readable,
        "changes": told(before, after) if is_readable else [],
        "samples": samples(before, after) if calls_for_a_briefing(before, after) else [],
        "pass_percent": PASS_PERCENT,
    }
    return render(request, "school/briefings/preview.html", context)


@require_GET
@in_a_read_class  # type: ignore[arg-type]
def export(request: HttpRequest, school_class: SchoolClass, ending: str) -> HttpResponseBase:
    sheet, (write, content_type) = _sheet(school_class), FORMATS[ending]
    words = re.findall(r"\w+", f"{school_class.name[:LONGEST_NAME]} {sheet.title}")
    name = f"{'-'.join(words)}-{timezone.localdate()}.{ending}"
    return download(request, write(sheet), name, content_type)


def _sheet(school_class: SchoolClass) -> Sheet:
    headings = [
        _("Name"),
        _("Employee ID"),
        _("Email"),
        pgettext("a briefing", "From version"),
        pgettext("a briefing", "To version"),
        pgettext("a briefing", "In force"),
        _("Due date"),
        pgettext("a briefing", "State"),
        pgettext("a briefing", "Acknowledged on"),
        pgettext("a briefing", "Passed on"),
        pgettext("a briefing", "Attempts"),
    ]

    def batches() -> Iterator[Batch]:
        for page in Paginator(duties_in(school_class), ROWS_A_BATCH):
            yield [_row(Line(each)) for each in page]

    return Sheet(_("Briefings"), headings, batches())


def _row(line: Line) -> list[Value]:
    duty, user = line.duty, line.duty.enrolment.user
    before, after = duty.briefing.before, duty.briefing.after
    return [
        user.name,
        user.username,
        user.email,
        before.number if before.rule_set_id == after.rule_set_id else None,
        after.number,
        yes_or_no(duty.is_in_force),
        duty.due_on,
        line.state.text,
        line.acknowledged_at,
        line.passed_at,
        len(line.attempts),
    ]
