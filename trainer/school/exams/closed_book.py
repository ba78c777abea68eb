"""While an account sits an exam, every address but the exam's own is closed to it."""

from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.lib.storage import writing

from ..models import Sitting
from .finishing import finish_overdue, lock

# A new route is closed unless it is named here.
ALWAYS_OPEN = {
    "accounts:login",
    "accounts:logout",
    "set_language",
    "school:closed_book",
    # These take only the user's own sittings, and show nothing of a finished one.
    "school:sitting",
    "school:sitting_audition",
    "school:sitting_clock",
    "school:sitting_hand_in",
}
# Open for a running sitting only: the route's parameter, and the field that it must match.
OPEN_FOR_THE_SITTING = {
    "school:exam_start": ("exam_id", "exam_id"),
    "school:sitting_result": ("sitting_id", "pk"),
    "trainer:shift": ("shift_id", "shift_id"),
    "trainer:shift_end": ("shift_id", "shift_id"),
    "trainer:shift_inputs": ("shift_id", "shift_id"),
}
# Every move asks this, and the ORM would cost it many times what the query does.
_ANY_UNFINISHED = """SELECT 1 FROM school_enrolment JOIN school_sitting
    ON enrolment_id = school_enrolment.id WHERE user_id = %s AND finished_at IS NULL LIMIT 1"""


def running_for(user_id: int) -> list[Sitting]:
    """One that is over is finished first, so that no time can be added after the book opens."""
    with connection.cursor() as cursor:
        cursor.execute(_ANY_UNFINISHED, [user_id])
        if cursor.fetchone() is None:
            return []
    unfinished = Sitting.objects.filter(enrolment__user_id=user_id, finished_at=None)
    finish_overdue(unfinished)
    return list(unfinished.order_by("deadline"))


def sitting_among(user_ids: Collection[int], **kwargs: Any) -> set[int]:
    unfinished = Sitting.objects.filter(enrolment__user_id__in=user_ids, finished_at=None)
    return set(unfinished.values_list("enrolment__user_id", flat=True))


def note_sign_out(user: Any, **kwargs: Any) -> None:
    """A visitor can read the guide, so the instructor is shown who became one."""
    for sitting in running_for(user.pk) if user else ():
        with writing():
            lock(sitting)
            if sitting.finished_at is None:
                sitting.sign_outs.append(timezone.now().isoformat())
                sitting.save(update_fields=["sign_outs"])


class ClosedBookMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, route: dict[str, Any]
    ) -> HttpResponse | None:
        assert request.resolver_match is not None
        name = request.resolver_match.view_name
        if request.user.pk is None or name in ALWAYS_OPEN:
            return None
        running = running_for(request.user.pk)
        if not running or any(_is_part_of(each, name, route) for each in running):
            return None
        return _turn_away(request)


def _is_part_of(sitting: Sitting, name: str, route: dict[str, Any]) -> bool:
    if name not in OPEN_FOR_THE_SITTING:
        return False
    parameter, field = OPEN_FOR_THE_SITTING[name]
    return bool(route[parameter] == getattr(sitting, field))


def _turn_away(request: HttpRequest) -> HttpResponse:
    """With a redirect, which every script already takes as a sign that its page must go."""
    htmx = HtmxDetails(request)
    # Where to come back to after the exam. The request's own address may take only a POST.
    page = request.get_full_path() if request.method == "GET" else None
    if htmx:
        page = htmx.current_url_abs_path
    notice = reverse("school:closed_book") + (f"?{urlencode({'next': page})}" if page else "")
    return HttpResponseClientRedirect(notice) if htmx else redirect(notice)
