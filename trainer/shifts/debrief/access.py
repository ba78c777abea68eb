from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.signed_in import user_id_of

from ...models import Shift


def debriefed_shift_or_404(request: HttpRequest, shift_id: int) -> Shift:
    """The one place that says who may read a debrief. An unfinished shift has none."""
    ended = Shift.objects.filter(ended_at__isnull=False, summary__isnull=False)
    readable = ended.filter(user_id=user_id_of(request))
    return get_object_or_404(readable.select_related("rule_version", "rule_set"), pk=shift_id)
