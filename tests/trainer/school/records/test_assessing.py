from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from tests.fixtures import SIDE_BETS, house_with
from trainer.school.models import ClassroomHours, Enrolment, JournalEntry, SignOff
from trainer.school.records.checklist import items_for, lines_of
from trainer.school.sheets.limits import MAX_ROWS

ON_THE_DEALER = {"cards": "dealer", "lines": [{"pays": "2:1", "total": [22, 26]}]}


@pytest.mark.parametrize(
    ("settings", "goes", "comes"),
    [
        ({"shuffler": "continuous"}, "into the shoe", "Feeds the shuffler"),
        ({"burn": 3}, "Burn 1 card", "Burn 3 cards"),
        ({"peek_under": "never"}, "Peeks", "hole card unseen"),
        ({"blackjack_always_wins": True}, "even money", "straight after the deal"),
        ({"side_bets": {"bust": ON_THE_DEALER}}, "side bets first", "when it is due, and by"),
    ],
)
def test_the_checklist_asks_for_nothing_that_the_rules_leave_out(settings, goes, comes):
    usual, other = (
        " ".join(items_for(house_with(**SIDE_BETS | each)).values()) for each in ({}, settings)
    )
    assert (goes in usual, comes in usual, goes in other, comes in other) == (1, 0, 0, 1)


def test_the_checklist_follows_the_rules():
    usual = items_for(house_with())
    other = items_for(house_with(surrender="none", hole_card="none", blackjack_pays="6:5"))
    assert set(usual) - set(other) == {"surrender", "hole_card"}
    assert "3:2" in usual["blackjack"]
    assert "6:5" in other["blackjack"]


def test_the_checklist_has_the_houses_own_routines_and_method():
    closing = [{"step": "lock_tray"}, {"ja": "カバーを掛ける"}, {"step": "sign_slip", "en": "Sign"}]
    procedure = {"checklists": {"closing": closing}, "burn_at_relief": True, "pay_method": "colour"}
    items = items_for(house_with(procedure=procedure))
    title, *steps = items["closing"].splitlines()
    assert title == "Closing the table: "
    assert steps == ["1. Lock the chip tray", "2. カバーを掛ける", "3. Sign"]
    assert items["relief"].endswith("The incoming dealer burns a card")
    assert set(items) - set(items_for(house_with())) == {"colour_for_colour"}


def test_a_test_is_saved_once_logged_and_read_in_either_language(record_test, alice):
    record_test()
    record_test()
    saved = SignOff.objects.get()
    assert JournalEntry.objects.get(action="sign_off").subject == alice
    with translation.override("ja"):
        assert "チップトレイ" in lines_of(saved.checklist)[0].words
    with translation.override("en"):
        assert "tray" in lines_of(saved.checklist)[0].words


@pytest.mark.parametrize(
    "changes",
    [{"item-deal": ""}, {"item-deal": "not_met"}, {"tested_on": "2999-01-01"}, {"assessor": " "}],
)
def test_an_incomplete_or_unexplained_test_is_refused(record_test, changes):
    assert record_test(**changes).status_code == 200
    assert not SignOff.objects.exists()


def test_hours_are_logged_once_for_each_and_can_be_removed(teacher, enrolment, bob, make_class):
    class_id = enrolment.school_class_id
    second = Enrolment.objects.create(school_class_id=class_id, user=bob)
    url = reverse("school:hours", args=[class_id])
    yesterday = timezone.localdate() - timedelta(1)
    sent = {"held_on": yesterday, "hours": 1, "minutes": 30, "trainees": [enrolment.pk, second.pk]}
    teacher.post(url, sent)
    teacher.post(url, sent)
    assert "more than 24 hours" in teacher.post(url, sent | {"hours": 23}).text
    first, kept = ClassroomHours.objects.all()
    assert (first.minutes, kept.minutes) == (90, 90)

    teacher.post(reverse("school:remove_hours", args=[make_class("B").pk]), {"entry": kept.pk})
    teacher.post(reverse("school:remove_hours", args=[class_id]), {"entry": f"{first.pk} x"})
    assert ClassroomHours.objects.get() == kept


def test_hours_take_a_tick_for_each_of_the_largest_roster(teacher, enrolment):
    url = reverse("school:hours", args=[enrolment.school_class_id])
    sent = {"held_on": timezone.localdate(), "hours": 1, "trainees": [enrolment.pk] * MAX_ROWS}
    assert teacher.post(url, sent).status_code == 302
    assert ClassroomHours.objects.get().minutes == 60


def test_a_record_is_for_its_trainee_and_instructor(
    record_test, enrolment, sign_in, alice, bob, other_instructor
):
    record_test(remarks="<b>Neat</b>")
    url = reverse("school:record", args=[enrolment.pk])
    assert "&lt;b&gt;Neat" in sign_in(alice).get(url).text
    assert [sign_in(user).get(url).status_code for user in (bob, other_instructor)] == [404, 404]
