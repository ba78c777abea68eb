import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from tables.blackjack.cards import DECK
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SIDE_BETS, LooksAt
from tables.blackjack.side_bets.deals import average_return
from tables.odds.side_bets import side_bet_edge
from tests.setting_values import pay_line
from tests.tables.odds.worst_cases import TANGLED_LINES, dealer_bet

from .reference import HOUSES, REFERENCE, analysed


def edge_over_every_hand(rules, bet):
    size, offered = 2 if bet == "pairs" else 3, rules.side_bets[bet]
    hands = Counter()
    for cards in combinations_with_replacement(DECK, size):
        line = offered.winning_line((*cards, DECK[0]))
        hands[line] += prod(comb(rules.decks, cards.count(card)) for card in set(cards))
    won = sum(count * (line.pays.ratio if line else -1) for line, count in hands.items())
    return -Fraction(won, hands.total())


@pytest.mark.parametrize("case", REFERENCE["side_bets"] + HOUSES["side_bets"])
def test_reference_pay_tables(case):
    (bet,) = case["rules"]["side_bets"]
    expected = pytest.approx(case["house_edge_percent"], abs=0.0001)
    assert analysed(**case["rules"]).side_bets == {bet: expected}


@pytest.mark.sample(6)
@pytest.mark.parametrize("bet", SIDE_BETS)
@pytest.mark.parametrize("decks", (1, 2, 3, 8))
def test_any_pay_table_has_the_edge_that_the_engine_pays(bet, decks):
    rng = random.Random(f"{bet} {decks}")
    lines = rng.sample(
        list(SIDE_BETS[bet].pay_table), rng.randint(1, len(SIDE_BETS[bet].pay_table))
    )
    pay_table = {line: f"{rng.randint(1, 60)}:{rng.randint(1, 3)}" for line in lines}
    rules = Rules.from_mapping({"decks": decks, "side_bets": {bet: pay_table}})
    assert side_bet_edge(rules, bet) == edge_over_every_hand(rules, bet)


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(16))
def test_a_bet_on_the_dealers_hand_has_the_edge_that_the_engine_counts(seed):
    dice = random.Random(seed)
    lines = dice.sample(TANGLED_LINES, 6) + [pay_line(dice, LooksAt.DEALER) for _ in range(6)]
    shoe = {"decks": 1 + seed % 8, "dealer_hits_soft_17": seed < 8}
    rules = Rules.from_mapping({**shoe, "side_bets": {"own": dealer_bet(lines)}})
    counted = 1 - average_return(rules.side_bets["own"], rules)
    assert side_bet_edge(rules, "own") == pytest.approx(float(counted), abs=1e-12)


def test_a_bet_that_cannot_win_is_all_edge():
    side_bets = {"pairs": {"suited": "25:1"}, "three_card": {}}
    assert analysed(decks=1, side_bets=side_bets).side_bets == {"pairs": 100, "three_card": 100}


@pytest.mark.parametrize(("decks", "tens", "others"), [(1, 16, 35), (6, 96, 215)])
def test_insurance_wins_two_for_a_ten_and_loses_one_otherwise(decks, tens, others):
    edge = analysed(decks=decks).insurance_edge_percent
    assert edge == pytest.approx(100 * (others - 2 * tens) / (tens + others))


def test_insurance_that_is_not_offered_has_no_edge():
    assert analysed(insurance=False).insurance_edge_percent is None
