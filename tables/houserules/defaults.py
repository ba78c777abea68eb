"""The rules that a new casino starts with."""

from dataclasses import replace

from tables.blackjack.house.house_rules import House

from .presets import as_shipped, preset

_FIRST_PRESETS = ("classic", "premium-hands", "side-bets")


def first_houses() -> dict[str, House]:
    """By their English names, which are shown in any language."""
    return dict(map(as_shipped, _FIRST_PRESETS))


def starting_house() -> House:
    """What a blank new rule set opens with."""
    return preset("classic").house


def classic() -> House:
    """What an empty rules file gives: with no bet step, so that rounding can be practised."""
    house = starting_house()
    return replace(house, bet_step=house.rules.smallest_chip)
