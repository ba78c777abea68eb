import json
from datetime import timedelta

import pytest
from django.urls import reverse

from casino.accounts.leavers.anonymising import anonymise
from tests.casino.accounts.office import tables_that_hold
from tests.pages import words
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.school.models import Allowance, Enrolment, JournalEntry
from trainer.school.records.own_data import json_of

REASON = "手首の負傷 <b>"


@pytest.fixture
def exam(school_class):
    return set_exam(school_class, attempts=1)


@pytest.fixture
def open_form(sign_in, instructor, exam, enrolment):
    def open_form():
        client = sign_in(instructor)
        url = reverse("school:exam_allow", args=[exam.school_class_id, exam.pk, enrolment.pk])
        seen = client.get(url).context["seen"]

        def send(minutes=None, reason=REASON):
            kind = "attempt" if minutes is None else "time"
            fields = {"give": kind, "seen": seen, f"{kind}-reason": reason}
            return client.post(url, fields | {"time-minutes": str(minutes)}, follow=True)

        return send

    return open_form


def minutes_of(sitting):
    return (sitting.deadline - sitting.started_at) / timedelta(minutes=1)


def record_of(candidate):
    return words(candidate.client.get(reverse("school:record", args=[candidate.enrolment.pk])))


def test_time_given_beforehand_is_one_trainees_and_is_told(
    candidate, exam, open_form, bob, sign_in, admin
):
    open_form()(50, "A slip")
    assert "Next sitting: 5 min extra" in open_form()(5).text
    other = Candidate(
        sign_in(bob), Enrolment.objects.create(school_class=exam.school_class, user=bob)
    )
    for each in candidate, other:
        each.start(exam)
    assert (minutes_of(candidate.sitting), minutes_of(other.sitting)) == (15, 10)
    candidate.answer(True, True, True, True)
    result = candidate.result().text
    assert (
        "Extra time: 5 min" in result
        and "手首の負傷 &lt;b&gt;" in result
        and "A slip" not in result
    )
    assert "Extra time: 5 min" in record_of(candidate)
    log = sign_in(admin).get(reverse("admin:school_journalentry_changelist")).text
    assert "Week one · 5 min · 手首の負傷 &lt;b&gt;" in log
    data = json.loads("".join(json_of(candidate.enrolment.user_id)))
    assert (data["allowances"][1]["reason"], data["sittings"][0]["extra_minutes"]) == (REASON, 5)


def test_time_given_in_a_sitting_moves_its_clock_once(candidate, exam, open_form, wait):
    candidate.start(exam)
    send = open_form()
    send(5)
    assert "Something changed" in send(5).text
    assert (minutes_of(candidate.sitting), JournalEntry.objects.count()) == (15, 1)
    wait(minutes=14)
    assert 0 < candidate.client.get(candidate.url("sitting_clock")).json()["left"] <= 60_000
    candidate.answer(False, False, True, True)
    assert candidate.sitting.result["unanswered"] == 0
    open_form()()
    candidate.start(exam, 2)
    assert minutes_of(candidate.sitting) == 10


def test_time_for_a_sitting_that_has_ended_is_not_given(candidate, exam, open_form, wait):
    candidate.start(exam)
    send = open_form()
    wait(minutes=11)
    assert "Something changed" in send(5).text
    assert (minutes_of(candidate.sitting), Allowance.objects.count()) == (10, 0)


def test_another_attempt_is_one_more(candidate, exam, open_form):
    candidate.start(exam)
    candidate.answer(False, False, False, False)
    assert "used all your attempts" in candidate.start(exam, 2).text
    first, second = open_form(), open_form()
    first()
    second()
    assert "1 attempt left" in candidate.client.get(reverse("school:home")).text
    candidate.start(exam, 2)
    candidate.answer(False, False, False, True)
    assert "Another attempt 手首の負傷" in words(candidate.result())
    assert record_of(candidate).count("Extra attempt") == 1
    assert "used all your attempts" in candidate.start(exam, 3).text


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("minutes", "reason"),
    [(None, " "), (5, ""), (-5, "Why"), (0, "Why"), (601, "Why"), ("x", "Why"), (5, "y" * 201)],
)
def test_bad_input_gives_nothing(candidate, exam, open_form, minutes, reason):
    candidate.start(exam)
    page = open_form()(minutes, reason).text
    assert "field-errors" in page or "notice error" in page
    assert (minutes_of(candidate.sitting), Allowance.objects.count()) == (10, 0)


def test_anonymising_removes_the_reason(candidate, open_form, admin):
    open_form()(5, "Dyslexia")
    assert tables_that_hold("dyslexia") == {"school_allowance", "school_journalentry"}
    anonymise(admin, candidate.enrolment.user)
    assert tables_that_hold("dyslexia") == set()
    assert Allowance.objects.get().minutes == 5
