"""The analysis is a second statement of the rules. Here the engine checks it, exactly."""

from dataclasses import replace

import pytest

from tables.blackjack.cards import parse_cards
from tables.blackjack.moves import Act, Action
from tables.blackjack.rules import Rules
from tables.odds.solution import Solution
from tables.odds.stock import Stock
from tables.odds.strategy import Strategy
from tests.tables.odds.every_deal import EveryDeal, stock_of

TOLERANCE = 1e-9
THREE_CARD = {"six_seven_eight": "2:1", "triple_seven": "3:1"}
NO_HOLE_CARD = {"hole_card": "none", "resplit_aces": True}

# A shoe, the settings, and what must be among the rounds played. A "!" marks what must not.
GAMES = {
    "the defaults": (
        {"A": 4, "3": 1, "8": 5, "T": 11},
        {},
        ["four hands", "double after a split", "aces split", "surrender", "blackjack",
         "!aces split after a split", "!aces hit", "!dealer hits soft 17"],
    ),
    "six to five": (
        {"A": 3, "8": 8, "9": 5, "T": 4},
        {"blackjack_pays": "6:5", "surrender": "none", "double_after_split": False},
        ["even_money", "blackjack", "four hands", "!surrender", "!double after a split"],
    ),
    "soft 17 and resplit aces": (
        {"A": 5, "6": 4, "T": 11},
        {"dealer_hits_soft_17": True, "resplit_aces": True, "max_split_hands": 3},
        ["dealer hits soft 17", "aces split after a split", "!aces hit", "!four hands"],
    ),
    "hit split aces": (
        {"A": 4, "5": 4, "T": 11},
        {"hit_split_aces": True, "double_on": "10-11", "even_money": False},
        ["aces hit", "double", "!aces double", "!aces split after a split", "!even_money"],
    ),
    "hit and resplit aces": (
        {"A": 5, "5": 2, "T": 12},
        {"hit_split_aces": True, "resplit_aces": True},
        ["aces hit", "aces double", "aces split after a split", "four hands"],
    ),
    "early surrender": (
        {"A": 4, "7": 3, "8": 4, "T": 10},
        {"surrender": "early", "surrender_against_ace": False, "max_split_hands": 2},
        ["accepts early_surrender"],
    ),
    "split by rank": (
        {"6": 5, "T": 5, "Q": 5, "K": 5},
        {"split_by": "rank"},
        ["tens split", "tens that are no pair", "four hands"],
    ),
    "6-7-8 and 7-7-7": (
        {"6": 3, "7": 7, "8": 9},
        THREE_CARD,
        ["six_seven_eight after a split", "six_seven_eight after a double", "four hands",
         "triple_seven after a split", "triple_seven after a double"],
    ),
    "6-7-8 and 7-7-7 on the original hand": (
        {"6": 3, "7": 7, "8": 9},
        {**THREE_CARD, "premiums_on": "original"},
        ["six_seven_eight", "triple_seven", "no premium after a split", "no premium after a double",
         "!six_seven_eight after a split", "!triple_seven after a double"],
    ),
    "five under": (
        {"A": 7, "8": 3, "T": 9},
        {"five_under": "3:1", "hit_split_aces": True, "max_split_hands": 2},
        ["five_under", "five_under after a split", "hit on soft 21"],
    ),
    "five under on the original hand": (
        {"A": 7, "8": 3, "T": 9},
        {"five_under": "3:1", "hit_split_aces": True, "max_split_hands": 2,
         "premiums_on": "original"},
        ["five_under", "hit on soft 21", "!five_under after a split"],
    ),
    "no hole card": (
        {"A": 4, "3": 1, "8": 5, "T": 11},
        NO_HOLE_CARD,
        ["blackjack takes whole after a split", "blackjack takes a surrender", "surrender",
         "!blackjack takes part"],
    ),
    "no hole card, with few aces": (
        {"A": 1, "5": 3, "6": 3, "T": 11},
        {"hole_card": "none", "double_on": "9-11"},
        ["blackjack takes whole after a double", "!blackjack takes part"],
    ),
    "no hole card, original bets only": (
        {"A": 4, "9": 3, "T": 11},
        {**NO_HOLE_CARD, "blackjack_takes": "original", "hit_split_aces": True},
        ["blackjack takes part after a double", "blackjack takes part after a split",
         "blackjack returns after a double", "four hands"],
    ),
    "no hole card, premiums and early surrender": (
        {"A": 6, "7": 5, "T": 7},
        {**NO_HOLE_CARD, "blackjack_takes": "original", "surrender": "early", "five_under": "3:1",
         "triple_seven": "3:1", "hit_split_aces": True, "max_split_hands": 2},
        ["triple_seven after a split", "five_under", "surrender", "!blackjack takes a surrender"],
    ),
    "22 pushes, and a peek under the ace alone": (
        {"A": 2, "6": 5, "T": 11},
        {"dealer_22": "push", "peek_under": "ace", "blackjack_pays": "1:1", "max_split_hands": 2,
         "even_money_against_ten": True},
        ["22 pushes", "blackjack takes whole", "accepts even_money against T"],
    ),
    "later doubles and six under": (
        {"A": 5, "3": 3, "T": 8},
        {"double_cards": "any", "six_under": "2:1", "must_hit_11": True, "max_split_hands": 1,
         "blackjack_always_wins": True},
        ["double on 5 cards", "six_under after a double", "!even_money"],
    ),
    "busted plus one": (
        {"A": 4, "8": 4, "T": 10},
        {**NO_HOLE_CARD, "blackjack_takes": "busted_plus_one", "twenty_one": "2:1"},
        ["twenty_one after a split", "blackjack takes a later hand", "four hands",
         "!a bust that waited"],
    ),
    "one bet": (
        {"A": 3, "7": 5, "T": 10},
        {**NO_HOLE_CARD, "blackjack_takes": "one_bet", "twenty_one": "9:1", "max_split_hands": 3},
        ["a bust that waited after a split", "a bust that waited after a double",
         "blackjack takes a later hand"],
    ),
}  # fmt: skip


def disagreement(game):
    shoe, settings, _expected = GAMES[game]
    rules = Rules.from_mapping(settings)
    solved = Solution.of(rules, stock_of(shoe))
    deals = EveryDeal(rules, shoe, Strategy.of(solved).best)
    return abs(deals.house_edge() - solved.house_edge()), deals.seen


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_every_deal_of_a_small_shoe_gives_the_edge(game):
    error, seen = disagreement(game)
    assert error < TOLERANCE
    _shoe, _settings, expected = GAMES[game]
    assert {name for name in expected if not name.startswith("!")} - seen == set()
    assert {name[1:] for name in expected if name.startswith("!")} & seen == set()


@pytest.mark.parametrize(
    ("game", "misread"),
    [
        ("early surrender", {"surrender": "late"}),
        ("soft 17 and resplit aces", {"dealer_hits_soft_17": False}),
        ("split by rank", {"max_split_hands": 3}),
        ("five under", {"premiums_on": "original"}),
        ("no hole card, with few aces", {"blackjack_takes": "original"}),
        ("one bet", {"blackjack_takes": "busted_plus_one"}),
    ],
)
@pytest.mark.long
def test_an_analysis_that_misreads_one_rule_is_caught(game, misread, monkeypatch):
    solve = Solution.of
    monkeypatch.setattr(
        Solution, "of", lambda rules, stock: solve(replace(rules, **misread), stock)
    )
    error, _seen = disagreement(game)
    assert error > 1000 * TOLERANCE


@pytest.mark.parametrize(
    ("takes", "cards"),
    [
        ("original", "6S TS 5S"),
        ("original", "7S AS 6S"),
        ("original", "7S TS 7S"),
        ("all", "6S TS 5S"),
        ("busted_plus_one", "7S AS 6S"),
        ("one_bet", "7S AS 6S"),
    ],
)
@pytest.mark.long
def test_a_double_for_less_is_valued_exactly(takes, cards):
    settings = {"decks": 1, "blackjack_takes": takes, "double_for_less": True, "insurance": False}
    rules = Rules.from_mapping(NO_HOLE_CARD | THREE_CARD | settings)
    strategy, valued = Strategy.of(Solution.of(rules, Stock.of_decks(1))), []

    def double_for_half(up_card, spot, _choice):
        valued.append(strategy.double_for(up_card, spot, 0, 0.5))
        return Act(1, Action.DOUBLE, spot.bet // 2)

    deals = EveryDeal(rules, dict.fromkeys("A23456789", 4) | {"T": 16}, double_for_half)

    assert abs(deals.value_after(parse_cards(cards)) - valued[0]) < TOLERANCE
