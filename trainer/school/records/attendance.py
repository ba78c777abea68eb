"""Who attended each lesson. Names are listed with the lesson only while they fit on a page."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ..access import in_a_read_class
from ..finding import narrowed, sought_in
from ..models import BY_PERSON, ClassroomHours, SchoolClass

NAMES_A_PAGE = 100


class HeldLesson(NamedTuple):
    """`pk` is that of one of its entries. A large lesson has no `entries` here."""

    held_on: date
    topic: str
    minutes: int
    pk: int
    attended: int
    entries: list[ClassroomHours]


def _by_name(entries: QuerySet[ClassroomHours]) -> QuerySet[ClassroomHours]:
    return entries.select_related("enrolment__user").order_by(f"enrolment__{BY_PERSON}", "pk")


def lessons_among(logged: QuerySet[ClassroomHours]) -> list[HeldLesson]:
    """The latest day first."""
    alike = logged.values_list("held_on", "topic", "minutes").annotate(Min("pk"), Count("pk"))
    lessons = list(alike.order_by("-held_on", "topic", "minutes"))
    large = Q()
    for day, topic, minutes, _pk, attended in lessons:
        if attended > NAMES_A_PAGE:
            large |= Q(held_on=day, topic=topic, minutes=minutes)
    named = defaultdict(list)
    for entry in _by_name(logged.exclude(large)):
        named[entry.held_on, entry.topic, entry.minutes].append(entry)
    return [
        HeldLesson(day, topic, minutes, pk, attended, named[day, topic, minutes])
        for day, topic, minutes, pk, attended in lessons
    ]


@require_safe
@in_a_read_class
def attendance(request: HttpRequest, school_class: SchoolClass, entry_id: int) -> HttpResponse:
    """Of the lesson to which that entry belongs."""
    logged = ClassroomHours.objects.filter(enrolment__school_class=school_class)
    lesson, sought = get_object_or_404(logged, pk=entry_id), sought_in(request)
    entries = logged.filter(held_on=lesson.held_on, topic=lesson.topic, minutes=lesson.minutes)
    found = _by_name(narrowed(entries, sought, "enrolment__user"))
    page = Paginator(found, NAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {"school_class": school_class, "lesson": lesson, "page": page, "sought": sought}
    return render(request, "school/records/attendance.html", context)
