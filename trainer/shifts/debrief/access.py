from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from trainer.course import classes
from trainer.models import Shift


def debriefed_shift_or_404(request: HttpRequest, shift_id: int) -> Shift:
    """An unfinished shift has no debrief. An audition comes last, so its end is its sitting's."""
    ended = Shift.objects.filter(ended_at__isnull=False, summary__isnull=False)
    shift = get_object_or_404(ended.select_related("rule_version", "rule_set"), pk=shift_id)
    if shift.user_id != request.user.pk and not classes.school.may_read(request.user, shift):
        raise Http404
    return shift
