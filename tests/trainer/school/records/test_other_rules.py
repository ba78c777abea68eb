"""After a change of rules, a record hides nothing that was shown and claims nothing more."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from casino.accounts.leavers.anonymising import anonymise
from tests.pages import page, words
from tests.trainer.learner import Learner
from tests.trainer.school.coursework import (
    HARD,
    PAYOUTS,
    SHIFTS,
    WORSE,
    adopt,
    answer,
    assign,
    deal,
)
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.overview.classes import enrol, sign_off
from tests.trainer.school.records.leaving import leave
from trainer.school.models import Enrolment, SignOff
from trainer.school.records.certifying import issue
from trainer.school.records.checklist import MET, items_for

NO_LONGER = "Under other rules, so it no longer counts"


@pytest.fixture
def own(enrolment, sign_in):
    return sign_in(enrolment.user)


def sit(own, enrolment, *, passes):
    candidate = Candidate(own, enrolment)
    candidate.start(set_exam(enrolment.school_class))
    candidate.answer(True, passes, passes, passes)
    candidate.result()
    return enrolment.sittings.get()


def certificate_for(enrolment, reason=""):
    next_year = timezone.localdate() + timedelta(365)
    return issue(enrolment.school_class.instructor, enrolment, next_year, reason)


def post_a_pass(teacher, enrolment):
    marks = {f"item-{item}": MET for item in items_for(enrolment.rule_version.house)}
    form = {"assessor": "Pat", "tested_on": timezone.localdate(), "result": "passed"}
    return teacher.post(reverse("school:sign_off", args=[enrolment.pk]), form | marks)


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("passes", "listed", "printed"),
    [
        (True, "Passed under other rules, 100%", "Exam passed only under other rules"),
        (False, "Not passed under other rules, 25%", "Exam not passed"),
    ],
)
def test_an_exam_sat_under_other_rules_is_never_called_unsat(
    teacher, own, enrolment, school_class, passes, listed, printed
):
    sitting = sit(own, enrolment, passes=passes)
    result = ("school:sitting_result", sitting.pk)
    assert NO_LONGER not in page(own, *result) + page(own, "school:home")
    adopt(school_class, **WORSE)
    sign_off(enrolment)
    assert listed in page(teacher, "school:class", school_class.pk)
    for name in ("school:certificates", "school:trainee"):
        assert listed in page(teacher, name, enrolment.pk)
    assert NO_LONGER in page(own, *result) and NO_LONGER in page(own, "school:home")
    paper = page(teacher, "school:certificate", certificate_for(enrolment, "Short of staff").pk)
    assert f"{printed} {sitting.title} · {sitting.percent}%" in paper and "not sat" not in paper


def test_a_certificate_on_an_older_test_names_a_fail_under_the_new_rules(
    teacher, own, enrolment, school_class
):
    sign_off(enrolment)
    adopt(school_class, **WORSE)
    sit(own, enrolment, passes=False)
    paper = page(teacher, "school:certificate", certificate_for(enrolment, "Short of staff").pk)
    assert "Exam not passed" in paper and "not sat" not in paper


def test_the_issuer_is_told_of_an_older_test_and_of_rechecks(teacher, enrolment, school_class):
    set_exam(school_class), sign_off(enrolment)
    before = page(teacher, "school:certificates", enrolment.pk)
    assert "will be shown as “Ready" in before and "under version" not in before
    adopt(school_class, **WORSE)
    after = page(teacher, "school:certificates", enrolment.pk)
    assert "That test was under version 1" in after and "For one on version 2" in after
    assert "are rechecked: The dealer hits or stands Blackjack payouts" in after
    assert "will be shown as “Ready" not in after


def test_the_record_names_a_certificates_own_version(teacher, enrolment, school_class):
    sign_off(enrolment)
    certificate_for(enrolment)
    adopt(school_class, **WORSE)
    record = page(teacher, "school:record", enrolment.pk)
    assert re.search(r"Valid View and print House rules [^,]+, version 1 Date of issue", record)


@pytest.mark.slow
def test_rules_adopted_after_someone_left_do_not_touch_their_record(
    teacher, own, enrolment, school_class
):
    answer(enrolment, PAYOUTS)
    sitting = sit(own, enrolment, passes=True)
    sign_off(enrolment), deal(enrolment)
    leave(teacher, enrolment)

    def seen():
        home = page(own, "school:home")
        # Their own practice, above the classes, goes on under the newest rules.
        return page(teacher, "school:record", enrolment.pk), home[home.index("Your exam results") :]

    before = seen()
    adopt(school_class, **WORSE)
    assert seen() == before and "Blackjack payouts Mastered" in before[0]
    shown = page(teacher, "school:trainee", enrolment.pk)
    shown += page(teacher, "school:exam", school_class.pk, sitting.exam_id)
    shown += page(teacher, "school:sitting_result", sitting.pk)
    assert "recheck" not in shown and "other rules" not in shown
    assert "Ready for the floor" not in shown
    post_a_pass(teacher, enrolment)
    assert [test.rule_version.number for test in SignOff.objects.all()] == [1, 1]

    school_class.renew_link()
    own.post(reverse("school:join", args=[school_class.join_token]))
    assert "Blackjack payouts Needs recheck" in page(teacher, "school:record", enrolment.pk)


def test_an_anonymised_leaver_keeps_their_version_and_takes_no_test(
    teacher, admin, enrolment, school_class
):
    anonymise(admin, enrolment.user)
    adopt(school_class, **WORSE)
    assert "version 1" in page(teacher, "school:record", enrolment.pk)
    refused = words(post_a_pass(teacher, enrolment))
    assert "no longer active" in refused and "Record the test" not in refused
    assert not SignOff.objects.exists()


def test_stored_leavers_get_the_version_that_they_used(enrolment, school_class):
    def left(who):
        Enrolment.objects.filter(pk=who.pk).update(left_at=timezone.now())

    early, late = enrol(school_class, "early"), enrol(school_class, "late")
    left(early), deal(enrolment), deal(late)
    adopt(school_class, **WORSE)
    deal(late), left(late), left(enrolment)
    adopt(school_class, decks=8)
    deal(enrolment)
    import_module("trainer.school.migrations.0013_rules_of_former_trainees").stamp_former(
        apps, None
    )
    found = dict(Enrolment.objects.values_list("pk", "left_under__number"))
    assert found == {early.pk: 1, enrolment.pk: 1, late.pk: 2}


def test_both_see_why_an_accurate_shift_does_not_count(teacher, own, enrolment, school_class):
    assignment = assign(school_class, **SHIFTS, options=HARD)
    figures = {"percent": 92, "money_percent": 40, "stakes_due": 10, "rounds_finished": 5}
    deal(enrolment, summary={"is_finished": True, **figures})
    why = "Shifts done: 0 of 1 · 1 shift missed the mark for money"
    assert why in page(own, "school:home")
    assert why in page(teacher, "school:assignment_people", school_class.pk, assignment.pk)
    shown = page(teacher, "school:trainee", enrolment.pk)
    assert "92% 40%" in shown and NO_LONGER not in shown
    adopt(school_class, **WORSE)
    assert NO_LONGER in page(teacher, "school:trainee", enrolment.pk)
    assert "missed the mark" not in page(own, "school:home")


def test_a_trainee_with_an_assignment_is_told_what_a_recheck_is(own, enrolment, school_class):
    learner = Learner(enrolment.user, own, school_class.rule_set)
    assign(school_class, **SHIFTS, options=HARD)
    answer(enrolment, PAYOUTS)
    assert "rules have changed" not in words(learner.go_to("course"))
    adopt(school_class, **WORSE)
    assert "rules have changed" in words(learner.go_to("course"))
