from datetime import timedelta
from itertools import groupby

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from trainer.course.keys import Keys
from trainer.course.practice.attempt_words import Answered
from trainer.course.progress.mastery import Count, chapters_of, masteries_of
from trainer.course.progress.practice_time import PracticeTime, whole_minutes
from trainer.course.progress.trends import MOST_DAYS, Trends
from trainer.drills.course import GROUP_TITLES, Course
from trainer.models import Attempt
from trainer.models.practice import FAULTY
from trainer.shifts.planning import SET_FOR

from ..access import in_a_read_class, kinds_kept_from, of_a_read_trainee
from ..exams.finishing import finish_overdue
from ..exams.outdated import outdated_among
from ..finding import sought_in
from ..models import Enrolment, SchoolClass
from .answers import attempts_of
from .board import IDLE_DAYS
from .census import ROWS_A_PAGE, Census
from .drawing import draw_row
from .heat import as_enrolled, as_trainee
from .hours import drill_milliseconds, partial_milliseconds, practice_shifts, shift_milliseconds
from .mistakes import CommonMistake, common_mistakes
from .readiness import readiness_of_one

MISSES_A_PAGE = 10
SHIFTS_SHOWN = 10

_GROUP_TITLES = {
    "all": _("Trainees"),
    "ready": _("Ready for the floor"),
    "unready": _("Not ready yet"),
    "behind": pgettext_lazy("trainees", "Behind"),
    "sitting": _("In an exam now"),
}


@require_safe
@vary_on_headers("HX-Request")
@in_a_read_class
def class_view(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    census, sought = Census(school_class), sought_in(request)
    show = asked if (asked := request.GET.get("show", "")) in _GROUP_TITLES else "all"
    page, rows = census.page(show, sought, request.GET.get("page"))
    heat, counts = census.board.heat, census.counts()
    chapters = groupby(heat.columns, lambda column: column.skill.group)
    required, is_large = heat.required, counts["all"] > ROWS_A_PAGE
    context = {
        "school_class": school_class,
        "columns": heat.columns,
        "has_members": bool(counts["all"]),
        "groups": [(name, title, counts[name]) for name, title in _GROUP_TITLES.items()],
        "show": show,
        "sought": sought,
        "page": page,
        "rows": [draw_row(row, required) for row in rows],
        "chapters": [(GROUP_TITLES[group], len(list(columns))) for group, columns in chapters],
        "is_live": bool(counts["sitting"]),
        "is_large": is_large,
        # They are counted over everyone, which is too much for each poll of a large class.
        "mistakes": [] if is_large else _mistakes(request, school_class, heat.course, heat.keys),
        "idle_days": IDLE_DAYS,
        "has_former": school_class.enrolments.exclude(left_at=None).exists(),
    }
    is_poll = "HX-Request" in request.headers
    return render(request, f"school/overview/{'board' if is_poll else 'class'}.html", context)


@require_safe
@in_a_read_class
def mistakes_view(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    anyone = as_trainee(school_class, school_class.instructor_id)
    mistakes = _mistakes(request, school_class, anyone.course, anyone.keys)
    context = {"school_class": school_class, "mistakes": mistakes}
    return render(request, "school/overview/mistakes.html", context)


def _mistakes(
    request: HttpRequest, school_class: SchoolClass, course: Course, keys: Keys
) -> list[CommonMistake]:
    return common_mistakes(school_class, course, keys, kinds_kept_from(request.user))


@require_safe
@of_a_read_trainee
def trainee_view(request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
    finish_overdue(enrolment.sittings.all())
    drills, dealing = drill_milliseconds(enrolment), shift_milliseconds(enrolment)
    of_a_class = Q(carried__has_key=SET_FOR)
    of_another = of_a_class & ~Q(carried__set_for=enrolment.school_class_id)
    shifts = Paginator(practice_shifts(enrolment).exclude(of_another).order_by("-pk"), SHIFTS_SHOWN)
    keys = Keys(enrolment.rule_version)
    page = shifts.get_page(request.GET.get("page"))
    sittings = list(enrolment.sittings.order_by("-pk"))
    context = {
        "school_class": enrolment.school_class,
        "enrolment": enrolment,
        "readiness": readiness_of_one(enrolment),
        "minutes": {
            "drills": whole_minutes(drills),
            "shifts": whole_minutes(dealing),
            "partial": whole_minutes(partial_milliseconds(enrolment)),
            "all": whole_minutes(drills + dealing),
        },
        "sittings": sittings,
        "outdated": outdated_among([enrolment], sittings),
        "page": page,
        "outdated_shifts": {shift for shift in page if keys.changed(shift.rule_version_id)},
        "missed": _missed(request, enrolment).count(),
    }
    progress = _progress(enrolment, request.GET.get("skill", ""))
    return render(request, "school/overview/trainee.html", context | progress)


def _missed(request: HttpRequest, enrolment: Enrolment) -> QuerySet[Attempt]:
    return attempts_of(enrolment).filter(FAULTY).exclude(kind__in=kinds_kept_from(request.user))


def _progress(enrolment: Enrolment, skill_name: str) -> dict[str, object]:
    trainee, today = as_enrolled(enrolment), timezone.localdate()
    if enrolment.ended_at:
        # Trends go by whole days, and the last one may hold later practice.
        today = timezone.localdate(enrolment.ended_at) - timedelta(1)
    masteries, chosen = masteries_of(trainee), trainee.course.skill(skill_name)
    return {
        "plan": {"chapters": chapters_of(masteries), "done": Count.of(masteries)},
        "time": PracticeTime.of(trainee, today),
        "chosen": chosen,
        "trends": Trends.of(trainee, chosen, today),
        "most_days": MOST_DAYS,
    }


@require_safe
@of_a_read_trainee
def missed_view(request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
    course = as_trainee(enrolment.school_class, enrolment.user_id).course
    chosen = course.skill(request.GET.get("skill", ""))
    missed = _missed(request, enrolment).prefetch_related("rule_version")
    if chosen:
        missed = missed.filter(skill=chosen.name)
    page = Paginator(missed.order_by("-pk"), MISSES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "school_class": enrolment.school_class,
        "enrolment": enrolment,
        "skills": course.skills,
        "chosen": chosen,
        "page": page,
        "misheard": attempts_of(enrolment).exclude(misheard_at=None).count(),
        "misses": [Answered(attempt) for attempt in page if attempt.rule_version.is_readable],
    }
    return render(request, "school/overview/missed.html", context)
