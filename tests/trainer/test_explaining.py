import pytest
from pytest_django.asserts import assertContains

from tests.trainer.pages import words


def test_a_miss_shows_the_working_and_the_payout_in_chips(trainee):
    response = trainee.answer(trainee.ask({"25": 3, "2.5": 1}), "100")

    assert (
        "25 × 3 75 37.50 112.50 2.50 × 1 2.50 3.75 3.75 Total 77.50 116.25 "
        "The smallest chip is 0.50, so 116.25 is rounded down to 116. Pay 116."
    ) in words(response)
    assertContains(response, 'chips="100 5*3 1"')


def test_thirds_are_shown_as_thirds(trainee_under):
    trainee = trainee_under(blackjack_pays="4:3", rounding="up")
    response = trainee.answer(trainee.ask({"5": 2, "0.5": 2}), "1")

    assert (
        "5 × 2 10 6 2/3 13 1/3 0.50 × 2 1 2/3 1 1/3 Total 11 14 2/3 "
        "The smallest chip is 0.50, so 14 2/3 is rounded up to 15."
    ) in words(response)


@pytest.mark.parametrize(
    ("rounding", "halves", "typed", "sentence"),
    [
        ("down", 2, "71", "You counted the stake of 28.50 in."),
        ("down", 2, "34", "That is 6:5; this table pays 3:2."),
        ("down", 2, "28.5", "That is 1:1; a blackjack pays 3:2."),
        ("down", 2, "42.75", "You did not round. The smallest chip is 0.50."),
        ("down", 2, "43", "You rounded up; this house rounds down."),
        ("up", 2, "42.5", "You rounded down; this house rounds up."),
        ("down", 1, "41.5", "You rounded each colour."),
    ],
)
def test_every_mistake_has_words(trainee_under, rounding, halves, typed, sentence):
    trainee = trainee_under(rounding=rounding)
    attempt = trainee.ask({"25": 1, "2.5": 1, "0.5": halves})

    assertContains(trainee.answer(attempt, typed), sentence)
