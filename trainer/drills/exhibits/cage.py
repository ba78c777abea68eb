"""Chips as they are counted: in upright stacks, in a tray, and on a fill slip."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.house.cage import break_down
from tables.blackjack.house.chips import FULL_STACK, ChipSet, Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.wording.sentences import labelled, list_text
from trainer.dealing.currency import money

from .basic import Chips, Picture, piles_text

FULL_ROW = 3 * FULL_STACK
# In pixels on a phone. Only loose chips are counted one by one, so they get more room.
_STACKED_CHIP = 4
_LOOSE_CHIP = 6
_SPACER = 6
_GAP = 4
_ROW_END = 2
_SHORTEST_ROW = 110
_DARK = 0x50
_PALE = 0x88


class CutPiles(Chips):
    """Drawn large, for a question that is about nothing but counting them."""

    template = "cut_piles"


@dataclass(frozen=True)
class Upright(Picture):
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
    thickness: int
    spot_x: int


class TrayRow(NamedTuple):
    value: Amount
    colour: str
    is_dark: bool
    is_pale: bool
    chips: list[DrawnChip]
    spacers: list[int]
    length: int


def _lay_out(pile: Pile) -> tuple[list[DrawnChip], list[int], int]:
    """The chips, the spacers and the length used. The row runs up from 0, so each y is negative."""
    stacked = break_down(pile).stacked.chips
    chips, spacers, y = [], [], -_ROW_END
    for place in range(pile.chips):
        if place > stacked and (place - stacked) % cut_of(pile.value) == 0:
            y -= _GAP
        thickness = _STACKED_CHIP if place < stacked else _LOOSE_CHIP
        y -= thickness
        # Spots that never line up set each chip off from the next.
        chips.append(DrawnChip(2 + place % 2, y, thickness, 5 + place * 2 % 5 * 5))
        if (place + 1) % FULL_STACK == 0:
            y -= _SPACER
            spacers.append(y)
    return chips, spacers, _ROW_END - y


@dataclass(frozen=True)
class Tray(Picture):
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
        return max(_SHORTEST_ROW, *(row.length for row in self.rows))

    @property
    def rows(self) -> list[TrayRow]:
        return [self._row(pile) for pile in self.piles]

    def _row(self, pile: Pile) -> TrayRow:
        colour = dict(self.chips.chips)[pile.value]
        rgb = bytes.fromhex(colour[1:])
        return TrayRow(pile.value, colour, max(rgb) < _DARK, min(rgb) > _PALE, *_lay_out(pile))


def _row_text(pile: Pile) -> str:
    stacks, loose = divmod(pile.chips, FULL_STACK)
    parts = (
        (ngettext("%(count)s full stack", "%(count)s full stacks", stacks), stacks),
        (ngettext("%(count)s loose chip", "%(count)s loose chips", loose), loose),
    )
    return list_text(words % {"count": count} for words, count in parts if count)


@dataclass(frozen=True)
class Slip(Picture):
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
