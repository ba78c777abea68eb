from fractions import Fraction
from functools import cache

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.moves import Act, Action, Answer, Bet, Offer
from tables.blackjack.rules import Rules
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS
from tables.odds.simulation import CutCard, Simulation
from tables.odds.solution import Solution
from tables.odds.strategy import Strategy

UNSEEN = 6 * 52 - 3


@cache
def strategy_for(**settings):
    return Strategy.of(Solution.of(Rules.from_mapping(settings)))


def asked(strategy, cards, *moves, bet=1000):
    """The arguments of `values` and `best` at that point of a round."""
    round = dealer.start(strategy.rules, Shoe(parse_cards(cards)))
    round = dealer.play(round, Bet(1, bet), CLOSE_BETS, *moves)
    return round.up_card, round.spot(1), round.choices[0]


def answers(offer, declined, accepted):
    values = {Answer(1, offer, False): declined, Answer(1, offer, True): accepted}
    return pytest.approx({answer: float(value) for answer, value in values.items()})


@pytest.mark.parametrize(("cards", "tens"), [("9S AH 7D 5C", 96), ("KS AH QD 5C", 94)])
def test_insurance_is_valued_by_the_tens_left(cards, tens):
    strategy = strategy_for()
    wins = Fraction(tens, UNSEEN)
    value = (2 * wins - (1 - wins)) / 2
    assert strategy.values(*asked(strategy, cards)) == answers(Offer.INSURANCE, 0, value)
    assert not strategy.best(*asked(strategy, cards)).accept


def test_insurance_is_valued_at_the_stake_that_chips_allow():
    strategy, accept = strategy_for(), Answer(1, Offer.INSURANCE, True)
    half, third = (
        strategy.values(*asked(strategy, "9S AH 7D 5C", bet=bet))[accept] for bet in (100, 150)
    )
    assert third == pytest.approx(half * 2 / 3)


@pytest.mark.parametrize(
    ("pays", "profit", "taken"), [("3:2", Fraction(3, 2), False), ("6:5", Fraction(6, 5), True)]
)
def test_even_money(pays, profit, taken):
    strategy = strategy_for(blackjack_pays=pays)
    offer = asked(strategy, "AS AH KD 5C")
    declined = profit * (1 - Fraction(95, UNSEEN))
    assert strategy.values(*offer) == answers(Offer.EVEN_MONEY, declined, 1)
    assert strategy.best(*offer).accept is taken


@pytest.mark.parametrize(
    ("cards", "blackjacks", "taken"),
    [("TS TH 4D 5C", 24, True), ("TS TH 2D 5C", 24, False), ("3S AH 3D 5C", 96, True)],
)
def test_declining_early_surrender_risks_the_peek_and_then_plays_on(cards, blackjacks, taken):
    strategy = strategy_for(surrender="early", insurance=False)
    decline = Answer(1, Offer.EARLY_SURRENDER, False)
    after_peek = max(strategy.values(*asked(strategy, cards, decline)).values())
    risk = blackjacks / UNSEEN
    declined = (1 - risk) * after_peek - risk
    offer = asked(strategy, cards)
    assert strategy.values(*offer) == answers(Offer.EARLY_SURRENDER, declined, -0.5)
    assert strategy.best(*offer).accept is taken


def test_a_surrender_that_waits_risks_the_other_half():
    strategy = strategy_for(hole_card="none")
    value = strategy.values(*asked(strategy, "TS TH 6D"))[Act(1, Action.SURRENDER)]
    assert value == pytest.approx(-(1 + 24 / UNSEEN) / 2)


@pytest.mark.parametrize(
    ("cards", "actions", "offered", "best"),
    [
        ("8S 6H 8D TC", [], "hit stand double split surrender", "split"),
        ("8S 6H 8D TC 3C", ["split"], "hit stand double", "double"),
        ("8S 6H 8D TC 8C", ["split"], "hit stand double split", "split"),
        ("TS 6H TD TC KC", ["split"], "hit stand double split", "stand"),
        ("TS TH 6D 9C", [], "hit stand double surrender", "surrender"),
        ("7S TH 4D 9C 5C", ["hit"], "hit stand", "stand"),
    ],
)
def test_only_what_is_offered_is_valued(cards, actions, offered, best):
    strategy = strategy_for()
    choice = asked(strategy, cards, *(Act(1, Action(action)) for action in actions))
    values = strategy.values(*choice)
    assert [move.action for move in values] == offered.split()
    assert all(-2 <= value <= 2 for value in values.values())
    assert strategy.best(*choice) == Act(1, Action(best))


def test_the_stored_form_values_and_plays_alike():
    strategy = strategy_for(hole_card="none", blackjack_takes="original", five_under="1:1")
    stored = Strategy.from_bytes(strategy.rules, strategy.to_bytes())
    split = Act(1, Action.SPLIT)
    for cards, *moves in [("8S TH 8D",), ("8S TH 8D 8C", split), ("AS AH KD",), ("9S AH 7D",)]:
        choice = asked(strategy, cards, *moves)
        assert stored.values(*choice) == pytest.approx(strategy.values(*choice), abs=1e-6)
    ours, theirs = (Simulation(each, 1, CutCard(1, 75)) for each in (strategy, stored))
    assert ours.play_shoes(range(10)) == theirs.play_shoes(range(10))
