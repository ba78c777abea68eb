import json
import math
from collections import Counter
from dataclasses import asdict
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from tests.fixtures import house_with
from tests.trainer.questions import YEN, chip_set, question_on
from trainer.drills.blackjack_payout import ask, grade

ODDS = ["3:2", "6:5", "4:3", "7:5", "7:4", "2:1", "1:1", "1:7", "9999:10000"]


def random_settings(random):
    smallest = Decimal(random.choice(["0.01", "0.25", "0.5", "1", "2.5", "5", "100"]))
    multiples = random.sample([2, 3, 5, 7, 10, 50, 200, 1000, 5000], random.randint(0, 7))
    least = smallest * random.choice([1, 2, 10, 37, 1000, 100_000])
    return {
        "blackjack_pays": random.choice(ODDS),
        "rounding": random.choice(["down", "up"]),
        "smallest_chip": smallest,
        "chips": chip_set(*(smallest * multiple for multiple in [1, *multiples])),
        "min_bet": least,
        "max_bet": least + smallest * random.choice([0, 1, 20, 1000, 1_000_000]),
    }


def worth(piles):
    return sum(Fraction(pile["chip"]) * pile["count"] for pile in piles)


@pytest.mark.parametrize("seed", range(150))
def test_any_house_gets_possible_questions_whose_working_arrives_at_the_key(seed):
    random = Random(seed)
    settings = random_settings(random)
    house = house_with(**settings)
    smallest = settings["smallest_chip"]
    ratio = Fraction(settings["blackjack_pays"].replace(":", "/"))
    to_whole = math.ceil if settings["rounding"] == "up" else math.floor
    chips = {Fraction(chip["value"]) for chip in settings["chips"]}

    for _ in range(10):
        question = ask(house, random)
        stored = json.loads(json.dumps(asdict(question)))
        bet = stored["given"]["bet"]
        exact = worth(bet) * ratio
        key = to_whole(exact / Fraction(smallest)) * Fraction(smallest)

        ranks = {card[0] for card in stored["given"]["cards"].split()}
        assert ranks in [{"A", ten} for ten in "TJQK"]
        assert settings["min_bet"] <= worth(bet) <= settings["max_bet"]
        assert all(Fraction(pile["chip"]) in chips and pile["count"] > 0 for pile in bet)
        assert Fraction(stored["key"]) == key

        codes = [step["code"] for step in stored["explanation"]]
        steps = [step["params"] for step in stored["explanation"]]
        assert codes == ["colour"] * len(bet) + ["sum"] + ["round"] * (exact != key) + ["pay"]
        for pile, colour in zip(bet, steps, strict=False):
            assert Fraction(colour["each_wins"]) == Fraction(pile["chip"]) * ratio
            assert Fraction(colour["wins"]) == worth([pile]) * ratio
        assert Fraction(steps[len(bet)]["wins"]) == exact
        assert Fraction(steps[-1]["paid"]) == worth(steps[-1]["chips"]) == key

        assert grade(house, question, question.key).is_right
        for off_by in (smallest, -smallest, Decimal("0.01")):
            assert not grade(house, question, str(Decimal(question.key) + off_by)).is_right


@pytest.mark.parametrize("settings", [{}, {"blackjack_pays": "6:5"}, YEN])
def test_bets_vary_and_can_be_counted(settings):
    house, random = house_with(**settings), Random(1)
    questions = [ask(house, random) for _ in range(300)]
    kinds = Counter(question.kind for question in questions)
    bets = [question.given["bet"] for question in questions]

    assert min(kinds["one_colour"], kinds["mixed"], kinds["rounded"]) >= 45
    assert {len(bet) for bet in bets} == {1, 2, 3, 4}
    assert len({worth(bet) for bet in bets}) > 100
    assert max(pile["count"] for bet in bets for pile in bet) <= 20


def test_mixed_stacks_often_hold_two_fifties():
    house, random = house_with(), Random(1)
    bets = [ask(house, random).given["bet"] for _ in range(100)]

    assert sum(any(pile["chip"] == "2.5" for pile in bet[1:]) for bet in bets) >= 15


@pytest.mark.parametrize(
    ("settings", "bet", "answer", "mistake"),
    [
        ({}, {"25": 1}, "62.5", "stake_included"),
        ({}, {"25": 1}, "30", "other_odds"),
        ({"blackjack_pays": "6:5"}, {"25": 1}, "37.5", "other_odds"),
        ({"blackjack_pays": "6:5"}, {"25": 1, "2.5": 1}, "41.25", "other_odds"),
        ({}, {"25": 1}, "25", "paid_evens"),
        ({}, {"25": 1, "2.5": 1}, "41.25", "not_rounded"),
        ({}, {"25": 1, "2.5": 1}, "41.5", "rounded_up"),
        ({"rounding": "up"}, {"25": 1, "2.5": 1}, "41", "rounded_down"),
        ({}, {"25": 1, "2.5": 1, "0.5": 1}, "41.5", "rounded_by_colour"),
        ({}, {"25": 1}, "38", None),
    ],
)
def test_a_mistake_is_named_only_when_the_answer_reveals_it(settings, bet, answer, mistake):
    house = house_with(**settings)
    verdict = grade(house, question_on(house, bet), answer)

    assert not verdict.is_right
    assert (verdict.mistake and verdict.mistake["code"]) == mistake
