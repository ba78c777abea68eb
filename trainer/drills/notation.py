"""Chips and exact amounts as questions store them."""

from collections.abc import Iterable
from fractions import Fraction

from tables.blackjack.chips import Pile
from tables.blackjack.money import HUNDREDTHS, format_amount, parse_amount
from tables.blackjack.working import Exact

from .skill import Json


def write_piles(piles: Iterable[Pile]) -> list[Json]:
    return [{"chip": format_amount(pile.value), "count": pile.chips} for pile in piles]


def read_piles(written: Iterable[Json]) -> tuple[Pile, ...]:
    return tuple(Pile(parse_amount(pile["chip"]), pile["count"]) for pile in written)


def write_exact(exact: Exact) -> str:
    """As "7.5" where two places hold it, and otherwise as "20/3"."""
    return format_amount(int(exact)) if exact.denominator == 1 else str(exact / HUNDREDTHS)


def read_exact(written: str) -> Exact:
    return Fraction(written) * HUNDREDTHS
