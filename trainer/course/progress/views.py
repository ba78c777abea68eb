from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from tables.houserules.models import RuleSet
from tables.lib.signed_in import personal_page, user_id_of
from trainer.drills.marks import SCORED_ANSWERS
from trainer.models import SkillStanding

from .. import classes
from ..access import trainee_of, trainee_or_404
from ..trainee import Trainee
from .agenda import Agenda
from .practice_time import PracticeTime
from .trends import MOST_DAYS, Trends
from .weak_spots import weak_spots


def _overview(trainee: Trainee) -> dict[str, object]:
    return {
        "rule_set": trainee.rule_set,
        "classes": trainee.classes,
        "school_class": trainee.ruling_class,
        "assigned": classes.school.next_assignment(trainee),
        "plan": Agenda.of(trainee, timezone.now()),
        "time": PracticeTime.of(trainee, timezone.localdate()),
        "scored_answers": SCORED_ANSWERS,
    }


def own_course(request: HttpRequest) -> dict[str, object]:
    """For the home: their class's course or else the one last practised, and the other rules."""
    user_id = user_id_of(request)
    offered = RuleSet.objects.select_related("newest").offered_to(request.user)
    kept = {each.rule_set_id: each for each in reversed(classes.school.joined(user_id))}
    choices = {pk: (each.rule_set, each.rule_version) for pk, each in kept.items()}
    choices |= {each.pk: (each, each.current) for each in offered if each.pk not in kept}
    damaged = [version for _rule_set, version in choices.values() if not version.is_readable]
    for version in damaged:
        del choices[version.rule_set_id]
    of_classes = [pk for pk in kept if pk in choices]
    standings = SkillStanding.objects.filter(user_id=user_id, rule_set__in=of_classes or choices)
    latest = standings.order_by("-practised_at").values_list("rule_set", flat=True).first()
    latest = latest or next(reversed(of_classes), None)
    context = _overview(trainee_of(request, choices.pop(latest)[0])) if latest else {}
    return context | {"offered": offered, "choices": choices.values(), "damaged": damaged}


@personal_page
def course(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    to_read = [x for x in trainee.lessons.only("titles") if not trainee.course.skill(x.skill_name)]
    context = _overview(trainee) | {"to_read": to_read}
    return render(request, "trainer/progress/course.html", context)


@personal_page
def progress(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    chosen = trainee.course.skill(request.GET.get("skill", ""))
    context = _overview(trainee) | {
        "weak_spots": weak_spots(trainee),
        "chosen": chosen,
        "trends": Trends.of(trainee, chosen, timezone.localdate()),
        "most_days": MOST_DAYS,
    }
    return render(request, "trainer/progress/progress.html", context)
