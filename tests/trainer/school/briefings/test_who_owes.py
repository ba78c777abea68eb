"""Who owes which briefing, as the rules and the people move."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from tests.fixtures import class_under, damage
from tests.pages import page, words
from tests.trainer.school.briefings.dealers import HITS, SIX_TO_FIVE, Manager, owed_by, publish
from tests.trainer.school.coursework import adopt, day
from tests.trainer.school.overview.classes import enrol, sign_off
from trainer.school.briefings.arrivals import brief_every_arrival
from trainer.school.briefings.outstanding import needs_of
from trainer.school.classes.archiving import archive, reopen
from trainer.school.models import Briefing, Enrolment
from trainer.school.overview.readiness import readiness_of_one
from trainer.school.records.certifying import issue


@pytest.fixture
def beside(school_class, instructor, manager):
    return Manager(manager.client, class_under(school_class.rule_set, instructor, "Floor"))


def graduate(enrolment):
    sign_off(enrolment)
    issue(enrolment.school_class.instructor, enrolment, day(365))


def join(dealer, school_class):
    school_class.renew_link()
    dealer.client.post(school_class.join_path)
    return school_class.members.get(user=dealer.user)


def test_a_change_that_is_nothing_to_a_dealer_briefs_nobody(manager, dealer, enrolment):
    manager.adopt(turn_seconds=9)
    assert owed_by(enrolment) == []
    manager.adopt(**SIX_TO_FIVE)
    dealer.start()
    manager.adopt(**SIX_TO_FIVE, turn_seconds=12)
    assert owed_by(enrolment) == [(2, 3, True)]
    dealer.finish()
    assert owed_by(enrolment) == []


def test_nobody_is_examined_on_rules_that_no_longer_hold(manager, dealer, enrolment):
    manager.adopt(**SIX_TO_FIVE)
    dealer.start()
    manager.adopt(**HITS)
    assert owed_by(enrolment) == [(1, 3, True)]
    assert dealer.answer()["HX-Redirect"] == dealer.address()
    assert not dealer.briefing.attempts.get().questions.exclude(answered_at=None)
    assert "no longer need" in words(dealer.client.get(dealer.address()))
    dealer.take()
    record = page(dealer.client, "school:record", enrolment.pk)
    assert "Withdrawn" in record and record.count("Passed on") == 1


def test_going_back_is_news_only_to_those_who_were_briefed(manager, dealer, enrolment):
    away = enrol(enrolment.school_class, "away")
    manager.adopt(**SIX_TO_FIVE)
    dealer.take()
    manager.adopt()
    assert (owed_by(enrolment), owed_by(away)) == ([(2, 3, True)], [])
    dealer.take()
    manager.adopt(**SIX_TO_FIVE)
    assert owed_by(enrolment) == owed_by(away) == [(3, 4, True)]


def test_one_pass_serves_two_classes(manager, beside, dealer, enrolment):
    other = join(dealer, beside.school_class)
    beside.decide("adopt", manager.adopt(**SIX_TO_FIVE))
    assert owed_by(other) == [(1, 2, True)] and len(needs_of(dealer.user)) == 1
    dealer.take()
    assert owed_by(enrolment) == owed_by(other) == []
    third = manager.adopt(**HITS)
    assert readiness_of_one(other).owes_briefing
    dealer.take()
    beside.decide("adopt", third)
    assert owed_by(other) == [] and Briefing.objects.count() == 2
    assert page(manager.client, "school:record", other.pk).count("Passed on") == 2


def test_a_pass_serves_a_class_that_came_by_other_steps(manager, beside, dealer, enrolment):
    other = join(dealer, beside.school_class)
    manager.adopt(**SIX_TO_FIVE)
    beside.adopt(**SIX_TO_FIVE, **HITS)
    assert (owed_by(enrolment), owed_by(other)) == ([(1, 2, True)], [(1, 3, True)])
    dealer.take()
    assert (owed_by(enrolment), owed_by(other)) == ([], [(2, 3, True)])


def test_a_new_hire_owes_nothing_and_a_graduate_owes_from_their_certificate(
    beside, dealer, enrolment, instructor
):
    graduate(enrolment)
    archive(instructor, enrolment.school_class)
    beside.adopt(**SIX_TO_FIVE)
    beside.adopt(**SIX_TO_FIVE, **HITS)
    hired = enrol(beside.school_class, "new")
    moved = Enrolment.objects.create(school_class=beside.school_class, user=dealer.user)
    for _twice in range(2):
        brief_every_arrival()
    assert (owed_by(hired), owed_by(moved)) == ([], [(1, 3, True)])
    dealer.take()
    assert owed_by(join(dealer, class_under(beside.school_class.rule_set, instructor))) == []


def test_leaving_ends_the_duty_and_the_record_but_moving_does_not(
    manager, beside, dealer, enrolment, sign_in, wait
):
    beside.decide("adopt", manager.adopt(**SIX_TO_FIVE))
    enrolment.leave()
    assert needs_of(dealer.user) == []
    wait(minutes=1)
    assert owed_by(join(dealer, beside.school_class)) == [(1, 2, True)]
    dealer.take()
    record = page(manager.client, "school:record", enrolment.pk)
    assert "Not acknowledged" in record and "Passed on" not in record
    assert "Attempt 1" not in record


def test_someone_who_comes_back_owes_what_they_missed(manager, dealer, enrolment):
    enrolment.leave()
    manager.adopt(**SIX_TO_FIVE)
    assert not Briefing.objects.exists()
    assert owed_by(join(dealer, enrolment.school_class)) == [(1, 2, True)]


def test_an_archived_class_asks_for_nothing_and_calls_nobody_ready(
    manager, dealer, enrolment, school_class, instructor
):
    manager.adopt(**SIX_TO_FIVE)
    archive(instructor, school_class)
    assert needs_of(dealer.user) == needs_of(instructor) == []
    assert readiness_of_one(enrolment).owes_briefing
    dealer.start(briefing=Briefing.objects.get())
    assert Briefing.objects.get().acknowledged_at is None
    reopen(instructor, school_class)
    assert owed_by(enrolment) == [(1, 2, True)]


def test_an_adoption_from_before_there_were_briefings_asks_for_none(
    manager, enrolment, school_class
):
    graduate(enrolment)
    adopt(school_class, **SIX_TO_FIVE)
    floor = class_under(school_class.rule_set, school_class.instructor, "Floor")
    moved = floor.enrolments.create(user=enrolment.user)
    import_module("trainer.school.migrations.0021_earlier_arrivals").note_arrivals(apps, None)
    brief_every_arrival()
    assert owed_by(enrolment) == owed_by(moved) == []
    manager.adopt(**SIX_TO_FIVE, **HITS)
    assert owed_by(enrolment) == [(2, 3, True)]


def test_damaged_rules_are_neither_adopted_nor_examined(manager, dealer, enrolment, school_class):
    second = manager.adopt(**SIX_TO_FIVE)
    hired, third = enrol(school_class, "new"), publish(school_class, **HITS)
    for version in (second, third):
        damage(version, {"decks": 99})
    assert "damaged, and cannot be adopted" in words(manager.decide("adopt", third))
    assert school_class.rule_version == second
    assert dealer.start().status_code == 409 and Briefing.objects.get().acknowledged_at is None
    assert (
        manager.client.get(reverse("school:briefings", args=[school_class.pk])).status_code == 200
    )
    fourth = publish(school_class, **HITS)
    assert "No briefing can be made" in page(
        manager.client, "school:briefing_preview", school_class.pk
    )
    manager.decide("adopt", fourth)
    assert (owed_by(enrolment), owed_by(hired)) == ([(1, 4, True)], [])
