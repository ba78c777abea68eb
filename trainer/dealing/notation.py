"""Chips as questions store them. An amount is stored as a decimal string."""

from collections.abc import Iterable
from typing import Any

from tables.blackjack.house.chips import Pile
from tables.blackjack.money import format_amount, parse_amount

Json = Any
Stack = tuple[Pile, ...]


def write_piles(piles: Iterable[Pile]) -> list[Json]:
    return [{"chip": format_amount(pile.value), "count": pile.chips} for pile in piles]


def read_piles(written: Iterable[Json]) -> Stack:
    return tuple(Pile(parse_amount(pile["chip"]), pile["count"]) for pile in written)
