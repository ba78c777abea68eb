from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.houserules.models import RuleSet
from tables.signed_in import user_id_of

from ..access import trainee_or_404
from ..marks import SCORED_ANSWERS
from ..models import SkillStanding
from ..trainee import Trainee
from .plan import Plan
from .practice_time import PracticeTime
from .trends import MOST_DAYS, Trends
from .weak_spots import weak_spots


def _overview(trainee: Trainee) -> dict[str, object]:
    return {
        "rule_set": trainee.rule_set,
        "plan": Plan.of(trainee, timezone.now()),
        "time": PracticeTime.of(trainee, timezone.localdate()),
        "scored_answers": SCORED_ANSWERS,
    }


@require_safe
@login_required
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user_id, offered = user_id_of(request), RuleSet.objects.select_related("newest").offered()
    choices = {rule_set.pk: rule_set for rule_set in offered}
    standings = SkillStanding.objects.filter(user_id=user_id, rule_set__in=choices)
    latest = standings.order_by("-practised_at").values_list("rule_set", flat=True).first()
    context = _overview(Trainee(user_id, choices.pop(latest))) if latest else {}
    return render(request, "trainer/home.html", context | {"choices": choices.values()})


@require_safe
@login_required
@never_cache
def course(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    return render(request, "trainer/progress/course.html", _overview(trainee))


@require_safe
@login_required
@never_cache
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
