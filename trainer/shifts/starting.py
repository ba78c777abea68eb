"""Starting a shift once, however often it is asked for, and the choices to offer."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tables.lib.storage import writing
from trainer.course.trainee import Trainee
from trainer.models import Exercise, Shift
from trainer.models.shifts import WRITTEN
from trainer.seat.dealing import Mode
from trainer.seat.options import Options

from . import service

_A_DOUBLE_TAP = timedelta(seconds=20)


def shifts_of(trainee: Trainee) -> QuerySet[Shift]:
    """The latest first. An exam's audition belongs to its sitting."""
    return Shift.objects.filter(**trainee.own, sitting=None).order_by("-pk")


def last_choices(trainee: Trainee) -> tuple[Mode, Options]:
    """Under any rule set. An exercise's options were not the trainee's choice."""
    own = Shift.objects.filter(user_id=trainee.user_id).exclude(carried__has_key=WRITTEN)
    last = own.order_by("-pk").values_list("mode", "options").first()
    return (Mode(last[0]), Options.from_json(last[1])) if last else (Mode.GUIDED, Options())


def start_once(
    trainee: Trainee, mode: Mode, options: Options, exercise: Exercise | None = None
) -> Shift:
    """A like shift that has only just begun, and has had no move, is the same shift."""
    version, options = trainee.version, options.under(trainee.house.rules)
    alike = shifts_of(trainee).filter(
        rule_version=version,
        mode=mode,
        exercise=exercise,
        sequence=0,
        ended_at=None,
        started_at__gte=timezone.now() - _A_DOUBLE_TAP,
    )

    def first() -> Shift | None:
        earliest_first = alike.order_by("pk")
        return next((s for s in earliest_first if Options.from_json(s.options) == options), None)

    if earlier := first():
        return earlier
    shift = service.start(trainee.user_id, version, mode, options, exercise)
    # Two requests may both have got this far. The later gives way.
    with writing():
        earlier = first()
        if earlier and earlier.pk < shift.pk:
            shift.delete()
            return earlier
    return shift
