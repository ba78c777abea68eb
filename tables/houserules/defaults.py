"""The rules that a new casino starts with."""

from tables.blackjack.house import House

_LIMITS = {"min_bet": "5", "max_bet": "500"}
PREMIUM_ODDS = {"five_under": "1:1", "six_seven_eight": "2:1", "triple_seven": "3:1"}


def classic() -> House:
    return House.from_mapping(_LIMITS)


def premium() -> House:
    return House.from_mapping(_LIMITS | PREMIUM_ODDS)
