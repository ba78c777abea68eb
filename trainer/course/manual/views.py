from itertools import pairwise

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from trainer.models import Lesson

from ..access import trainee_or_404
from ..trainee import Trainee
from .reading import Reading, picture_response


def lesson_page(request: HttpRequest, trainee: Trainee, lesson: Lesson) -> HttpResponse:
    def address(name: str) -> str:
        return reverse("trainer:lesson_picture", args=[trainee.rule_set.pk, lesson.pk, name])

    manual, skill = list(trainee.lessons.only("titles")), trainee.course.skill(lesson.skill_name)
    neighbours = list(pairwise(manual))
    context = {
        "rule_set": trainee.rule_set,
        "lesson": lesson,
        "reading": Reading.of(lesson, address),
        "previous": next((first for first, second in neighbours if second == lesson), None),
        "next": next((second for first, second in neighbours if first == lesson), None),
        "skill": skill,
        "goal": skill and trainee.goal(skill),
    }
    return render(request, "trainer/manual/reading.html", context)


@require_safe
@login_required
def picture(request: HttpRequest, rule_set_id: int, lesson_id: int, picture: str) -> HttpResponse:
    lessons = trainee_or_404(request, rule_set_id).lessons.only("pk")
    lesson = get_object_or_404(lessons, pk=lesson_id)
    return picture_response(lesson.pictures.all(), picture)
