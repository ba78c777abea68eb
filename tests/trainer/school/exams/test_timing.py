"""What a busy server, an outage or a stalled line may and may not do to a sitting."""

import re
from datetime import timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from tables.live.clock import pulse
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.shifts.dealers import numbered, right_moves, turns
from trainer.course import arrivals
from trainer.school.exams.finishing import finish_overdue
from trainer.school.exams.terms import Audition
from trainer.school.models import Sitting
from trainer.shifts.service import MOST_CUTS_A_ROUND


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """Time stands still between waits."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(**time):
        now[0] += timedelta(**time)

    return wait


@pytest.fixture
def stay_up(wait):
    """Time passes with the clock's pulse beating."""
    watch = pulse.Watch()

    def stay_up(seconds):
        watch.look()
        for _ in range(seconds // 2):
            wait(seconds=2)
            watch.look()

    return stay_up


@pytest.fixture
def dealer(candidate, school_class, without_a_chart):
    candidate.start(set_exam(school_class, (), Audition(3, 1, 0)))
    return candidate.take_the_seat()


def came(seconds_ago):
    return {"cutcard.arrived_at": timezone.now() - timedelta(seconds=seconds_ago)}


def first_time(candidate):
    return candidate.sitting.questions.first().milliseconds


def page_fields(page, on_screen):
    return {
        "before": re.search(r'name="before" value="(\d+)"', page.text)[1],
        "on_screen": on_screen,
    }


def move(dealer, **page_says):
    dealer.shift.refresh_from_db()
    (sent,) = numbered(right_moves(dealer.shift)[:1], dealer.shift.sequence + 1)
    dealer.send([sent | page_says])
    return turns(dealer.shift)[-1].milliseconds


def test_an_answer_that_came_in_time_is_waited_for_and_timed_as_it_came(candidate, exam, wait):
    candidate.start(exam)
    wait(seconds=595)
    with arrivals.in_hand(RequestFactory().post(candidate.url())):
        wait(seconds=60)
        finish_overdue(Sitting.objects.all())
        assert "Time is up" in candidate.client.get(candidate.url()).text
        assert "closed-book" in candidate.client.get("/tables/").url
        candidate.client.post(candidate.url(), candidate.reply(), **came(60))
    assert candidate.client.get(candidate.url("sitting_clock")).json()["isOver"]
    assert (candidate.sitting.result["right"], first_time(candidate)) == (1, 595_000)


def test_an_auditions_moves_and_hand_in_count_from_when_they_came(candidate, dealer, wait):
    body = {"inputs": numbered(right_moves(dealer.shift)[:1])}
    wait(seconds=590)
    with arrivals.in_hand(RequestFactory().post(dealer.url("shift_end"), **came(-5))):
        wait(seconds=60)
        assert "Time is up" in candidate.client.get(dealer.url("shift"), follow=True).text
        candidate.client.post(dealer.url("shift_inputs"), body, "application/json", **came(60))
        candidate.client.post(dealer.url("shift_end"), **came(55))
    sitting = candidate.sitting
    assert [turn.milliseconds for turn in turns(sitting.shift)] == [590_000]
    assert sitting.finished_at == sitting.deadline - timedelta(seconds=5)


@pytest.mark.parametrize("first_back", ["the clock", "an answer"])
def test_an_outage_across_the_deadline_is_given_back_once(
    candidate, exam, stay_up, wait, first_back
):
    candidate.start(exam)
    stay_up(10)
    wait(hours=1)
    if first_back == "the clock":
        stay_up(0)
    candidate.answer(True)
    stay_up(4)
    assert candidate.client.get(candidate.url("sitting_clock")).json()["left"] == 591_000
    candidate.answer(True, True, True)
    times = [each.milliseconds for each in candidate.sitting.questions.all()]
    assert times == [10_000, 4000, 0, 0]
    assert "Given back while Cutcard was down</dt><dd>3605 s" in candidate.result().text


def test_an_outage_after_the_deadline_revives_nothing(candidate, school_class, stay_up, wait):
    candidate.start(set_exam(school_class, minutes=1))
    stay_up(62)
    wait(hours=1)
    stay_up(0)
    assert candidate.result().status_code == 200
    assert candidate.sitting.outages == []


def test_idle_time_before_a_sitting_is_no_outage(candidate, exam, stay_up, wait):
    pulse.begin()
    wait(hours=1)
    candidate.start(exam)
    stay_up(6)
    assert candidate.sitting.milliseconds_left == 594_000


def test_an_outage_is_not_charged_to_an_auditions_pace(dealer, stay_up, wait):
    stay_up(2)
    wait(hours=1)
    assert move(dealer) == 2000


def test_a_stalled_answer_or_a_lost_reply_is_not_charged(candidate, exam, wait):
    page = candidate.start(exam)
    sent = candidate.reply() | page_fields(page, 3000)
    wait(seconds=40)
    candidate.send(sent)
    wait(seconds=30)
    page = candidate.send(sent)
    wait(seconds=2)
    candidate.send(candidate.reply() | page_fields(page, 2000))
    assert [each.milliseconds for each in candidate.sitting.questions.all()[:2]] == [3000, 2000]


@pytest.mark.parametrize("how", ["a reload", "an old tab"])
def test_showing_a_question_again_buys_no_time(candidate, exam, wait, how):
    page = candidate.start(exam)
    first = candidate.reply()
    candidate.send(first | page_fields(page, 1000))
    wait(seconds=40)
    if how == "a reload":
        page = candidate.client.get(candidate.url())
    else:
        page = candidate.send(first | page_fields(page, 41_000))
    wait(seconds=1)
    candidate.send(candidate.reply() | page_fields(page, 1000))
    assert candidate.sitting.questions.get(number=2).milliseconds == 41_000


@pytest.mark.parametrize(
    ("stalled", "on_screen", "is_passed"), [(3, 1000, True), (3, 50_000, False), (4, 1000, False)]
)
def test_a_pages_word_sets_aside_at_most_half(
    candidate, school_class, wait, stalled, on_screen, is_passed
):
    page = candidate.start(set_exam(school_class, time_percent=200))
    for number in range(4):
        wait(seconds=90 if number < stalled else 1)
        page = candidate.send(candidate.reply() | page_fields(page, on_screen))
    assert candidate.sitting.is_passed is is_passed
    assert candidate.result().text.count("on a stalled line") == stalled


def test_a_few_cuts_are_not_charged_to_an_auditions_pace(candidate, dealer, wait):
    wait(seconds=30)
    assert 'data-idle="30000"' in dealer.page().text
    assert move(dealer, atTheTable=29_000) == 30_000
    times = []
    for _ in range(MOST_CUTS_A_ROUND + 1):
        wait(seconds=30)
        times.append(move(dealer, atTheTable=1000))
    assert times == [1000] * MOST_CUTS_A_ROUND + [30_000]
    candidate.client.post(dealer.url("shift_end"))
    assert "since the line stalled</dt><dd>87 s" in candidate.result().text
