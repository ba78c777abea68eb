"""What a class sets, and its trainees' work on it, without the pages."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tables.houserules.versions import save_version
from tests.fixtures import house_with
from trainer.course.recording import record
from trainer.drills.course import all_skills
from trainer.drills.marks import Mark
from trainer.models import Shift
from trainer.school.assignments.standing import keep_what_is_met
from trainer.school.overview.heat import as_trainee
from trainer.seat.options import Options

SHIFTS = {"shifts": 1, "mode": "practice", "percent": 90, "money_percent": 90}
HARD = {"players": 3, "rounds": 5, "incident_percent": 25}
PAYOUTS, DRAWS, TOTALS = "blackjack-payout", "dealer-draws", "hand-total"
WORSE = {"blackjack_pays": "6:5", "dealer_hits_soft_17": True}


def day(offset):
    return timezone.localdate() + timedelta(offset)


def assign(school_class, due=-1, **fields):
    return school_class.assignments.create(due=day(due), **fields)


def deal(enrolment, options=(), **changes):
    fields = {
        "mode": "practice",
        "options": Options(**HARD | dict(options)).to_json(),
        "ended_at": timezone.now(),
        "summary": {"is_finished": True, "percent": 90, "money_percent": 90},
    }
    rules = enrolment.school_class.rule_version
    return Shift.objects.create(
        user=enrolment.user, rule_set=rules.rule_set, rule_version=rules, **fields | changes
    )


def answer(enrolment, name, right=30, wrong=0):
    """At the top level, the wrong ones first."""
    trainee, skill = as_trainee(enrolment.school_class, enrolment.user_id), all_skills()[name]
    kind = trainee.course.kinds(skill)[-1]
    for is_right in [False] * wrong + [True] * right:
        with transaction.atomic():
            record(trainee, skill, kind, Mark(is_right, 100, kind.level), 100, timezone.now())
    keep_what_is_met(trainee, skill)


def adopt(school_class, **settings):
    school_class.rule_version = save_version(school_class.rule_set, house_with(**settings))
    school_class.save()
    school_class.rule_set.refresh_from_db()
