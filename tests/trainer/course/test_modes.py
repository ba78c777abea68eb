from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.pages import words
from trainer.course.practice.modes import Practice
from trainer.course.review import reschedule
from trainer.course.trainee import Trainee
from trainer.drills.course import all_skills
from trainer.drills.marks import Goal, Mark, Score
from trainer.models import Attempt, KindStanding, SkillStanding, Sprint, Target

GOAL = Goal(90, 3000)
QUICK, SLOW, MISS = Mark(True, 1000, 1), Mark(True, 9000, 1), Mark(False, 1000, 1)
DAY = date(2027, 1, 4)


@pytest.mark.sample(1)
@pytest.mark.parametrize(("misses", "percent", "level"), [(1, 90, 2), (2, 90, 1), (1, 100, 1)])
def test_ten_answers_on_target_raise_the_level(learner, misses, percent, level):
    Target.objects.create(
        rule_set=learner.rule_set, skill="blackjack-payout", percent=percent, milliseconds=1
    )
    learner.ask()
    pages = [words(learner.answer(right=number >= misses)) for number in range(10)]

    assert max(SkillStanding.objects.get().levels.values(), default=1) == level
    assert ["Level 2 reached" in page for page in pages] == [False] * 9 + [level == 2]
    assert ("colours" in learner.open_attempt().kind) is (level == 2)


def test_the_score_covers_the_last_thirty_answers(learner):
    learner.go_to("drill", "dealer-draws", query="?level=1")
    for is_right in [False] * 3 + [True] * 28:
        response = learner.answer(is_right)

    assertContains(response, "28 of 30 right")


def test_speed_is_the_median_of_right_answers_and_apart_from_accuracy():
    score = Score.of([MISS] * 22 + [SLOW] * 5 + [QUICK] * 3)

    assert (score.percent, score.milliseconds) == (26, 9000)
    assert Score.of([SLOW] * 30).is_accurate(GOAL) and not Score.of([SLOW] * 30).is_quick(GOAL)
    assert not Score.of([QUICK] * 29).is_accurate(GOAL)


def test_a_kind_that_is_missed_comes_up_more(learner):
    trainee, random = Trainee(learner.user.pk, learner.rule_set), Random(1)
    for kind, mark in (("even_pile", QUICK), ("odd_pile", MISS)):
        KindStanding.objects.create(
            **trainee.own,
            skill="blackjack-payout",
            kind=kind,
            recent=[mark._replace(version=trainee.version.pk)],
        )
    mode = Practice(trainee, all_skills()["blackjack-payout"])
    kinds = Counter(mode.draw(None, random).question.kind for _ in range(200))

    assert kinds["odd_pile"] > 2 * kinds["even_pile"] > 0


def gaps_after(marks):
    standing, gaps = KindStanding(due=DAY), []
    for mark in marks:
        today = standing.due
        reschedule(standing, mark, GOAL, today)
        gaps.append((standing.due - today).days)
    return gaps


def test_reviews_spread_out_and_a_miss_brings_its_kind_back_the_same_day():
    first, second, third, missed, after = gaps_after([QUICK, QUICK, QUICK, MISS, QUICK])

    assert 0 == missed < first < second < third <= 60
    assert 0 < after < third


def test_slow_answers_come_back_sooner_but_leave_todays_review():
    assert 0 < gaps_after([SLOW] * 3)[-1] < gaps_after([QUICK] * 3)[-1]
    assert gaps_after([MISS, SLOW])[-1] > 0


def test_a_long_run_on_one_day_is_one_review():
    standing = KindStanding(due=DAY)
    for _ in range(30):
        reschedule(standing, QUICK, GOAL, DAY)

    assert (standing.due - DAY).days == gaps_after([QUICK])[0]


def test_the_review_asks_each_due_kind_until_it_is_right(learner):
    for skill in ("blackjack-payout", "dealer-draws"):
        learner.go_to("drill", skill)
        learner.answer()
    assertContains(learner.go_to("review"), "Nothing more is due")

    KindStanding.objects.update(due=timezone.localdate() - timedelta(days=1))
    assertContains(learner.page(), "2 to go")
    first = learner.open_attempt()
    assertContains(learner.answer(right=False), "2 to go")
    assert learner.open_attempt().skill != first.skill
    assertContains(learner.answer(), "1 to go")
    assert learner.open_attempt().kind == first.kind
    assertContains(learner.answer(), "Nothing more is due")


def test_a_backlog_is_spread_over_days(learner, monkeypatch):
    monkeypatch.setattr("trainer.course.review.MOST_REVIEWS_A_DAY", 1)
    for skill in ("blackjack-payout", "dealer-draws"):
        learner.go_to("drill", skill)
        learner.answer(right=False)

    assertContains(learner.go_to("review"), "1 to go")
    assertContains(learner.answer(), "Nothing more is due")
    Attempt.objects.filter(is_right=True).update(answered_at=timezone.now() - timedelta(days=1))
    assertContains(learner.page(), "1 to go")


def test_practising_one_kind_earns_no_level(learner):
    learner.go_to("drill", "blackjack-payout", query="?kind=even_pile")
    pages = [learner.answer() for _ in range(10)]

    assertContains(pages[-1], "10 of 10 right")
    assert (SkillStanding.objects.get().levels, SkillStanding.objects.get().recent) == ({}, [])


def test_a_miss_comes_back_itself_then_as_its_like_until_it_is_right(learner):
    missed = learner.ask()
    learner.answer(right=False)

    assertContains(learner.go_to("mistakes"), "1 to go")
    assert learner.open_attempt().given == missed.given
    assertContains(learner.answer(right=False), "1 to go")
    like = learner.open_attempt()
    assert like.kind == missed.kind and like.given != missed.given
    assertContains(learner.answer(), "No mistakes are waiting")
    assert [mark[0] for mark in SkillStanding.objects.get().recent] == [False, True]


def test_mistakes_and_reviews_follow_a_change_of_rules(learner):
    for skill in ("surrender", "blackjack-payout"):
        learner.go_to("drill", skill)
        learner.answer(right=False)
    newer = save_version(learner.rule_set, house_with(surrender="none", blackjack_pays="6:5"))

    assertContains(learner.go_to("review"), "1 to go")
    asked = learner.open_attempt()
    assert (asked.skill, asked.rule_version) == ("blackjack-payout", newer)
    assert learner.go_to("mistakes").context["asked"] is None
    save_version(learner.rule_set, house_with())
    assertContains(learner.go_to("mistakes"), "2 to go")


def start_sprint(learner):
    learner.url = learner.client.post(learner.address("sprint", "blackjack-payout")).url
    learner.page()


def end_sprint():
    Sprint.objects.update(ends_at=timezone.now())


def test_a_sprint_runs_on_through_a_miss_and_explains_it_at_the_end(learner):
    before = timezone.now()
    start_sprint(learner)
    assert before <= Sprint.objects.get().ends_at - timedelta(seconds=60) <= timezone.now()
    learner.answer()
    page = learner.answer(right=False)
    assertContains(page, "Missed. It was")
    assertNotContains(page, "The working")

    end_sprint()
    page = words(learner.page())
    assert "Time is up 1 of 2 right Only a sprint that meets" in page
    assert page.count("The working") == 1


def test_an_answer_after_the_time_gains_nothing(learner):
    start_sprint(learner)
    learner.answer()
    end_sprint()

    assert "1 of 1 right Your best at this level: 1 right." in words(learner.answer())
    assert Attempt.objects.filter(is_right=True).count() == 1


def test_a_sprint_is_its_runners_alone(learner, learner_under, bob):
    start_sprint(learner)

    assert learner_under(learner.rule_set, bob).client.get(learner.url).status_code == 404


def test_an_answer_counts_and_is_timed_by_when_it_came(learner, wait):
    start_sprint(learner)
    attempt = learner.open_attempt()
    learner.client.defaults["cutcard.arrived_at"] = attempt.asked_at + timedelta(seconds=2)
    wait(seconds=90)

    assert "1 of 1 right" in words(learner.answer(attempt=attempt))
    assert attempt.milliseconds == 2000
