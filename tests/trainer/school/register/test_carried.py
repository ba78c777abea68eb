"""A certificate follows its holder into other classes on the same game."""

import pytest
from django.contrib.auth import get_user_model
from django.urls import reverse

from tables.houserules.kinship import kin_by_rule_set
from tests.fixtures import class_under
from tests.pages import page, words
from tests.trainer.school.briefings.dealers import SIX_TO_FIVE, Dealer, Manager, owed_by
from tests.trainer.school.coursework import PAYOUTS, day
from tests.trainer.school.overview.classes import certify, enrol, sign_off, sit
from tests.trainer.school.register.staffing import listed
from trainer.school.briefings.arrivals import brief_arrivals
from trainer.school.classes.archiving import archive
from trainer.school.classes.founding import found_class
from trainer.school.home import teaching
from trainer.school.models import Certificate, Enrolment, Sitting
from trainer.school.overview.census import counts_of
from trainer.school.overview.readiness import readiness_of_one
from trainer.school.records import certifying
from trainer.school.records.candidates import waiting_for_a_test
from trainer.school.register import reminders
from trainer.school.register.topics import topics_of


@pytest.fixture
def other(db):
    return get_user_model().objects.create_user("olga", role="instructor")


def graduate(enrolment, days=365):
    sign_off(enrolment)
    return certifying.issue(enrolment.school_class.instructor, enrolment, day(days))


def move(enrolment, school_class):
    moved = school_class.enrolments.create(user=enrolment.user)
    brief_arrivals(school_class)
    return moved


def tally(school_class):
    counts = counts_of(school_class)
    return counts["ready"], counts["behind"]


def test_it_counts_in_the_standing_class_as_long_as_it_holds(enrolment, instructor, other, wait):
    floor = class_under(enrolment.school_class.rule_set, other, "Floor")
    moved = move(enrolment, floor)
    assert tally(floor) == (0, 0)
    held = graduate(enrolment, 40)
    wait(days=30)
    assert tally(floor) == (1, 0) and teaching.needs_of(other) == []
    sit(moved)
    Sitting.objects.update(finished_at=held.issued_at, percent=90, is_passed=True)
    assert waiting_for_a_test(floor.members) == {}
    sign_off(enrolment, is_passed=False)
    assert tally(floor)[0] == 0 and readiness_of_one(moved).certificate.text == "Suspended"
    assert list(waiting_for_a_test(floor.members)) == [moved.pk]
    sign_off(enrolment)
    assert tally(floor)[0] == 1
    certifying.revoke(instructor, held, "Wrong name")
    assert tally(floor)[0] == 0 and readiness_of_one(moved).certificate.text == "Revoked"
    certify(enrolment, 1)
    wait(days=2)
    assert readiness_of_one(moved).certificate.text == "Expired"


def test_another_team_learns_its_state_and_last_day_and_is_reminded(enrolment, other, sign_in):
    held, intake = graduate(enrolment, 40), enrolment.school_class
    moved, client = move(enrolment, class_under(intake.rule_set, other, "Floor")), sign_in(other)
    [row] = listed(client, expires=60).values()
    assert (row.status, row.expires_on, row.version) == ("valid", day(40), None)
    for name in ("record", "certificates"):
        shown = client.get(reverse(f"school:{name}", args=[moved.pk]))
        assert "Certificate from another class Valid" in words(shown)
        assert reverse("school:certificate", args=[held.pk]) not in shown.text
    assert [each.title for each in reminders.needs_of(other)] == ["1 certificate needs renewing"]
    assert [each.number for each in topics_of(moved.school_class.members)] == [held.pk]
    moved.leave()
    assert [each.status for each in listed(client).values()] == ["none"]


def test_it_counts_in_no_other_game_and_no_class_that_had_ended(enrolment, instructor, make_class):
    ended = class_under(enrolment.school_class.rule_set, instructor, "Ended")
    left = move(enrolment, ended)
    archive(instructor, ended)
    graduate(enrolment)
    elsewhere = move(enrolment, make_class("Variant", **SIX_TO_FIVE))
    assert owed_by(elsewhere) == []
    assert readiness_of_one(elsewhere).certificate is readiness_of_one(left).certificate is None


def test_a_copy_is_kin_to_its_source_alone(school_class, instructor, make_rule_set):
    house, variant = school_class.rule_set, make_rule_set("Variant", **SIX_TO_FIVE)
    copy = found_class("A", instructor, house, on_a_copy=True).rule_set
    again = found_class("B", instructor, copy, on_a_copy=True).rule_set
    kin = kin_by_rule_set()
    assert (kin[again.pk], kin[variant.pk]) == ({house.pk, copy.pk, again.pk}, {variant.pk})


def test_from_a_copy_they_are_briefed_and_rechecked_on_what_differs(
    school_class, instructor, sign_in
):
    client = sign_in(instructor)
    intake = found_class("Own", instructor, school_class.rule_set, on_a_copy=True)
    early, late = enrol(intake, "early"), enrol(intake, "late")
    graduate(early)
    alike = move(early, school_class)
    assert owed_by(alike) == [] and readiness_of_one(alike).is_ready
    early.leave()
    Manager(client, intake).adopt(**SIX_TO_FIVE)
    dealer = Dealer(sign_in(late.user), late.user)
    dealer.take()
    graduate(late)
    moved = move(late, school_class)
    assert owed_by(moved) == [(2, 1, True)] and not readiness_of_one(moved).is_ready
    assert PAYOUTS in listed(client, briefing="owed")["late"].rechecks
    assert "dealer-draws" not in listed(client)["late"].rechecks
    dealer.take()
    assert "From an earlier class’s rules to version 1" in page(client, "school:record", moved.pk)
    row = listed(client)["late"]
    assert (row.briefed_on, row.briefed_to, row.owed) == (str(school_class.rule_set), 1, [])


def test_coming_back_from_a_copy_is_a_change_too(enrolment, instructor, sign_in):
    house, client = enrolment.school_class, sign_in(instructor)
    dealer = Dealer(sign_in(enrolment.user), enrolment.user)
    graduate(enrolment)
    Manager(client, house).adopt(**SIX_TO_FIVE)
    dealer.take()
    own = found_class("Own", instructor, house.rule_set, on_a_copy=True)
    assert owed_by(move(enrolment, own)) == []
    Manager(client, own).adopt()
    dealer.take()
    back = move(enrolment, class_under(house.rule_set, instructor, "Floor"))
    assert owed_by(back) == [(2, 2, True)]
    dealer.take()
    assert owed_by(move(enrolment, class_under(house.rule_set, instructor, "Nights"))) == []


def test_earlier_training_is_recognised_once_and_says_so(school_class, instructor, sign_in, wait):
    client, address = sign_in(instructor), reverse("school:recognise")
    first, second, failed, revoked = (enrol(school_class, name) for name in "abcd")
    sign_off(failed, is_passed=False)
    certifying.revoke(instructor, certify(revoked), "Theft")
    shown = client.get(address, {"everyone": "on"}).context
    assert [len(each) for each in shown["left_out"].values()] == [1, 1]
    everyone = " ".join(map(str, Enrolment.objects.values_list("user", flat=True)))
    sent = {"people": everyone, "shown": school_class.pk, "reason": "HR file"}
    sent[f"until_{second.user_id}"] = day(30)
    assert "Give a date here" in words(client.post(address, sent))
    for _twice in range(2):
        client.post(address, sent | {"expires_on": day(200)})
    made = Certificate.objects.filter(revoked_at=None).order_by("pk")
    assert [(c.enrolment, c.expires_on) for c in made] == [(first, day(200)), (second, day(30))]
    assert "rests on no table test" in page(client, "school:certificate", made[0].pk)
    assert "with no test in Cutcard" in page(client, "school:verify", made[0].token)
    assert tally(school_class)[0] == 2
    wait(days=10)
    Manager(client, school_class).adopt(**SIX_TO_FIVE)
    assert PAYOUTS in listed(client)["a"].rechecks
    assert tally(school_class) == (0, 2)


def test_a_serving_dealers_lapsed_certificate_stays_on_the_homes(enrolment, instructor):
    certify(enrolment, -100)
    assert [each.title for each in reminders.needs_of(instructor)] == [
        "1 certificate needs renewing"
    ]
    assert [each.title for each in reminders.needs_of(enrolment.user)] == [
        "Your certificate has expired"
    ]
    assert topics_of(Enrolment.objects.all()) == []
    enrolment.leave()
    assert reminders.needs_of(instructor) == reminders.needs_of(enrolment.user) == []
