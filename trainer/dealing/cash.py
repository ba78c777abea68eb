"""The banknotes that players bring to a house's table, and how they lie on the felt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple

from django.utils.translation import ngettext

from tables.blackjack.house.cage import Notes, cash_total
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import HUNDREDTHS, Amount, format_amount, parse_amount
from tables.lib.amounts import display_amount
from tables.wording.sentences import labelled, list_text

from .currency import money
from .notation import Json

Wad = tuple[Notes, ...]

NOTES_IN_A_ROW = 5
_USUAL_NOTES = (5, 10, 20, 50, 100)
_NOTES_BY_SIGNS = {
    ("¥", "￥", "円", "JPY"): (1_000, 5_000, 10_000),
    ("₩", "￦", "KRW"): (1_000, 5_000, 10_000, 50_000),
    ("£", "￡", "GBP"): (5, 10, 20, 50),
    ("€", "EUR"): (5, 10, 20, 50, 100, 200),
    ("$", "US$", "USD"): _USUAL_NOTES,
    ("HK$", "HKD", "MOP"): (20, 50, 100, 500, 1_000),
}
_PAPERS = ("#dbe6cf", "#ecd9c3", "#d3e0ee", "#e6d6e8", "#efe6bd", "#cfe7e2")
# In the drawing's units: a note, and the strip of it that the next one leaves in sight.
_NOTE_WIDTH = 100
_IN_SIGHT = 52
_SIGNS_AT_FULL_SIZE = 4
_FULL_SIZE = 18


def notes_of(house: House) -> list[Amount]:
    """Lowest first. Where the currency's own are unknown or too small, a series to scale."""
    known = (notes for signs, notes in _NOTES_BY_SIGNS.items() if house.currency in signs)
    notes = [note * HUNDREDTHS for note in next(known, _USUAL_NOTES)]
    is_known = any(house.currency in signs for signs in _NOTES_BY_SIGNS)
    while notes[-1] * (NOTES_IN_A_ROW if is_known else 1) < house.limits.least:
        notes = [note * 10 for note in notes]
    lowest = house.chips.values[0]
    return [note for note in notes if note % lowest == 0] or [lowest * n for n in _USUAL_NOTES]


def choose_cash(house: House, random: Random, values: int, most_of_each: int = 4) -> Wad | None:
    """One try at a buy-in in so many values of note, highest first, that covers a bet."""
    notes = notes_of(house)
    if values > len(notes):
        return None
    chosen = sorted(random.sample(notes, values), reverse=True)
    cash = tuple(Notes(value, random.randint(1, most_of_each)) for value in chosen)
    return cash if cash_total(cash) >= house.limits.least else None


def write_cash(cash: Iterable[Notes]) -> list[Json]:
    return [{"note": format_amount(notes.value), "count": notes.notes} for notes in cash]


def read_cash(written: Iterable[Json]) -> Wad:
    return tuple(Notes(parse_amount(notes["note"]), notes["count"]) for notes in written)


class DrawnRow(NamedTuple):
    numeral: str
    numeral_size: int
    paper: str
    lefts: range
    width: int


@dataclass(frozen=True)
class Cash:
    """Spread in rows of five, a value to a row. `series` gives each value its own paper."""

    template: ClassVar[str] = "cash"
    cash: Sequence[Notes]
    series: Sequence[Amount]
    label: str = ""

    def text(self, house: House) -> str:
        listed = list_text(
            ngettext("%(count)s note of %(value)s", "%(count)s notes of %(value)s", notes.notes)
            % {"count": notes.notes, "value": money(house, notes.value)}
            for notes in self.cash
        )
        return labelled(self.label, listed)

    @property
    def rows(self) -> list[DrawnRow]:
        return [
            self._row(value, min(NOTES_IN_A_ROW, notes - laid))
            for value, notes in self.cash
            for laid in range(0, notes, NOTES_IN_A_ROW)
        ]

    def _row(self, value: Amount, notes: int) -> DrawnRow:
        numeral = display_amount(value)
        size = min(_FULL_SIZE, _FULL_SIZE * _SIGNS_AT_FULL_SIZE // len(numeral) + 1)
        paper = _PAPERS[sum(lower < value for lower in self.series) % len(_PAPERS)]
        lefts = range(0, notes * _IN_SIGHT, _IN_SIGHT)
        return DrawnRow(numeral, size, paper, lefts, lefts[-1] + _NOTE_WIDTH)


def spread_cash(house: House, cash: Sequence[Notes], label: str = "") -> Cash:
    return Cash(cash, notes_of(house), label)
