"""The rules that a new casino starts with, and the odds that the editor offers."""

from tables.blackjack.house import House

from .presets import preset

PREMIUM_ODDS = {"five_under": "1:1", "six_seven_eight": "2:1", "triple_seven": "3:1"}
SIDE_BET_ODDS = {
    "pairs": {"any": "6:1", "same_color": "12:1", "suited": "25:1"},
    "three_card": {
        "flush": "5:1",
        "straight": "10:1",
        "trips": "30:1",
        "straight_flush": "40:1",
        "suited_trips": "100:1",
    },
}


def classic() -> House:
    return preset("classic").house


def premium() -> House:
    return preset("premium-hands").house
