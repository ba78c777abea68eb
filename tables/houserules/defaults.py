"""The rules that a new casino starts with."""

from dataclasses import replace

from tables.blackjack.house.house_rules import House

from .presets import preset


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
