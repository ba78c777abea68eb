"""Chips as they are counted: in upright stacks, in a tray, and on a fill slip."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.cage import break_down
from tables.blackjack.chips import FULL_STACK, ChipSet, Pile, cut_of
from tables.blackjack.house import House
from tables.blackjack.money import Amount
from tables.wording.names import list_text

from .currency import money
from .exhibits import Exhibit, labelled, piles_text

FULL_ROW = 3 * FULL_STACK
# In the drawing's units, which are pixels on a phone.
_CHIP = 5
_SPACER = 7
_GAP = 4
_ROW_END = 3
_SHORTEST_ROW = 110
_DARK = 0x50
_PALE = 0x88


@dataclass(frozen=True)
class Upright(Exhibit):
    """Stacks as they stand, each given bottom first and true to the chip."""

    template = "upright"
    stacks: Sequence[Sequence[Pile]]
    caption: str = ""
    is_close_up: bool = False

    def text(self, house: House) -> str:
        return "\n".join(labelled(_("One stack"), piles_text(house, one)) for one in self.stacks)


class DrawnChip(NamedTuple):
    x: int
    y: int
    spot_x: int


class TrayRow(NamedTuple):
    value: Amount
    colour: str
    is_dark: bool
    is_pale: bool
    chips: list[DrawnChip]
    spacers: list[int]


def _starts(pile: Pile) -> list[int]:
    """Where each chip begins. The loose ones are set apart in cut piles."""
    stacked = break_down(pile).stacked.chips
    return [
        _ROW_END
        + place * _CHIP
        + place // FULL_STACK * _SPACER
        + max(0, place - stacked) // cut_of(pile.value) * _GAP
        for place in range(pile.chips)
    ]


@dataclass(frozen=True)
class Tray(Exhibit):
    """A pile to a row, left to right, with a spacer after every full stack."""

    template = "tray"
    piles: Sequence[Pile]
    chips: ChipSet

    def text(self, house: House) -> str:
        return "\n".join(
            labelled(_("Row of %(value)s") % {"value": money(house, pile.value)}, _row_text(pile))
            for pile in self.piles
        )

    @property
    def height(self) -> int:
        ends = (_starts(pile)[-1] + _CHIP + _SPACER + _ROW_END for pile in self.piles)
        return max(_SHORTEST_ROW, *ends)

    @property
    def rows(self) -> list[TrayRow]:
        height = self.height
        return [self._row(pile, height) for pile in self.piles]

    def _row(self, pile: Pile, height: int) -> TrayRow:
        colour = dict(self.chips.chips)[pile.value]
        tops = [height - start - _CHIP for start in _starts(pile)]
        # Spots that never line up set each chip off from the next.
        chips = [DrawnChip(2 + place % 2, y, 5 + place * 2 % 5 * 5) for place, y in enumerate(tops)]
        spacers = [top - _SPACER for top in tops[FULL_STACK - 1 :: FULL_STACK]]
        rgb = bytes.fromhex(colour[1:])
        return TrayRow(pile.value, colour, max(rgb) < _DARK, min(rgb) > _PALE, chips, spacers)


def _row_text(pile: Pile) -> str:
    stacks, loose = divmod(pile.chips, FULL_STACK)
    parts = (
        (ngettext("%(count)s full stack", "%(count)s full stacks", stacks), stacks),
        (ngettext("%(count)s loose chip", "%(count)s loose chips", loose), loose),
    )
    return list_text(words % {"count": count} for words, count in parts if count)


@dataclass(frozen=True)
class Slip(Exhibit):
    """What the cage wrote, true or not."""

    template = "slip"
    lines: Sequence[Pile]
    total: Amount
    gives_counts: bool = False

    def text(self, house: House) -> str:
        lines = [
            labelled(
                money(house, line.value) + (f" × {line.chips}" if self.gives_counts else ""),
                money(house, line.amount),
            )
            for line in self.lines
        ]
        return "\n".join([_("Fill slip"), *lines, labelled(_("Total"), money(house, self.total))])
