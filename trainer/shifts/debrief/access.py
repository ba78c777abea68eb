from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from tables.lib.signed_in import user_id_of
from trainer.models import Shift
from trainer.school.access import classes_taught_by
from trainer.school.models import Enrolment

from ..planning import SET_FOR


def debriefed_shift_or_404(request: HttpRequest, shift_id: int) -> Shift:
    """The one place that says who may read a debrief. An unfinished shift has none.

    An instructor reads what their trainees dealt under the class's rule set before it ended
    for them, and the auditions of their exams. An audition comes last, so it ends its sitting.
    """
    ended = Shift.objects.filter(ended_at__isnull=False, summary__isnull=False)
    classes = classes_taught_by(request.user)
    taught = Enrolment.objects.filter(
        Q(left_at=None) | Q(left_at__gte=OuterRef("ended_at")),
        Q(school_class__archived_at=None) | Q(school_class__archived_at__gte=OuterRef("ended_at")),
        school_class__in=classes,
        school_class__rule_set=OuterRef("rule_set"),
        user=OuterRef("user"),
    )
    readable = ended.filter(
        Q(user_id=user_id_of(request)) | Exists(taught) | Q(sitting__exam__school_class__in=classes)
    )
    shift = get_object_or_404(readable.select_related("rule_version", "rule_set"), pk=shift_id)
    # A class's exercise is not for the trainee's other instructors to read.
    set_for = shift.carried.get(SET_FOR)
    if set_for and shift.user_id != user_id_of(request) and not classes.filter(pk=set_for):
        raise Http404
    return shift
