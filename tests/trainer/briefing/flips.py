"""Pairs of houses that differ in one setting. Each is tried both ways."""

from typing import NamedTuple

from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.house_rules import CALLS, House
from tables.blackjack.house.irregularities import IN_SETS, OUTSIDE_LIMITS, remedy_in
from tables.blackjack.house.routines import STOCK_CHECKLISTS, Routine
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.side_bets.published import PUBLISHED
from tests.fixtures import house_with
from tests.trainer.houses import built, chip_set

NO_HOLE_CARD = {"hole_card": "none"}
PAIRS = {"pairs": {"any": "6:1", "same_color": "12:1", "suited": "25:1"}}
# Every call is made here.
TALKATIVE = {"dealer_22": "push", "surrender": "early", "double_for_less": True}
CLOSING = [{"step": step.stock} for step in STOCK_CHECKLISTS[Routine.CLOSING]]


class Flip(NamedTuple):
    """`shows` is whether it has an example hand."""

    name: str
    before: House
    after: House
    shows: bool
    is_asked: bool


def _both_ways(key, value, around=None, *, shows=True, is_asked=True, **too):
    around, name = around or {}, f"{key}={value}"[:60] + " ".join(["", *map(str, around or {})])
    first, _, inner = key.partition(".")
    change = {first: {inner: value} if inner else value}
    houses = house_with(**around), house_with(**around | change | too)
    return [
        Flip(name, *houses, shows, is_asked),
        Flip(f"undo {name}", *houses[::-1], shows, is_asked),
    ]


def _told(key, value, around=None, **too):
    return _both_ways(key, value, around, shows=False, **too)


def _nothing(key, value, around=None):
    return _both_ways(key, value, around, shows=False, is_asked=False)


def _at_higher_odds(bets):
    return {
        name: bet | {"lines": [*bet["lines"][:-1], bet["lines"][-1] | {"pays": "7:2"}]}
        for name, bet in bets.items()
    }


def _closing(steps):
    return _told("procedure.checklists", {"closing": steps})


_GROUPS = [
    _both_ways("blackjack_pays", "6:5"),
    _both_ways("blackjack_pays", "1:1", {"currency": "¥", "bet_step": "5"}),
    _both_ways("blackjack_always_wins", True),
    _both_ways("insurance", False),
    _both_ways("insurance_limit", "full"),
    _both_ways("even_money", False),
    _both_ways("even_money_against_ten", True),
    _both_ways("bettors_per_spot", 2),
    _both_ways("bettors_per_spot", 3, {"bettors_per_spot": 2}),
    _both_ways("dealer_hits_soft_17", True),
    _both_ways("dealer_22", "push"),
    _both_ways("hole_card", "none"),
    _both_ways("hole_card", "none", {"blackjack_takes": "original"}),
    _told("hole_card", "none", {"peek_under": "never"}),
    _both_ways("peek_under", "ace"),
    _both_ways("peek_under", "never"),
    _both_ways("blackjack_takes", "original", NO_HOLE_CARD),
    _both_ways(
        "blackjack_takes", "busted_plus_one", NO_HOLE_CARD | {"blackjack_takes": "original"}
    ),
    _both_ways("blackjack_takes", "one_bet", NO_HOLE_CARD | {"blackjack_takes": "busted_plus_one"}),
    _both_ways("must_hit_11", True),
    *(_both_ways("double_on", value) for value in ("hard", "9-11", [8, 12])),
    _both_ways("double_on", "10-11", {"double_on": "9-11"}),
    _both_ways("double_cards", 3),
    _both_ways("double_cards", "any", {"double_cards": 3}),
    _both_ways("double_for_less", True),
    _both_ways("double_after_split", False),
    *(_both_ways("max_split_hands", hands) for hands in (1, 2, 3)),
    _both_ways("split_by", "rank"),
    _both_ways("resplit_aces", True),
    _both_ways("hit_split_aces", True),
    _both_ways("surrender", "none"),
    _both_ways("surrender", "early"),
    _both_ways("surrender", "early", NO_HOLE_CARD),
    _both_ways("surrender", "early", {"surrender": "none"}),
    _both_ways("surrender_against_ace", False),
    *(_both_ways(name, str(premium.usual_odds)) for name, premium in PREMIUMS.items()),
    _both_ways("triple_seven", "5:1", {"triple_seven": "3:1"}),
    _both_ways("premiums_on", "original", {"six_seven_eight": "2:1"}),
    _both_ways("premiums_on", "original", {"five_under": "3:2"}),
    _both_ways("rounding", "up"),
    _both_ways(
        "smallest_chip",
        "0.25",
        {"bet_step": "0.5", "chips": chip_set(0.5, 1, 5, 25)},
        chips=chip_set(0.25, 0.5, 1, 5, 25),
    ),
    _both_ways("chips", chip_set(0.5, 1, 5, 10, 25, 100)),
    _both_ways("side_bets", PAIRS),
    _both_ways("side_bets", {"three_card": {"flush": "9:1", "straight": "9:1"}}),
    _both_ways("side_bets", {"pairs": {"any": "5:1", "suited": "30:1"}}, {"side_bets": PAIRS}),
    _both_ways("side_bets", {"pairs": {"suited": "25:1"}}, {"side_bets": PAIRS}),
    *(_both_ways("side_bets", built(name)) for name in PUBLISHED),
    *(
        _both_ways("side_bets", _at_higher_odds(built(name)), {"side_bets": built(name)})
        for name in PUBLISHED
    ),
    _told("side_bet_limits", {"pairs": {"min": "1", "max": "25"}}, {"side_bets": PAIRS}),
    _told("min_bet", "25"),
    _told("max_bet", "1000"),
    _told("bet_step", "5"),
    _told("spots", 5),
    _told("decks", 8),
    _told("shuffler", "continuous"),
    _told("burn", 0),
    _told("burn", 3),
    _told("penetration", 60),
    _told("currency", "¥"),
    _both_ways("procedure.pay_order", "losers_first"),
    _both_ways("procedure.pay_method", "fewest"),
    _told("procedure.pay_method", "colour"),
    _told("procedure.surrender_signal", "spoken"),
    _told("procedure.burn_at_relief", True),
    _told("procedure.mended_by", "dealer"),
    _told("procedure.remedy_set", "japan"),
    *(_told(f"procedure.{fault}", "void_hand") for fault in OUTSIDE_LIMITS),
    _told("procedure.under_minimum", "settle_in_full"),
    *(
        _told("procedure.remedies", {str(fault): str(other)})
        for fault, remedies in IN_SETS.items()
        for other in [each for each in remedies if each is not remedy_in("south_dakota", fault)][:1]
    ),
    *(_told("calls", {call: "Thank you"}, TALKATIVE) for call in CALLS),
    *(
        _told("procedure.floor_calls", {str(call): kind}, TALKATIVE)
        for call in FloorCall
        for kind in {"alert", "approval"} - {house_with().procedure.kind_of(call)}
    ),
    _closing(CLOSING[:-1]),
    _closing([CLOSING[1], CLOSING[0], *CLOSING[2:]]),
    _closing([*CLOSING[:2], {"en": "Cover the table", "ja": "カバーを掛ける"}, *CLOSING[2:]]),
    _closing([CLOSING[0] | {"en": "Say “Table closed”"}, *CLOSING[1:]]),
    _nothing("bet_seconds", 9),
    _nothing("turn_seconds", 9),
    _nothing("blackjack_pays", "6:4"),
    _nothing("double_on", [9, 10, 11], {"double_on": "9-11"}),
    _nothing("blackjack_takes", "original"),
    _nothing("peek_under", "ace", NO_HOLE_CARD),
    _nothing("resplit_aces", True, {"max_split_hands": 2}),
    _nothing("six_under", "2:1", {"five_under": "1:1"}),
    _nothing("penetration", 60, {"shuffler": "continuous"}),
    _nothing("calls", {"no_more_bets": "No more bets!"}),
    _nothing("calls", {"dealer_pushes": "Push"}),
]
FLIPS = [flip for group in _GROUPS for flip in group]
