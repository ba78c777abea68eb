"""A rebuilt shoe as rows of cards, with the cut card and the shuffle of the discards put in."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.formats.shoe_check import Place, RebuiltShoe

from .verdict import note_on

Item = Place | Literal["cut", "discards"]


class Row(NamedTuple):
    title: str
    note: str
    items: list[Item]


def rows_of(shoe: RebuiltShoe) -> Iterator[Row]:
    for round, places in shoe.rounds:
        title = _("Round %(number)s") % {"number": round.number}
        yield Row(title, note_on(round), list(_marked(places, shoe)))
    if shoe.undealt:
        yield Row(_("Never dealt"), "", list(_marked(shoe.undealt, shoe)))


def _marked(places: Sequence[Place], shoe: RebuiltShoe) -> Iterator[Item]:
    for place in places:
        if place.number - 1 == shoe.cut:
            yield "cut"
        if place.number == shoe.size + 1:
            yield "discards"
        yield place
