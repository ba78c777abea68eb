from datetime import timedelta

import pytest
from django.utils import timezone

from tests.trainer.pages import betting
from trainer.drills.marks import Goal, Mark, Score, read_marks
from trainer.models import Attempt, DayTally, SkillStanding

DAY = 24 * 3600


@pytest.fixture
def at(learner, monkeypatch):
    """Stops the clock so many seconds after a question was asked."""
    learner.ask({"25": 1})
    asked_at = Attempt.objects.get().asked_at

    def at(seconds):
        monkeypatch.setattr(timezone, "now", lambda: asked_at + timedelta(seconds=seconds))

    return at


def answer(learner, **more):
    """Gives the practice time, the time in the trend, and the mark."""
    attempt = Attempt.objects.get()
    with betting({"5": 1}):
        learner.send(attempt, {"answer": "37.5", **more})
    day = DayTally.objects.get()
    assert attempt.milliseconds == day.milliseconds
    (mark,) = read_marks(SkillStanding.objects.get().recent)
    return day.milliseconds, day.timed_milliseconds, mark._replace(version=None)


@pytest.mark.parametrize("on_screen", ["", "4800", "3500", "999999", "-1"])
def test_the_server_times_an_answer_whatever_the_page_says(learner, at, on_screen):
    at(5)

    assert answer(learner, on_screen=on_screen) == (5000, 5000, Mark(True, 5000, 1))


@pytest.mark.parametrize("away", [10, 3600, DAY])
def test_coming_back_counts_only_the_time_since(learner, at, away):
    at(away)
    learner.page()
    at(away + 2.5)

    assert answer(learner) == (2500, 0, Mark(True, None, 1, was_interrupted=True))


@pytest.mark.parametrize("lost", [6, DAY])
def test_a_stall_or_a_hidden_tab_counts_only_the_time_on_screen(learner, at, lost):
    at(lost + 2.5)

    assert answer(learner, on_screen=2500) == (2500, 0, Mark(True, None, 1, was_interrupted=True))


def test_a_question_left_on_screen_counts_a_minute_at_most_and_is_no_speed(learner, at):
    at(3600)

    assert answer(learner)[:2] == (60_000, 0)


def test_interruptions_neither_earn_mastery_nor_in_small_numbers_spoil_it():
    quick, interrupted, goal = Mark(True, 1000, 1), Mark(True, None, 1, True), Goal(90, 3000)

    assert Score.of([quick] * 15 + [interrupted] * 15).is_quick(goal)
    assert not Score.of([quick] * 14 + [interrupted] * 16).is_quick(goal)


def test_the_time_spent_reading_a_working_is_not_held_against_speed(learner):
    learner.ask()
    learner.answer(right=False)
    learner.answer()

    assert SkillStanding.objects.get().recent[1][:4] == [True, None, 1, False]
