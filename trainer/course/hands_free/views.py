from random import Random

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from tables.lib.sent import whole_number
from trainer.dealing.currency import piles_text
from trainer.drills.course import all_skills
from trainer.drills.exhibits.basic import Chips

from ..access import trainee_or_404
from .bets import kinds_to_say, spoken_bet

SECONDS_TO_CUT = (3, 5, 8, 12, 20, 30, 45)
USUAL_SECONDS = 12


def _not_offered(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    """The rules can drop a skill in mid-drill. Its page then loads itself again, and is told."""
    if HtmxDetails(request):
        raise Http404
    messages.info(request, _("That skill has no hands-free drill in this course."))
    return redirect("trainer:course", rule_set_id)


@require_safe
@login_required
@never_cache
def hands_free(request: HttpRequest, rule_set_id: int, skill: str) -> HttpResponse:
    """The page, or for its script the next bet."""
    trainee = trainee_or_404(request, rule_set_id)
    course, house = trainee.course, trainee.house
    found = course.skill(skill)
    kinds = kinds_to_say(course, found) if found else []
    if not found and skill not in all_skills():
        raise Http404
    if not (found and kinds):
        return _not_offered(request, rule_set_id)
    levels = sorted({kind.level for kind in kinds})
    wanted = whole_number(request.GET.get("level", "")) or trainee.level(found)
    level = min(levels, key=lambda level: abs(level - wanted))
    if not HtmxDetails(request):
        page = {
            "rule_set": trainee.rule_set,
            "skill": found,
            "level": level,
            "levels": levels,
            "seconds_to_cut": SECONDS_TO_CUT,
            "usual_seconds": USUAL_SECONDS,
        }
        return render(request, "trainer/hands_free/page.html", page)

    random = Random()
    kind = random.choice([kind for kind in kinds if kind.level == level])
    question = course.ask(found, kind, random)
    spoken = spoken_bet(house, found, question)
    bet = {
        "house": house,
        "spoken": spoken,
        "shown": found.pose(house, question.kind, question.given).exhibits,
        "paid": Chips(spoken.chips, caption=piles_text(house, spoken.chips)),
        "working": found.explain(house, question.kind, question.given).steps,
    }
    return render(request, "trainer/hands_free/bet.html", bet)
