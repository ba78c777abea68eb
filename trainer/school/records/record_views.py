"""A trainee's training record, and anyone's own data."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from tables.lib.exports.streaming import download
from tables.lib.signed_in import user_id_of
from trainer.course.progress.mastery import Count, chapters_of, masteries_of
from trainer.course.progress.practice_time import whole_minutes

from ..access import enrolments_seen_by, reads
from ..carried import carried_into
from ..exams.finishing import finish_overdue
from ..exams.outdated import outdated_among
from ..models import Sitting
from ..overview.heat import as_enrolled
from ..overview.hours import partial_milliseconds, practice_milliseconds
from ..overview.readiness import readiness_of_one
from .checklist import lines_of
from .own_data import json_of
from .signing import sign_offs_of


@require_safe
@login_required
def record(request: HttpRequest, enrolment_id: int) -> HttpResponse:
    enrolment = get_object_or_404(enrolments_seen_by(request.user), pk=enrolment_id)
    finish_overdue(enrolment.sittings.all())
    masteries = masteries_of(as_enrolled(enrolment))
    lessons = list(enrolment.classroom_hours.order_by("held_on", "pk"))
    finished = enrolment.sittings.exclude(finished_at=None).order_by("finished_at")
    context = {
        "enrolment": enrolment,
        "reads": reads(request.user, enrolment.school_class_id),
        "today": timezone.localdate(),
        "chapters": chapters_of(masteries),
        "mastered": Count.of(masteries),
        "practice_minutes": whole_minutes(practice_milliseconds(enrolment)),
        "partial_minutes": whole_minutes(partial_milliseconds(enrolment)),
        "classroom_minutes": sum(lesson.minutes for lesson in lessons),
        "lessons": lessons,
        "sittings": finished.select_related("rule_version__rule_set"),
        "outdated": outdated_among([enrolment], finished),
        "readiness": readiness_of_one(enrolment),
        "tests": [(test, lines_of(test.checklist)) for test in sign_offs_of(enrolment)],
        "carried": carried_into(enrolment, request.user),
        "certificates": enrolment.certificates.order_by("-pk"),
    }
    return render(request, "school/records/record.html", context)


@require_GET
@never_cache
@login_required
def my_data(request: HttpRequest) -> HttpResponseBase:
    user_id = user_id_of(request)
    finish_overdue(Sitting.objects.filter(enrolment__user_id=user_id))
    pieces = json_of(user_id)
    return download(request, pieces, "cutcard-my-data.json", "application/json; charset=utf-8")
