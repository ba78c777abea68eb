"""Five widely dealt side bets under generic names, for a house to start its own from."""

from .bets import SideBet
from .written import SIDE_BET_TABLES

_BUST = [22, 26]
_WRITTEN = {
    "twenty": {
        "title": "Any twenty",
        "cards": "two",
        "lines": [
            {"pays": "1000:1", "ranks": "QQ", "suit": "H", "dealer_blackjack": True},
            {"pays": "125:1", "ranks": "QQ", "suit": "H"},
            {"pays": "19:1", "total": 20, "of_a_kind": 2, "same_suit": True},
            {"pays": "9:1", "total": 20, "same_suit": True},
            {"pays": "4:1", "total": 20},
        ],
    },
    "suited_two": {
        "title": "Two of a suit",
        "cards": "two",
        "lines": [
            {"pays": "25:1", "ranks": "KQ", "same_suit": True},
            {"pays": "5:2", "same_suit": True},
        ],
    },
    "match_up_card": {
        "title": "Up-card match",
        "cards": "two_and_up",
        "lines": [
            {"pays": "38:1", "suited_matches": 2},
            {"pays": "23:1", "matches": 2, "suited_matches": 1},
            {"pays": "19:1", "suited_matches": 1},
            {"pays": "8:1", "matches": 2},
            {"pays": "4:1", "matches": 1},
        ],
    },
    "three_card_total": {
        "title": "Three-card total",
        "cards": "two_and_up",
        "lines": [
            {"pays": "200:1", "ranks": "777", "same_suit": True},
            {"pays": "100:1", "ranks": "678", "same_suit": True},
            {"pays": "50:1", "ranks": "777"},
            {"pays": "30:1", "ranks": "678"},
            {"pays": "15:1", "total": 21, "same_suit": True},
            {"pays": "3:1", "total": 21},
            {"pays": "2:1", "total": 20},
            {"pays": "2:1", "total": 19},
        ],
    },
    "dealer_bust": {
        "title": "Dealer bust",
        "cards": "dealer",
        "lines": [
            {"pays": "250:1", "total": _BUST, "count": [8, 13]},
            {"pays": "50:1", "total": _BUST, "count": 7},
            {"pays": "12:1", "total": _BUST, "count": 6},
            {"pays": "4:1", "total": _BUST, "count": 5},
            {"pays": "2:1", "total": _BUST, "count": [3, 4]},
        ],
    },
}
PUBLISHED: dict[str, SideBet] = {
    name: SIDE_BET_TABLES.read({name: bet})[name] for name, bet in _WRITTEN.items()
}
