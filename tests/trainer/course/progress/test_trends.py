from datetime import timedelta

import pytest
from django.utils import timezone

from tables.lib.chart import Chart
from trainer.course.progress.practice_time import PracticeTime, whole_minutes
from trainer.course.progress.trends import MOST_DAYS, Trends
from trainer.drills.course import all_skills
from trainer.models import Target
from trainer.templatetags.progress import duration, seconds

DRAWS, PAYOUT = "dealer-draws", "blackjack-payout"


def trends(past, skill=None):
    return Trends.of(past.trainee, all_skills().get(skill), timezone.localdate())


def values(chart):
    return [point.value for point in chart.points]


def test_a_chart_skips_days_off_and_reaches_its_target():
    chart = Chart.of_days([2, None, None, 5], target=7.5)
    assert [tick.value for tick in chart.ticks] == [8, 6, 4, 2, 0]
    assert (chart.line, chart.target_y) == ("125,750 875,375", 62)
    assert Chart.of_days([None, None], target=1) is None


def test_a_day_with_every_answer_wrong_has_an_accuracy_but_no_speed(past):
    past.answer(DRAWS, 0, wrong=2)
    assert (values(trends(past).accuracy), trends(past).speed) == ([0], None)


def test_one_skill_is_charted_in_seconds_by_itself(past):
    past.answer(DRAWS, 0, right=3, wrong=1, seconds=6, days_ago=2)
    past.answer(DRAWS, 0, right=2, seconds=1.5)
    past.answer(PAYOUT, 0, wrong=5, seconds=20)
    found = trends(past, DRAWS)
    assert (values(found.accuracy), found.accuracy.target) == ([75, 100], 90)
    assert (values(found.speed), found.speed.target) == ([6, 1.5], 3)
    assert values(found.minutes) == [0.4, 0.05]


def test_turning_to_a_longer_skill_is_not_slowing_down(past, learner):
    Target.objects.create(rule_set=learner.rule_set, skill=PAYOUT, percent=100, milliseconds=20_000)
    past.answer(DRAWS, 0, right=1, seconds=6, days_ago=1)
    past.answer(DRAWS, 0, right=1, seconds=3)
    past.answer(PAYOUT, 0, right=3, seconds=10)
    found = trends(past)
    assert (values(found.speed), found.speed.target) == ([200, (100 + 3 * 50) / 4], 100)
    assert found.accuracy.target == (2 * 90 + 3 * 100) / 5


def test_the_window_is_bounded(past):
    past.answer(DRAWS, 0, right=1, days_ago=MOST_DAYS)
    assert trends(past) is None
    past.answer(DRAWS, 0, right=1, days_ago=MOST_DAYS - 1)
    assert list(trends(past).days) == [timezone.localdate() - timedelta(MOST_DAYS - 1)]


def test_practice_time(past):
    for days_ago, answers in [(7, 8), (6, 4), (0, 3)]:
        past.answer(DRAWS, 0, right=answers, seconds=30, days_ago=days_ago)
    found = PracticeTime.of(past.trainee, timezone.localdate())
    assert (found.today, found.week, found.ever, found.answered) == (1, 3, 7, 15)


@pytest.mark.parametrize(("milliseconds", "text"), [(3000, "3 s"), (3001, "3.1 s"), (950, "1 s")])
def test_a_time_never_looks_quicker_than_it_was(milliseconds, text):
    assert seconds(milliseconds) == text


def test_long_practice_is_in_hours():
    assert [duration(59), duration(125)] == ["59 min", "2 h 5 min"]


def test_any_practice_counts_as_a_minute():
    assert [whole_minutes(spent) for spent in (0, 18_000, 119_000, 120_000)] == [0, 1, 1, 2]
