from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.lib.signed_in import user_id_of
from trainer.models import Shift


def own_shift_or_404(request: HttpRequest, shift_id: int) -> Shift:
    shifts = Shift.objects.select_related("rule_version", "rule_set", "sitting")
    return get_object_or_404(shifts, pk=shift_id, user_id=user_id_of(request))
