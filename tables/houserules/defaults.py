"""The rules that a new casino starts with, and the odds that the editor offers."""

from dataclasses import replace

from tables.blackjack.house.house_rules import House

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


def _with_any_bet(slug: str) -> House:
    """Without the preset's bet step, so that every chip can be bet, and rounding practised."""
    house = preset(slug).house
    return replace(house, bet_step=house.rules.smallest_chip)


def starting_house() -> House:
    """What a blank new rule set opens with."""
    return preset("classic").house


def classic() -> House:
    return _with_any_bet("classic")


def premium() -> House:
    return _with_any_bet("premium-hands")
