from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.lib.signed_in import user_id_of
from tables.models import Round


def may_see_any_round(request: HttpRequest) -> bool:
    return request.user.has_perm("tables.view_round")


def finished_round_or_404(request: HttpRequest, number: int) -> Round:
    rounds = Round.objects.exclude(status=Round.Status.OPEN)
    if not may_see_any_round(request):
        rounds = rounds.filter(results__user_id=user_id_of(request))
    return get_object_or_404(rounds.select_related("table", "shoe", "rules__rule_set"), pk=number)
