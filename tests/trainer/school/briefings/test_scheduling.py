"""An adoption that waits for the day when the tables change."""

from datetime import datetime, time, timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.fixtures import damage
from tests.pages import page, words
from tests.trainer.school.briefings.dealers import HITS, SIX_TO_FIVE, owed_by, publish
from tests.trainer.school.coursework import PAYOUTS, answer, day
from tests.trainer.school.overview.classes import certify, enrol
from trainer.course.trainee import Trainee
from trainer.school.briefings.adopting import adopt_what_is_due
from trainer.school.briefings.arrivals import brief_every_arrival
from trainer.school.briefings.outstanding import needs_of
from trainer.school.chores import CHORES
from trainer.school.classes.archiving import archive, reopen
from trainer.school.models import Adoption, JournalEntry
from trainer.school.overview.readiness import readiness_of_one


def version_on(school_class, days, seconds=0):
    """Its number, once the chore has run twice at the start of that day."""
    midnight = timezone.make_aware(datetime.combine(day(days), time()))
    with time_machine.travel(midnight + timedelta(seconds=seconds), tick=False):
        adopt_what_is_due()
        adopt_what_is_due()
    school_class.refresh_from_db()
    return school_class.rule_version.number


def logged():
    entries = JournalEntry.objects.order_by("pk")
    return [(each.action, each.details["rule_version"]) for each in entries]


def test_dealers_are_briefed_ahead_and_that_very_version_is_adopted_on_its_day(
    manager, dealer, enrolment, school_class
):
    assert {adopt_what_is_due, brief_every_arrival} <= set(CHORES)
    certify(enrolment)
    answer(enrolment, PAYOUTS)
    second = manager.schedule(3, **SIX_TO_FIVE)
    hired = enrol(school_class, "new")
    brief_every_arrival()
    assert owed_by(enrolment) == owed_by(hired) == [(1, 2, False)]
    assert readiness_of_one(enrolment).is_ready and not needs_of(dealer.user)[0].is_urgent
    dealer.take()
    assert dealer.briefing.after == second and dealer.briefing.took_effect_at is None
    assert Trainee(dealer.user.pk, school_class.rule_set).version.number == 1
    assert not school_class.assignments.exists()

    publish(school_class, **HITS)
    assert "published since" in page(manager.client, "school:class_settings", school_class.pk)
    with timezone.override("Asia/Tokyo"):
        manager.decide("schedule", second, day=day(5))
        assert (version_on(school_class, 5, seconds=-1), version_on(school_class, 5)) == (1, 2)
    assert (owed_by(enrolment), owed_by(hired)) == ([], [(1, 2, True)])
    assert school_class.assignments.get().skill == PAYOUTS
    assert logged() == [("adoption_scheduled", 2), ("adoption_scheduled", 2), ("adopted", 2)]
    assert "already uses version 2" in words(manager.decide("unschedule", second))


def test_a_cancelled_change_is_not_owed_and_a_pass_is_not_called_in_force(
    manager, dealer, enrolment, school_class
):
    idle = enrol(school_class, "idle")
    second = manager.schedule(3, **SIX_TO_FIVE)
    dealer.take()
    for _twice in range(2):
        manager.decide("unschedule", second)
    assert version_on(school_class, 3) == 1 and not idle.briefing_duties.exists()
    assert logged() == [("adoption_scheduled", 2), ("adoption_cancelled", 2)]
    assert "never applied" in page(dealer.client, "school:record", enrolment.pk)
    assert "has not adopted" in words(dealer.client.get(dealer.address()))
    manager.adopt(**HITS)
    assert owed_by(enrolment) == [(1, 3, True)]


def test_adopting_another_version_ends_the_schedule(manager, enrolment, school_class):
    manager.schedule(3, **SIX_TO_FIVE)
    third = manager.adopt(**HITS)
    manager.decide("adopt", third)
    assert version_on(school_class, 3) == 3 and owed_by(enrolment) == [(1, 3, True)]
    assert logged()[1:] == [("adoption_cancelled", 2), ("adopted", 3)]


def test_todays_rules_come_before_the_coming_ones(manager, dealer, enrolment, school_class):
    manager.adopt(**SIX_TO_FIVE)
    manager.schedule(3, **SIX_TO_FIVE, **HITS)
    assert owed_by(enrolment) == [(1, 2, True), (2, 3, False)]
    dealer.start(briefing=dealer.user.briefings.get(after__number=3))
    assert "First pass" in words(dealer.client.get(dealer.address())) and not dealer.question
    assert version_on(school_class, 40) == 3 and owed_by(enrolment) == [(1, 3, True)]


def test_the_chore_waits_for_an_archived_class_and_for_damaged_rules(
    manager, school_class, instructor
):
    second = manager.schedule(1, **SIX_TO_FIVE)
    archive(instructor, school_class)
    assert version_on(school_class, 2) == 1
    reopen(instructor, school_class)
    damage(second, {"decks": 99})
    assert version_on(school_class, 2) == 1 and "damaged" in needs_of(instructor)[0].title
    damage(second, second.document)
    assert version_on(school_class, 2) == 2


@pytest.mark.parametrize("days", [0, 367, None])
def test_a_day_that_cannot_be_scheduled_is_refused(manager, school_class, days):
    typed = "soon" if days is None else str(day(days))
    shown = manager.decide("schedule", publish(school_class, **HITS), day=typed)
    assert shown.context["day_form"].errors and f'value="{typed}"' in shown.text
    assert not Adoption.objects.exists()
