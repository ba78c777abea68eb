"""A rule version that can no longer be read, during a sitting and after one."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tables.houserules.versions import save_version
from tests.fixtures import damage, house_with
from tests.pages import body_of
from tests.trainer.school.exams.candidates import deal_a_round, set_exam
from tests.trainer.shifts.dealers import right_moves
from trainer.school.exams.terms import Audition, Section
from trainer.school.models import Sitting

pytestmark = pytest.mark.usefixtures("without_a_chart")
DAMAGED = {"decks": "many"}


@pytest.fixture
def exam(school_class):
    return set_exam(school_class, (Section("hand-total", 1, 1),), Audition(1, 1, 0), attempts=1)


def audition(candidate, exam):
    candidate.start(exam)
    candidate.answer(True)
    return candidate.take_the_seat()


@pytest.mark.sample(2)
@pytest.mark.parametrize("is_overdue", [False, True])
@pytest.mark.parametrize("in_the_audition", [False, True])
def test_the_sitting_is_not_marked_and_holds_nobody_up(
    candidate, exam, school_class, sign_in, in_the_audition, is_overdue
):
    if in_the_audition:
        dealer = audition(candidate, exam)
        dealer.make(*list(right_moves(dealer.shift))[:3])
    else:
        candidate.start(exam)
    damage(school_class.rule_version, DAMAGED)
    if is_overdue:
        Sitting.objects.update(deadline=timezone.now() - timedelta(minutes=1))

    assert candidate.client.get(reverse("accounts:profile")).status_code == 200
    result = candidate.result().text
    assert "Not marked" in result and "broken off" in result and "Not answered" not in result

    school_class.rule_version = save_version(school_class.rule_set, house_with())
    school_class.save()
    teacher, enrolment = sign_in(school_class.instructor), candidate.enrolment
    pages = [
        teacher.get(reverse("school:class", args=[school_class.pk])),
        teacher.get(reverse("school:exam", args=[school_class.pk, exam.pk])),
        teacher.get(reverse("school:trainee", args=[enrolment.pk])),
        teacher.get(reverse("school:record", args=[enrolment.pk])),
        candidate.client.get(reverse("trainer:seat", args=[school_class.rule_set_id])),
    ]
    assert [page.status_code for page in pages] == [200] * len(pages)
    assert b"is_broken_off" in body_of(candidate.client.get(reverse("school:my_data")))
    assert "Question 1 of 1" in candidate.start(exam, 2).text


def test_an_open_page_is_told_by_its_clock(candidate, exam, school_class):
    audition(candidate, exam)
    assert not candidate.client.get(candidate.url("sitting_clock")).json()["isOver"]
    damage(school_class.rule_version, DAMAGED)
    assert candidate.client.get(candidate.url("sitting_clock")).json()["isOver"]


def test_it_uses_no_attempt_if_the_rules_are_restored(candidate, exam, school_class):
    version, whole = school_class.rule_version, school_class.rule_version.document
    audition(candidate, exam)
    damage(version, DAMAGED)
    candidate.client.get(candidate.url())
    damage(version, whole)
    assert "Not marked" in candidate.result().text
    assert "Question 1 of 1" in candidate.start(exam, 2).text


def test_one_that_was_dealt_to_the_end_keeps_its_result(candidate, exam, school_class):
    deal_a_round(audition(candidate, exam))
    damage(school_class.rule_version, DAMAGED)
    result = candidate.result().text
    assert candidate.sitting.is_passed
    assert "1/1" in result and "the audition are not shown" in result


def test_damage_to_another_version_does_not_stop_an_audition(candidate, exam, school_class):
    dealer = audition(candidate, exam)
    damage(save_version(school_class.rule_set, house_with(max_bet="300")), DAMAGED)
    # Its trainees are now under the newest rules.
    school_class.is_archived = True
    school_class.save()
    deal_a_round(dealer)
    assert candidate.result().status_code == 200 and candidate.sitting.is_passed
