import pytest

from trainer.course.progress.mastery import Mastery, Stage
from trainer.course.progress.weak_spots import MOST_SHOWN, weak_spots
from trainer.drills.course import all_skills
from trainer.models import Target

# Three levels, and a target of 3 seconds.
DRAWS = "dealer-draws"
EASY, MIDDLING, HARD = "two_cards", "soft", -1


def mastery(past):
    return Mastery.of(past.trainee, all_skills()[DRAWS])


def spots(past):
    return [spot.kind.name for spot in weak_spots(past.trainee)]


def test_a_skill_never_practised_is_new(past):
    assert (mastery(past).stage, mastery(past).level) == (Stage.NEW, 1)


def test_easy_answers_raise_the_level_but_master_nothing(past):
    past.answer(DRAWS, EASY, right=30)
    found = mastery(past)
    assert (found.stage, found.level, found.scored_level) == (Stage.LEARNING, 2, 1)
    past.answer(DRAWS, MIDDLING, right=1)
    found = mastery(past)
    assert (found.stage, found.scored_level, found.score.answered) == (Stage.LEARNING, 2, 1)


@pytest.mark.parametrize(
    ("right", "wrong", "seconds", "stage"),
    [
        (29, 0, 1, Stage.LEARNING),
        (26, 4, 1, Stage.LEARNING),
        (27, 3, 3.1, Stage.ACCURATE),
        (27, 3, 3, Stage.MASTERED),
        (27, 20, 3, Stage.MASTERED),
    ],
)
def test_accuracy_comes_first_and_then_speed(past, right, wrong, seconds, stage):
    past.answer(DRAWS, HARD, right, wrong, seconds)
    assert mastery(past).stage is stage


@pytest.mark.parametrize(
    ("percent", "milliseconds", "stage"), [(95, 3000, Stage.LEARNING), (90, 900, Stage.ACCURATE)]
)
def test_an_instructors_targets_decide(past, learner, percent, milliseconds, stage):
    past.answer(DRAWS, HARD, right=28, wrong=2)
    assert mastery(past).stage is Stage.MASTERED
    Target.objects.create(
        rule_set=learner.rule_set, skill=DRAWS, percent=percent, milliseconds=milliseconds
    )
    assert mastery(past).stage is stage


def test_reviewing_an_easy_kind_does_not_undo_mastery(past):
    past.answer(DRAWS, HARD, right=30)
    past.answer(DRAWS, EASY, right=5)
    assert mastery(past).stage is Stage.MASTERED


def test_weak_spots_put_misses_before_slowness_and_leave_out_the_sound(past):
    past.answer(DRAWS, "two_cards", right=10)
    past.answer(DRAWS, "three_cards", right=10, seconds=30)
    past.answer(DRAWS, "soft", right=5, wrong=5)
    past.answer(DRAWS, "many_cards", right=1, wrong=2)
    assert spots(past) == ["soft", "many_cards", "three_cards"]


def test_neither_one_slip_nor_old_misses_make_a_weak_spot(past):
    past.answer(DRAWS, EASY, wrong=1)
    past.answer(DRAWS, HARD, wrong=5, right=10)
    assert spots(past) == []


def test_only_a_few_weak_spots_are_listed(past):
    for skill in (DRAWS, "blackjack-payout"):
        for place in range(4):
            past.answer(skill, place, wrong=3)
    assert len(spots(past)) == MOST_SHOWN
