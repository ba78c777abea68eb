"""The engine checks the analysis under random rules, by playing every deal of a small shoe."""

from random import Random

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.moves import Act, Action, ActionChoice, Bet, Follow, Following, OfferChoice
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS
from tables.odds.solution import Solution
from tables.odds.strategy import Strategy
from tables.odds.terms import first_open_hand_loses
from tests.tables.blackjack.random_play import random_rules
from tests.tables.odds.every_deal import EveryDeal, stock_of

TOLERANCE = 1e-9
BACKER = 1


def random_game(seed, **fixed):
    dice = Random(seed)
    rules = random_rules(dice, side_bets={}, **fixed)
    middle = dice.choice("23456789")
    # Enough tens that no round can use the shoe up.
    tens = 5 + 2 * rules.max_split_hands
    return dice, rules, {"A": dice.randint(3, 4), middle: dice.randint(3, 4), "T": tens}


def first_action(rules, cards, *bets):
    """The round in which these three cards have been dealt, with no dealer blackjack."""
    round = dealer.start(rules, Shoe((*cards, *parse_cards("5S 5S"))))
    round = dealer.play(round, Bet(1, rules.smallest_chip), *bets, CLOSE_BETS)
    while isinstance(round.choices[0], OfferChoice):
        round = dealer.play(round, round.choices[0].default)
    return round


def starting_with(action, strategy, answer=None):
    """That action, and then best play. After a split, the pair is split whenever it may be."""

    def choose(up_card, spot, choice):
        is_first = len(spot.hands) == 1 and len(spot.hands[0].cards) == 2
        if isinstance(choice, OfferChoice):
            return choice.default
        if isinstance(choice, ActionChoice):
            if is_first or (action is Action.SPLIT and action in choice.options):
                return Act(1, action)
        elif is_first or (choice.action is Action.SPLIT and len(spot.hands) == 2):
            return Follow(1, BACKER, answer)
        return strategy.best(up_card, spot, choice)

    return choose


def after_the_peek(deals, shoe, cards):
    """The engine's value, without the rounds in which a peek ends it."""
    value, up_card = deals.value_after(cards), cards[1]
    if not deals.rules.peeks_under(up_card):
        return float(value)
    hole = "T" if up_card.is_ace else "A"
    chance = (shoe[hole] - sum(card.rank == hole for card in cards)) / (sum(shoe.values()) - 3)
    return (value + chance) / (1 - chance)


def a_pair(dice, shoe):
    pair = dice.choice(list(shoe))
    return parse_cards(f"{pair}S {dice.choice('AT')}S {pair}S")


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(40))
def test_best_play_earns_the_edge(seed):
    _dice, rules, shoe = random_game(seed)
    solved = Solution.of(rules, stock_of(shoe))
    deals = EveryDeal(rules, shoe, Strategy.of(solved).best)
    assert abs(deals.house_edge() - solved.house_edge()) < TOLERANCE


@pytest.mark.sample(4)
@pytest.mark.parametrize("seed", range(100, 160))
def test_each_action_on_a_pair_is_worth_what_the_coach_says(seed):
    """Best play seldom splits or doubles against an ace or a ten, where the rules differ most."""
    dice, rules, shoe = random_game(seed)
    strategy, cards = Strategy.of(Solution.of(rules, stock_of(shoe))), a_pair(dice, shoe)
    round = first_action(rules, cards)
    for move, value in strategy.values(cards[1], round.spot(1), round.choices[0]).items():
        deals = EveryDeal(rules, shoe, starting_with(move.action, strategy))
        assert value == pytest.approx(after_the_peek(deals, shoe, cards), abs=TOLERANCE), move


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(200, 230))
@pytest.mark.parametrize("action", [Action.DOUBLE, Action.SPLIT])
def test_each_answer_of_a_backer_is_worth_what_the_coach_says(action, seed):
    fixed = {"bettors_per_spot": 2, "double_on": "any", "max_split_hands": 2 + seed % 2}
    dice, rules, shoe = random_game(seed, **fixed)
    strategy, cards = Strategy.of(Solution.of(rules, stock_of(shoe))), a_pair(dice, shoe)
    round = first_action(rules, cards, Bet(1, rules.smallest_chip, bettor=BACKER))
    round = dealer.play(round, Act(1, action))
    for move, value in strategy.values(cards[1], round.spot(1), round.choices[0]).items():
        deals = EveryDeal(rules, shoe, starting_with(action, strategy, move.answer), BACKER)
        # That two of a backer's hands both close is reckoned as if each had a shoe of its own.
        is_rough = action is Action.SPLIT and first_open_hand_loses(rules)
        is_rough &= move.answer is Following.MATCH or rules.max_split_hands > 2
        tolerance = 0.01 if is_rough else TOLERANCE
        assert value == pytest.approx(after_the_peek(deals, shoe, cards), abs=tolerance), move
