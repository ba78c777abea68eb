from fractions import Fraction
from functools import cache

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.moves import Act, Action, Answer, Bet, Follow, Following, Offer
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


@pytest.mark.parametrize(("up", "risk"), [("T", 24 / UNSEEN), ("A", 0)])
def test_a_surrender_waits_only_under_a_card_that_is_not_peeked_under(up, risk):
    strategy = strategy_for(peek_under="ace", insurance=False)
    value = strategy.values(*asked(strategy, f"9S {up}H 7D 5C"))[Act(1, Action.SURRENDER)]
    assert value == pytest.approx(-(1 + risk) / 2)


@pytest.mark.parametrize(
    ("takes", "first_hand", "is_spared"),
    [
        ("busted_plus_one", "stand", True),
        ("busted_plus_one", "hit", False),
        ("one_bet", "hit", True),
        ("original", "hit", True),
    ],
)
def test_a_second_hand_is_spared_only_if_it_cannot_lose_the_one_bet(takes, first_hand, is_spared):
    """The first hand stands on 18, or goes bust. The second is 8-9."""
    strategy, stand = strategy_for(hole_card="none", blackjack_takes=takes), Act(1, Action.STAND)
    cards = "8S TH 8D KC KD 9C" if first_hand == "hit" else "8S TH 8D KC 9C"
    second = asked(strategy, cards, Act(1, Action.SPLIT), Act(1, Action(first_hand)))
    unsplit = strategy.values(*asked(strategy, "8S TH 9D"))[stand]
    assert strategy.values(*second)[stand] == pytest.approx(unsplit + is_spared * 24 / UNSEEN)


@pytest.mark.parametrize("takes", ["all", "original", "busted_plus_one", "one_bet"])
def test_a_backer_who_matches_a_winning_split_fares_as_the_owner_does(takes):
    settings = {"hole_card": "none", "blackjack_takes": takes, "twenty_one": "2:1", "decks": 2}
    solved = strategy_for(**settings, bettors_per_spot=2, resplit_aces=True)
    strategy, split = Strategy.from_bytes(solved.rules, solved.to_bytes()), Act(1, Action.SPLIT)
    round = dealer.start(strategy.rules, Shoe(parse_cards("AS TH AD")))
    round = dealer.play(round, Bet(1, 1000), Bet(1, 500, bettor=1), CLOSE_BETS)
    owners = strategy.values(round.up_card, round.spot(1), round.choices[0])[split]
    round = dealer.play(round, split)
    backers = strategy.values(round.up_card, round.spot(1), round.choices[0])
    assert backers[Follow(1, 1, Following.MATCH)] == pytest.approx(owners, abs=0.001)
