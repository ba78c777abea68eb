"""What a question, a lesson or a working shows. A picture has a template and a form in words."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.cards import Card
from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.wording.names import card_text
from tables.wording.sentences import labelled, list_text
from trainer.dealing.currency import money, pile_text


class Picture(Protocol):
    """`template` is in templates/trainer/exhibits/, and gets `exhibit` and `house`."""

    template: ClassVar[str]

    @abstractmethod
    def text(self, house: House) -> str:
        """It tells all that the picture shows, and no more."""


# A string is a paragraph.
Exhibit = Picture | str


def in_words(exhibit: Exhibit, house: House) -> str:
    """For a terminal, or for a screen reader in place of a drawing."""
    return exhibit if isinstance(exhibit, str) else exhibit.text(house)


def piles_text(house: House, piles: Sequence[Pile]) -> str:
    """Lists the chips and leaves the adding to the reader, as the picture does."""
    return list_text(
        ngettext("%(count)s chip of %(value)s", "%(count)s chips of %(value)s", pile.chips)
        % {"count": pile.chips, "value": money(house, pile.value)}
        for pile in piles
    )


@dataclass(frozen=True)
class Printed(Picture):
    """A rule as the felt prints it, with any small print."""

    template = "printed"
    line: str
    small: str = ""

    def text(self, house: House) -> str:
        return f"{self.line} ({self.small})" if self.small else self.line


@dataclass(frozen=True)
class Listed(Picture):
    template = "listed"
    items: Sequence[Exhibit]
    is_numbered: bool = False

    def text(self, house: House) -> str:
        items = (in_words(item, house) for item in self.items)
        return "\n".join(
            f"{number}. {item}" if self.is_numbered else f"- {item}"
            for number, item in enumerate(items, 1)
        )


@dataclass(frozen=True)
class Cards(Picture):
    """A card of None lies face down. A double's last card lies sideways."""

    template = "cards"
    cards: Sequence[Card | None]
    label: str = ""
    caption: str = ""
    is_doubled: bool = False

    def text(self, house: House) -> str:
        words = [card_text(card) if card else _("face down") for card in self.cards]
        notes = [note for note in (_("doubled") if self.is_doubled else "", self.caption) if note]
        return labelled(self.label, " ".join([*words, *(f"({note})" for note in notes)]))


@dataclass(frozen=True)
class Chips(Picture):
    """Cut into piles to be counted, or else stacked in the order given, bottom first.

    A stack is drawn true only up to 40 chips.
    """

    template = "chips"
    piles: Sequence[Pile]
    label: str = ""
    caption: str = ""
    is_spread: bool = True

    def text(self, house: House) -> str:
        caption = f" ({self.caption})" if self.caption else ""
        return labelled(self.label, piles_text(house, self.piles) + caption)

    @property
    def bare(self) -> "Chips":
        return Chips(self.piles, is_spread=self.is_spread)


@dataclass(frozen=True)
class Bettors(Picture):
    """The stakes on one spot, a line each, so that three can be read on a phone."""

    template = "bettors"
    stakes: Sequence[Chips]
    note: str = ""

    def text(self, house: House) -> str:
        return "\n".join(filter(None, (self.note, *(stake.text(house) for stake in self.stakes))))


@dataclass(frozen=True)
class Row(Picture):
    """Things that lie side by side on the felt."""

    template = "row"
    things: Sequence[Exhibit]

    def text(self, house: House) -> str:
        return "\n".join(in_words(thing, house) for thing in self.things)


Cell = str | Pile | Picture


@dataclass(frozen=True)
class Grid(Picture):
    """A table whose first column names its rows. With `is_figures` the others align right."""

    template = "grid"
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    total: Sequence[str] = ()
    is_figures: bool = True

    def text(self, house: House) -> str:
        rows = [self.headings, *self.rows, *([self.total] if self.total else [])]
        return "\n".join(" | ".join(_cell_text(house, cell) for cell in row) for row in rows)


def _cell_text(house: House, cell: Cell) -> str:
    if isinstance(cell, Pile):
        return pile_text(house, cell)
    return in_words(cell, house)


def count_grid(house: House, piles: Sequence[Pile], heading: str) -> Grid:
    """What each pile is worth, and their sum if there are several."""
    rows = [(pile, money(house, pile.amount)) for pile in piles]
    total = (_("Total"), money(house, stake_of(piles))) if len(piles) > 1 else ()
    return Grid((_("Chips"), heading), rows, total)
