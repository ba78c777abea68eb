from random import Random

import pytest
from django.urls import reverse

from tables.blackjack.working import stake_of
from tables.houserules.presets import all_presets
from tests.trainer.pages import words
from trainer.drills.bets import choose_bet


@pytest.mark.parametrize("preset", all_presets(), ids=lambda preset: preset.slug)
def test_bets_are_varied_and_on_the_step(preset):
    house, dice = preset.house, Random(1)
    bets = [choose_bet(house, house.rules.blackjack_pays, dice) for _ in range(60)]
    assert {stake_of(bet) % house.bet_step for bet in bets} == {0}
    assert len(set(bets)) > 20
    assert {1, 2} <= set(map(len, bets))


@pytest.mark.parametrize(
    ("currency", "shown"), [("¥", "¥{}"), ("HK$", "HK${}"), ("円", "{}円"), ("kr", "{} kr")]
)
def test_amounts_carry_the_sign(trainee_under, currency, shown):
    trainee = trainee_under(currency=currency)
    attempt = trainee.ask({"25": 1})
    assert f"Round down to a multiple of {shown.format('0.50')}." in words(trainee.page())
    page = words(trainee.answer(attempt, "62.50"))
    assert f"wins {shown.format('37.50')}, not {shown.format('62.50')}." in page
    assert f"the stake of {shown.format(25)} in" in page
    assert f"Pay {shown.format('37.50')}. 1 chip of {shown.format(25)}." in page
    assert f"from {shown.format(5)} to" in words(trainee.client.get(reverse("trainer:home")))


@pytest.mark.parametrize(
    ("currency", "typed", "is_right"),
    [
        *(("¥", typed, True) for typed in ["150", "¥150", "￥１５０", "\\150", "150円"]),
        ("$", "＄ 150", True),
        ("kr", "150 KR", True),
        ("¥", "$150", None),
        ("¥", "1¥50", None),
        ("¥", "¥", None),
        ("", "¥150", None),
    ],
)
def test_an_answer_may_have_the_sign_of_the_house(trainee_under, currency, typed, is_right):
    trainee = trainee_under(currency=currency)
    attempt = trainee.ask({"100": 1})
    assert trainee.answer(attempt, typed).status_code == 200
    assert attempt.is_right is is_right
