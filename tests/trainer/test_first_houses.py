"""Under a new casino's rules, nobody puts down a bet such as 46.50."""

from random import Random

import pytest

from tables.blackjack.house.working import stake_of
from tables.blackjack.money import HUNDREDTHS
from tables.houserules.defaults import first_houses
from tests.fixtures import SIDE_BETS, house_with
from tests.trainer.houses import questions_of
from trainer.dealing.notation import read_piles
from trainer.drills.course import all_skills
from trainer.seat.options import Crowd
from trainer.seat.planning.regulars import seat_players

HOUSE = first_houses()["Side bets"]


@pytest.mark.parametrize("skill", ["blackjack-payout", "side-bets"])
def test_a_drills_stakes_are_whole(skill):
    given = [question.given for question in questions_of(all_skills()[skill], HOUSE)]
    stakes = [stake_of(read_piles(each["chips"])) for each in given if each.get("chips")]
    assert {stake % HUNDREDTHS for stake in stakes} == {0}


def test_the_seats_stakes_are_whole():
    random = Random(0)
    players = seat_players(HOUSE, 7, Crowd.MIXED, random) * 10
    stacks = [s for each in players for s in each.stakes(HOUSE, random, on_the_side=True).values()]
    assert {stake_of(stack) % HUNDREDTHS for stack in stacks} == {0}


def test_a_house_with_half_chip_bets_keeps_half_chip_side_stakes():
    house = house_with(**SIDE_BETS)
    assert 150 in house.usual_side_stakes("pairs")
