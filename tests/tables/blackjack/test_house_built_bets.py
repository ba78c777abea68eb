from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import perm, prod, sqrt
from random import Random

import pytest

from tables.blackjack.cards import DECK, parse_cards, total_of
from tables.blackjack.errors import Problem
from tables.blackjack.formats import written
from tables.blackjack.formats.transcript import transcribe
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import LooksAt
from tables.blackjack.side_bets.deals import chances, decks_for, decks_needed, some_deal
from tests.setting_values import pay_line

from .written_rounds import error_of, result, settled


def built(cards, *lines):
    return {"cards": cards, "lines": [{"pays": "2:1", **line} for line in lines]}


def rules_with(cards, *lines, **settings):
    rules = Rules.from_mapping({"side_bets": {"own": built(cards, *lines)}, **settings})
    return rules.side_bets["own"], rules


@pytest.mark.parametrize(
    ("cards", "line", "dealt", "holds"),
    [
        ("two", {"total": 21}, "AS KH 5C", True),
        ("two", {"ranks": "T"}, "KS QH TC", False),
        ("two", {"matches": 1}, "9S 9H 9C", False),
        ("two", {"matches": 0}, "KS QH TC", True),
        ("two_and_up", {"matches": 2, "suited_matches": 1}, "9S 9H 9S", True),
        ("two_and_up", {"ranks": "7", "suit": "H"}, "7S 2C 7H", True),
        ("two_and_up", {"suit": "H"}, "7H 2C 7H", False),
        ("dealer", {"count": [3, 4], "total": [22, 26]}, "2S 2S 6H KD 6C", True),
        ("dealer", {"of_a_kind": 2, "same_color": True}, "2S 2S 6H KD 6C", False),
        ("dealer", {"dealer_blackjack": True}, "2S 2S 6H 5D KC", False),
    ],
)
def test_a_condition_means_what_the_manual_says(cards, line, dealt, holds):
    bet, _ = rules_with(cards, line)
    assert bool(bet.winning_line(parse_cards(dealt))) == holds


def test_a_bet_that_waits_keeps_the_cards_that_were_split_since():
    bets = {"own": built("two", {"ranks": "88", "dealer_blackjack": True})}
    spot = {"side_bets": {"own": "10"}}
    played = result("8 T 8 T T A", "split, stand, stand", spot, side_bets=bets, hole_card="none")
    assert played == "lose lose -180 v T A"


@pytest.mark.parametrize("name", ["hand", "insurance", "double"])
def test_a_bet_may_have_the_name_of_another_stake(name):
    spot = {"side_bets": {name: "10"}, "insurance": "50"}
    round = settled("T A T 9", "stand", spot, side_bets={name: built("two", {"total": 20})})
    assert [step.net for step in round.settlements] == [2000, -5000, 0]
    assert list(round.rules.to_mapping()["side_bets"]) == [name]
    assert written.settle(transcribe(round)).spots == round.spots


@pytest.mark.parametrize(
    ("bet", "problem", "where"),
    [
        (built("two", {"total": 20}, {}), Problem.NO_CONDITION, ("lines", 2)),
        (built("two", {"colour": "red"}), Problem.UNKNOWN_KEY, ("lines", 1)),
        (built("two", *[{"total": 20}] * 13), Problem.LINE_COUNT, ("lines",)),
        (built("two"), Problem.LINE_COUNT, ("lines",)),
        (built("two", {"straight": True}), Problem.NOT_FOR_THESE_CARDS, ("lines", 1)),
        (built("dealer", {"matches": 0}), Problem.NOT_FOR_THESE_CARDS, ("lines", 1)),
        (built("two", {"ranks": "Q", "of_a_kind": 2}), Problem.KIND_BESIDE_RANKS, ("lines", 1)),
        (built("two", {"same_suit": False}), Problem.ONLY_TRUE, ("lines", 1, "same_suit")),
        (built("two", {"total": [21, 20]}), Problem.NOT_A_SPAN, ("lines", 1, "total")),
        (built("two", {"total": 27}), Problem.OUT_OF_RANGE, ("lines", 1, "total")),
        (built("two", {"ranks": "1"}), Problem.NOT_RANKS, ("lines", 1, "ranks")),
        (built("three", {"total": 20}), Problem.NOT_ONE_OF, ("cards",)),
    ],
)
def test_a_bad_bet_is_refused_by_name(bet, problem, where):
    error = error_of(Rules.from_mapping, {"side_bets": {"own": bet}})
    assert (error.problem, error.where) == (problem, ("side_bets", "own", *where))


@pytest.mark.parametrize(
    ("names", "problem"), [("abcde", Problem.SIDE_BET_COUNT), (["My bet"], Problem.NOT_A_BET_NAME)]
)
def test_too_many_bets_or_a_bad_name_is_refused(names, problem):
    bets = dict.fromkeys(names, built("two", {"total": 20}))
    assert error_of(Rules.from_mapping, {"side_bets": bets}).problem is problem


def test_bets_keep_one_order_however_a_database_returns_them():
    bet = built("two", {"total": 20})
    rules = Rules.from_mapping({"side_bets": {"z": bet, "three_card": {}, "a": bet}})
    assert list(rules.side_bets) == ["three_card", "a", "z"]


@pytest.mark.parametrize(
    ("line", "decks"), [({"suited_matches": 2}, 3), ({"total": 22}, None), ({"total": 20}, 1)]
)
def test_the_decks_that_a_line_needs(line, decks):
    bet, rules = rules_with("two", line, decks=1)
    assert decks_needed(bet, bet.lines[0], rules) == decks


def random_bet(cards, dice, also=None, **settings):
    """A rarer line pays more, as at any house, so that few are never paid."""

    def chance(line):
        return sum(chances(*rules_with(cards.value, line, **settings)).values())

    lines = sorted((pay_line(dice, cards) | (also or {}) for _ in range(12)), key=chance)
    priced = (line | {"pays": f"{12 - place}:1"} for place, line in enumerate(lines))
    return rules_with(cards.value, *priced, **settings)


def draws(cards, decks):
    ways = prod(perm(decks, copies) for copies in Counter(cards).values())
    return Fraction(ways, perm(52 * decks, len(cards)))


def every_opening(rules):
    """One second card of the dealer's stands for all that make blackjack."""
    for two, up in product(combinations_with_replacement(DECK, 2), DECK):
        chance = draws((*two, up), rules.decks) * len(set(two))
        completing = [card for card in DECK if {card.points, up.points} == {1, 10}]
        share = Fraction(sum(rules.decks - two.count(c) for c in completing), 52 * rules.decks - 3)
        yield (*two, up), chance * (1 - share)
        if share:
            yield (*two, up, completing[0]), chance * share


def every_short_dealers_hand(rules):
    for two in product(DECK, repeat=2):
        draws_on = dealer_must_draw(rules, total_of(two))
        for hand in [(*two, card) for card in DECK] if draws_on else [two]:
            if not dealer_must_draw(rules, total_of(hand)):
                yield (*DECK[:2], *hand), draws(hand, rules.decks)


@pytest.mark.long
@pytest.mark.parametrize("cards", list(LooksAt))
def test_chances_agree_with_trying_every_deal(cards):
    dice = Random(cards.value)
    short = {"count": [2, 3]} if cards is LooksAt.DEALER else {}
    bet, rules = random_bet(cards, dice, short, decks=2, dealer_hits_soft_17=True)
    found = dict.fromkeys(bet.lines, 0)
    for dealt, chance in (every_short_dealers_hand if short else every_opening)(rules):
        if line := bet.winning_line(dealt):
            found[line] += chance
    assert chances(bet, rules) == found
    assert sum(map(bool, found.values())) >= 4


@pytest.mark.long
@pytest.mark.parametrize("cards", list(LooksAt))
def test_an_example_of_any_line_can_be_dealt_and_is_paid_at_it(cards):
    dice = Random(cards.value)
    bet, rules = random_bet(cards, dice, decks=1)
    paying = [line for line, chance in chances(bet, rules).items() if chance]
    assert len(paying) >= 4
    for line in paying * 5:
        dealt = some_deal(bet, line, rules, dice)
        assert (bet.winning_line(dealt), decks_for(dealt)) == (line, 1)
        if cards is LooksAt.DEALER:
            drew = [
                dealer_must_draw(rules, total_of(dealt[2:end])) for end in range(3, len(dealt) + 1)
            ]
            assert drew == [True] * (len(drew) - 1) + [False]


@pytest.mark.long
def test_long_dealers_hands_come_up_as_often_as_their_chances_say():
    lines = [
        {"count": [5, 13], "same_color": True},
        {"count": [4, 13], "of_a_kind": 2, "same_suit": True},
        {"count": [4, 13], "ranks": "A2", "same_color": True},
        {"of_a_kind": 3},
        {"count": [4, 13], "ranks": "5", "suit": "H"},
        {"total": [22, 26], "same_suit": True},
    ]
    bet, rules = rules_with("dealer", *lines, decks=2)
    dice, paid, hands = Random(2), Counter(), 60_000
    for _ in range(hands):
        shoe, size = dice.sample(DECK * 2, 13), 2
        while dealer_must_draw(rules, total_of(shoe[:size])):
            size += 1
        paid[bet.winning_line((*DECK[:2], *shoe[:size]))] += 1
    for line, chance in chances(bet, rules).items():
        assert 50 < paid[line] == pytest.approx(hands * chance, abs=4 * sqrt(hands * chance))
