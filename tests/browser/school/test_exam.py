"""An exam's page among other tabs, on a bad line, and with its deadline moving."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.question_page import until_seen
from tests.browser.seat_page import SeatPage, stalling
from tests.fixtures import class_under
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.shifts.dealers import right_moves, turns
from trainer.models import Shift
from trainer.school.exams import sitting as sittings
from trainer.school.exams.terms import Audition, Section
from trainer.school.models import Enrolment, Sitting, SittingQuestion

CLOSED = "Closed during your exam"


@pytest.fixture
def enrolment(alice, instructor, make_rule_set):
    rules = make_rule_set()
    school_class = class_under(rules, instructor)
    return Enrolment.objects.create(school_class=school_class, user=alice)


@pytest.fixture
def exam(enrolment):
    return set_exam(enrolment.school_class, (Section("hand-total", 1, 3),))


def start(page, exam):
    page.goto(reverse("school:exam_start", args=[exam.pk]))
    page.get_by_role("button", name="Start the exam").click()
    expect(page.get_by_role("timer")).to_be_visible()
    return page


def answer(page):
    until_seen(page)
    page.locator("#id_answer").fill("17")
    page.keyboard.press("Enter")


@pytest.mark.slow
def test_pages_that_were_open_close_and_come_back(new_page, alice, exam, table):
    under = exam.school_class.rule_set_id
    lesson_url = reverse("trainer:lesson", args=[under, "hand-total"])
    lesson, drill, felt = (new_page(user=alice) for _ in range(3))
    lesson.goto(lesson_url)
    drill.goto(reverse("trainer:drill", args=[under, "hand-total"]))
    felt.goto(f"/tables/{table.pk}/")
    sitting = start(lesson.context.new_page(), exam)
    answer(drill)
    for page in lesson, drill, felt:
        expect(page.get_by_role("heading", name=CLOSED)).to_be_visible()

    drill.get_by_role("link", name="Back to the exam").click()
    expect(drill.get_by_text("Question 1 of 3")).to_be_visible()
    sitting.get_by_role("button", name="Hand in").click()
    sitting.locator("#hand-in:not([data-unseen]) .danger").click()
    expect(drill.locator("#outcome")).to_be_visible()
    expect(lesson).to_have_url(lesson_url, timeout=20_000)


@pytest.mark.slow
def test_the_countdown_follows_extra_time_and_ends_in_the_result(new_page, alice, instructor, exam):
    page, teacher = start(new_page(user=alice), exam), new_page(user=instructor)
    page.locator("#id_answer").fill("1")
    teacher.goto(reverse("school:exam", args=[exam.school_class_id, exam.pk]))
    teacher.get_by_role("link", name="Extra time or attempt").click()
    teacher.get_by_label("Extra minutes").fill("20")
    teacher.get_by_label("Reason").first.fill("Fire alarm")
    teacher.get_by_role("button", name="Give extra time").click()
    expect(page.get_by_role("timer")).to_have_text(re.compile("^29:"))
    expect(page.locator("#id_answer")).to_have_value("1")

    Sitting.objects.update(deadline=timezone.now())
    expect(page.locator("#allowances")).to_contain_text("Fire alarm", timeout=40_000)


@pytest.mark.slow
def test_a_stall_is_left_out_of_an_answers_time_and_a_reload_is_not(new_page, alice, exam):
    page = start(new_page(user=alice, expected_error="ERR_FAILED"), exam)
    waiting, minute = SittingQuestion.objects.filter(answered_at=None), timedelta(minutes=1)
    with stalling(page, r"sittings/\d+/$"):
        answer(page)
        expect(page.locator("#no-reply")).to_be_visible()
    expect(page.get_by_text("Question 2 of 3")).to_be_visible()
    waiting.update(asked_at=F("asked_at") - minute)
    page.reload()
    answer(page)
    expect(page.get_by_text("Question 3 of 3")).to_be_visible()

    stalled, reloaded, _ = SittingQuestion.objects.all()
    assert stalled.milliseconds_stalled > 2500
    assert reloaded.milliseconds > 60_000


@pytest.mark.slow
def test_a_cut_is_left_out_of_an_auditions_pace(new_page, alice, enrolment, monkeypatch):
    monkeypatch.setattr(sittings, "strategy_of", lambda version: None)
    monkeypatch.setattr("trainer.school.exams.terms.CROWD", "timid")
    page = new_page(user=alice, expected_error="ERR_FAILED")
    start(page, set_exam(enrolment.school_class, (), Audition(1, 1, 0)))
    until_seen(page)
    page.get_by_role("button", name="Take the dealer’s seat").click()
    seat = SeatPage(page, enrolment.school_class.rule_version.house)
    seat.settle()
    first, second, *_ = right_moves(Shift.objects.get())
    with stalling(page, "inputs/"):
        seat.by_keys(first)
        expect(page.locator('[data-trouble="slow"]')).to_be_visible()
    seat.settle()
    seat.by_keys(second)
    seat.settle()

    shift = Shift.objects.get()
    (cut,) = shift.carried["cuts"]
    charged = sum(turn.milliseconds for turn in turns(shift))
    passed = (shift.heard_at - shift.started_at) / timedelta(milliseconds=1)
    assert cut > 2500 and charged + cut == pytest.approx(passed, abs=20)


def test_a_countdown_that_ran_out_in_an_outage_goes_on(new_page, alice, exam):
    page = start(new_page(user=alice, expected_error="ERR_INTERNET_DISCONNECTED"), exam)
    page.locator("#id_answer").fill("1")
    page.context.set_offline(True)
    page.clock.set_system_time(timezone.now() + timedelta(minutes=11))
    expect(page.get_by_role("timer")).to_have_text("0:00")
    expect(page.get_by_text("the exam may not be over")).to_be_visible()
    page.context.set_offline(False)

    expect(page.get_by_role("timer")).to_have_text(re.compile("^9:"))
    expect(page.get_by_text("the exam may not be over")).to_be_hidden()
    expect(page.locator("#id_answer")).to_have_value("1")
