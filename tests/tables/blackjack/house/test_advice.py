import random
from dataclasses import replace

import pytest

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats import written
from tables.blackjack.house.advice import Why, idle_settings, unpayable
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.wording.advice import warnings_for
from tests.fixtures import house_with
from tests.setting_values import CHOICES, double_on

from ..brute_force import deals, debts


def random_house(dice):
    def odds():
        return f"{dice.randint(1, 6)}:{dice.choice([1, 1, 2, 3, 5])}"

    def some(names):
        return {name: odds() for name in names if dice.random() < 0.7}

    step = dice.choice([1, 2, 3, 5, 10, 30])
    least, side = step * dice.randint(1, 6), dice.choice([1, 2, 6, 30])
    return house_with(
        **{key: dice.choice(words) for key, words in CHOICES.items()}
        | {"double_on": double_on(dice)},
        **some(["blackjack_pays", *dice.sample(list(PREMIUMS), 3)]),
        decks=dice.randint(1, 3),
        double_for_less=dice.random() < 0.7,
        smallest_chip=1,
        chips=[{"value": 1, "color": "#ffffff"}],
        bet_step=step,
        min_bet=least,
        max_bet=least + step * dice.choice([0, 1, 5]),
        side_bets={name: some(bet.pay_table) for name, bet in SIDE_BETS.items()},
        side_bet_limits={
            bet: {"min": side, "max": side + dice.choice([0, 7])} for bet in SIDE_BETS
        },
    )


def test_unpayable_finds_the_smallest_rounded_stake_of_each_kind():
    dice = random.Random(1)
    for _ in range(120):
        house = random_house(dice)
        expected = {
            path: min(rounded)
            for path, odds, stakes in debts(house)
            if (rounded := [stake for stake in stakes if stake * odds.ratio % 100])
        }
        assert {owed.path: owed.stake for owed in unpayable(house)} == expected


def test_a_pay_line_is_idle_if_leaving_it_out_changes_no_payout():
    def payouts(bet, table, decks):
        lines = map(SIDE_BETS[bet].paying(table).winning_line, deals(decks))
        return [line and line.pays.ratio for line in lines]

    dice = random.Random(2)
    for _ in range(20):
        house = random_house(dice)
        decks, expected = house.rules.decks, set()
        for bet, offered in house.rules.side_bets.items():
            table = offered.pay_table
            paid = payouts(bet, table, decks)
            for line in table:
                if payouts(bet, {k: v for k, v in table.items() if k != line}, decks) == paid:
                    expected.add(("side_bets", bet, line))
        assert {path for path, *_ in idle_settings(house) if path[0] == "side_bets"} == expected


OFF_DEFAULT = {
    "blackjack_takes": "original",
    "double_after_split": False,
    "split_by": "rank",
    "resplit_aces": True,
    "hit_split_aces": True,
    "surrender_against_ace": False,
    "premiums_on": "original",
}
# The spot's cards and the up card, then the later cards. Between them they meet each setting.
SHOES = [
    ("6S AD 5H", "9C KD"),
    ("6S 9D 7H", "8C KD"),
    ("7S 9D 7H", "6C 8D KD KC KH"),
    ("5S 9D 5H", "2C 3D 2D 2H KD KC KH"),
    ("KS 9D QH", "KC KD KH QD"),
    ("AS 9D AH", "AC KD KC KH QD"),
    ("AS 9D AH", "5C 5D KC KH QD"),
]


def every_result(rules):
    """The result of every way to play each of the shoes."""
    settings, results = rules.to_mapping(), {}

    def play(cards, actions):
        spot = {"bet": "10", "actions": actions}
        try:
            round = written.settle({"rules": settings, "cards": cards, "spots": [spot]})
            results[cards, *actions] = round.spot(1).net
        except BlackjackError as error:
            if error.problem == "action_missing" and len(actions) < 5:
                # Only stands after a second choice, but for the hits that make a Five Under.
                choices = ["stand", "hit", "double", "split", "surrender"]
                for action in (
                    choices if len(actions) < 2 else choices[: 1 + (actions[-1] == "hit")]
                ):
                    play(cards, [*actions, action])

    for first, later in SHOES:
        play(f"{first} {'TC ' if rules.hole_card == 'peek' else ''}{later} TD TH TS JD", [])
    return results


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    "around",
    [
        {"hole_card": "none", "five_under": "2:1"},
        {"max_split_hands": 2, "surrender": "none"},
        {"max_split_hands": 1, "hole_card": "none", "six_seven_eight": "2:1"},
        {"max_split_hands": 1, "hole_card": "none", "six_seven_eight": "2:1", "double_on": "9-11"},
        {"max_split_hands": 1, "hole_card": "none", "five_under": "2:1"},
    ],
)
def test_a_setting_is_idle_if_it_changes_no_round(around):
    rules = Rules.from_mapping(around)
    results = every_result(rules)
    for key, value in OFF_DEFAULT.items():
        is_idle = every_result(replace(rules, **{key: value})) == results
        named = [path for path, *_ in idle_settings(house_with(**around, **{key: value}))]
        assert named == ([(key,)] if is_idle else [])


ONE_CHIP = {"min_bet": "0.5", "max_bet": "0.5"}
AGAINST_TEN, SHUFFLER = {"even_money_against_ten": True}, {"shuffler": "continuous"}
NO_SUCH_HAND = {"pays": "9:1", "total": 16}
WORDED = [
    ({"blackjack_takes": "original"}, Why.HOLE_CARD, "the peek finds it"),
    ({"hole_card": "none", "peek_under": "ace"}, Why.NO_HOLE_CARD, "there is no hole card"),
    ({"insurance": False, "insurance_limit": "full"}, Why.NO_INSURANCE, "without insurance"),
    (AGAINST_TEN | {"even_money": False}, Why.NO_EVEN_MONEY, "even money is never offered"),
    (AGAINST_TEN | {"blackjack_always_wins": True}, Why.NO_EVEN_MONEY, "is never offered"),
    ({"double_cards": 3, "double_on": [4, 5]}, Why.NO_LONG_DOUBLE, "more than two cards"),
    (SHUFFLER | {"burn": 3}, Why.NO_SHOE, "“Cards burned” has no effect with a continuous"),
    (SHUFFLER | {"burn": 0, "penetration": 50}, Why.NO_SHOE, "“Penetration” has no effect"),
    (
        {"six_under": "1:1", "seven_under": "9:1"},
        Why.SHORTER_HAND_PAID,
        "“Seven Under” is never paid: such a hand is first paid as Six Under.",
    ),
    ({"twenty_one": "3:1", "six_seven_eight": "2:1"}, Why.ANY_21_PAYS_MORE, "“6-7-8” is never"),
    ({"calls": {"dealer_pushes": "Push"}}, Why.NEVER_CALLED, "“Push” is never"),
    (
        {"side_bets": {"b": {"title": "Low", "cards": "dealer", "lines": [NO_SUCH_HAND]}}},
        Why.NO_SUCH_CARDS,
        "Low: “Total 16” can never be paid",
    ),
    ({"max_split_hands": 1, "split_by": "rank"}, Why.NO_SPLITTING, "“Split only cards of equal"),
    ({"max_split_hands": 2, "resplit_aces": True}, Why.NO_RESPLITTING, "at most two hands"),
    ({"surrender": "none", "surrender_against_ace": False}, Why.NO_SURRENDER, "without surrender"),
    ({"premiums_on": "original"}, Why.NO_PREMIUMS, "no premium is on"),
    (
        {"premiums_on": "original", "five_under": "1:1", "max_split_hands": 1},
        Why.PREMIUMS_ARE_ORIGINAL,
        "no doubled hand",
    ),
    ({"rounding": "up", "bet_step": 1}, Why.NOTHING_ROUNDED, "every payout is exact"),
    (ONE_CHIP, Why.ONE_CHIP_BET, "“Insurance” has no effect"),
    (ONE_CHIP | {"insurance": False, "double_for_less": True}, Why.ONE_CHIP_BET, "Double for less"),
    ({"max_bet": 5, "bet_step": 5}, Why.FIXED_BET, "The bet step has no effect"),
    (
        {"decks": 2, "side_bets": {"three_card": {"suited_trips": "9:1"}}},
        Why.TOO_FEW_DECKS,
        "“Suited three of a kind” never comes up with fewer than 3 decks.",
    ),
    ({"side_bets": {"pairs": {"any": "9:1", "suited": "9:1"}}}, Why.OUTPAID, "“Suited pair” has"),
    ({"hole_card": "none", "calls": {"no_blackjack": "Safe"}}, Why.NEVER_CALLED, "“Safe” is never"),
]


@pytest.mark.parametrize(("settings", "why", "words"), WORDED)
def test_each_reason_is_given_in_words(settings, why, words):
    house = house_with(**settings)
    [idle] = idle_settings(house)
    warning = warnings_for(house)[0]
    assert (idle.why, warning.path) == (why, idle.path)
    assert words in warning.text


@pytest.mark.parametrize(
    "settings",
    [
        {"peek_under": "ace", "blackjack_takes": "one_bet", "insurance_limit": "full"},
        AGAINST_TEN | {"double_cards": 3, "double_on": [6]},
        {"twenty_one": "2:1", "triple_seven": "3:1", "seven_under": "1:1", "burn": 3},
        {
            "five_under": "1:1",
            "premiums_on": "original",
            "max_split_hands": 1,
            "double_cards": "any",
        },
    ],
)
def test_settings_that_apply_are_not_named(settings):
    assert idle_settings(house_with(**settings)) == []


def test_no_reason_is_left_untried():
    assert {why for _, why, _ in WORDED} == set(Why)


def test_a_rounded_payout_is_told_with_its_example():
    assert warnings_for(house_with(rounding="up")) == [
        (
            ("blackjack_pays",),
            "Blackjack: the chips cannot pay 3:2 on 5.50 exactly, so it is rounded to 8.50.",
        ),
        (("surrender",), "The chips cannot make half of 5.50, so surrendering that bet returns 3."),
    ]
