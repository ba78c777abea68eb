import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tests.pages import words
from trainer.course.progress.mastery import Ladder, Stage
from trainer.drills.course import all_skills
from trainer.drills.marks import Goal, Mark, read_marks
from trainer.models import KindStanding, MistakeTally, SkillStanding, Sprint
from trainer.models.practice import scores_of

BET = {"5": 6, "2.5": 1}
# Both make 48.50, which is what the bet wins at 3:2 once it is rounded down.
IN_COLOUR, IN_FEWEST = {"5": 9, "2.5": 1, "1": 1}, {"25": 1, "5": 4, "2.5": 1, "1": 1}
IN_ONES = {"1": 48, "0.5": 1}


@pytest.fixture
def at_the_top(learner_under):
    def at_the_top(method="either", level=4):
        learner = learner_under(procedure={"pay_method": method})
        learner.url += f"?level={level}"
        return learner, learner.ask(BET)

    return at_the_top


@pytest.mark.parametrize(
    ("method", "chips", "is_proper"),
    [
        ("either", IN_COLOUR, True),
        ("either", IN_FEWEST, True),
        ("colour", IN_FEWEST, False),
        ("fewest", IN_COLOUR, False),
    ],
)
def test_the_house_chooses_the_method(at_the_top, method, chips, is_proper):
    learner, attempt = at_the_top(method)
    page = learner.pay(attempt, chips).text

    assert (attempt.is_right, attempt.is_proper) == (True, is_proper)
    assert ("verdict right" in page, "The house’s way" in page) == (is_proper, not is_proper)


def test_a_mistake_of_method_stops_comes_back_and_leaves_accuracy_alone(at_the_top):
    learner, attempt = at_the_top()
    page = learner.pay(attempt, IN_ONES)

    assertContains(page, 'id="missed"')
    assert "1 of 1 right method 0/1" in words(page)
    assert (
        "A mistake of method. The amount was right: 48.50 Your chips: 1×48 0.50×1 "
        "The house’s way: 5×9 2.50×1 1×1"
    ) in words(page)
    assert (MistakeTally.objects.get().code, SkillStanding.objects.get().right) == (
        "wrong_chips",
        1,
    )
    assert KindStanding.objects.get().due == timezone.localdate()
    assert "Method: 0 of 1" in words(learner.go_to("progress"))
    assertContains(learner.go_to("review"), "1 to go")
    assertContains(learner.go_to("mistakes"), "1 to go")
    assertContains(learner.pay(learner.open_attempt(), IN_COLOUR), "No mistakes are waiting")


def test_a_wrong_amount_is_not_judged_for_method(at_the_top):
    learner, attempt = at_the_top()

    assert "method" not in words(learner.pay(attempt, {"1": 48}))
    assert (attempt.is_right, attempt.is_proper) == (False, None)


@pytest.mark.parametrize(("chips", "is_told"), [(IN_COLOUR, False), (IN_ONES, True)])
def test_a_lower_level_only_shows_the_houses_way(at_the_top, chips, is_told):
    learner, attempt = at_the_top(level=1)
    page = learner.pay(attempt, chips)

    assert (attempt.is_right, attempt.is_proper, attempt.awaits_redo) == (True, None, False)
    assert attempt.chips == [{"chip": chip, "count": count} for chip, count in chips.items()]
    assert ("The house’s way: 5×9 2.50×1 1×1" in words(page)) is is_told
    assertNotContains(page, 'id="missed"')


def test_a_sprint_in_the_wrong_chips_sets_no_record(learner):
    learner.url = learner.client.post(
        learner.address("sprint", "blackjack-payout") + "?level=4"
    ).url
    page = learner.pay(learner.ask(BET), IN_ONES)
    assert "The amount was right, but not the chips. The house’s way:" in words(page)

    Sprint.objects.update(ends_at=timezone.now())
    page = words(learner.page())
    assert "1 of 1 right 1 mistake of method Only a sprint" in page
    assert "A mistake of method" in page


@pytest.mark.parametrize(
    ("slips", "stage"), [(0, Stage.MASTERED), (3, Stage.MASTERED), (4, Stage.IMPROPER)]
)
def test_mastery_needs_method_and_answers_that_were_never_judged_stand(slips, stage):
    unjudged, slip = [True, 1000, 1, False, 7], Mark(True, 1000, 1, is_proper=False).write()
    marks = read_marks([unjudged] * (30 - slips) + [slip] * slips)
    ladder = Ladder(all_skills()["blackjack-payout"], [1], Goal(90, 3000))
    mastery = ladder.of_scores(1, scores_of(marks))

    assert (mastery.stage, mastery.score.percent, mastery.is_accurate) == (stage, 100, True)
