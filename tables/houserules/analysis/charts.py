"""A strategy chart, laid out for a page and marked where it differs from another."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.odds.analysis import Analysis
from tables.odds.chart import CHARTED_SIZES
from tables.wording.offers import OfferAdvice, longer_doubles, offer_advice

UP_CARDS = (*map(str, range(2, 11)), "A")


class Cell(NamedTuple):
    play: str
    other: str

    @property
    def differs(self) -> bool:
        return self.play != self.other


class ChartBlock(NamedTuple):
    title: str
    rows: dict[str, list[Cell]]


class MarkedChart(NamedTuple):
    blocks: list[ChartBlock]
    has_rows_by_cards: bool
    longer_doubles: str
    advice: list[OfferAdvice]
    up_cards: tuple[str, ...] = UP_CARDS

    @property
    def cells(self) -> list[Cell]:
        return [cell for block in self.blocks for row in block.rows.values() for cell in row]

    @property
    def differences(self) -> int:
        offers = sum(bool(each.instead_of) for each in self.advice)
        return offers + sum(cell.differs for cell in self.cells)

    @property
    def legend(self) -> dict[str, str]:
        used = {play for cell in self.cells for play in cell}
        meanings = {
            "H": _("Hit"),
            "S": _("Stand"),
            "P": _("Split"),
            "Dh": _("Double if allowed, or else hit"),
            "Ds": _("Double if allowed, or else stand"),
            "Dp": _("Double if allowed, or else split"),
            "Rh": _("Surrender if allowed, or else hit"),
            "Rs": _("Surrender if allowed, or else stand"),
            "Rp": _("Surrender if allowed, or else split"),
        }
        return {play: meaning for play, meaning in meanings.items() if play in used}


def marked_chart(shown: Analysis, other: Analysis | None = None) -> MarkedChart:
    """A special row that only `other` has is shown too, since the play there has changed."""
    both = shown, other or shown
    by_cards = [_by_cards(both, size, kind) for size in CHARTED_SIZES for kind in ("hard", "soft")]
    blocks = [
        ChartBlock(_("Hard totals"), _two_card_rows(both, "hard")),
        ChartBlock(_("Soft totals"), _two_card_rows(both, "soft")),
        ChartBlock(_("Pairs"), _two_card_rows(both, "pairs")),
        *by_cards,
        ChartBlock(_("Exceptions for 6-7-8 and 7-7-7"), _exceptions(both)),
    ]
    return MarkedChart(
        [block for block in blocks if block.rows],
        any(block.rows for block in by_cards),
        longer_doubles(shown),
        offer_advice(*both),
    )


_Both = tuple[Analysis, Analysis]


def _cells(shown: str, other: str) -> list[Cell]:
    return list(map(Cell, shown.split(), other.split()))


def _two_card_rows(both: _Both, kind: str) -> dict[str, list[Cell]]:
    # Sorted, because a database need not keep the order of JSON keys.
    hands = sorted(both[0].chart[kind], key=UP_CARDS.index if kind == "pairs" else int)
    return {
        f"{hand}-{hand}" if kind == "pairs" else hand: _cells(
            *(each.chart[kind][hand] for each in both)
        )
        for hand in hands
    }


def _by_cards(both: _Both, size: int, kind: str) -> ChartBlock:
    titles = {
        "hard": _("Hard totals of %(count)s cards"),
        "soft": _("Soft totals of %(count)s cards"),
    }
    totals = {total for each in both for total in each.by_cards.get(str(size), {}).get(kind, {})}
    fewer, more = sorted(each.most_cards_doubled for each in both)
    if fewer + 1 == size <= more:
        totals |= _doubled_by_one(both, size, kind)
    rows = {
        total: _cells(*(each.row_by_cards(size, kind, total) for each in both))
        for total in sorted(totals, key=int)
    }
    return ChartBlock(titles[kind] % {"count": size}, rows)


def _doubled_by_one(both: _Both, size: int, kind: str) -> set[str]:
    """The totals that show what it is to be allowed a double on so many cards."""
    lowest = 2 * size if kind == "hard" else 10 + size
    return {
        total
        for each in both
        for total in each.chart[kind]
        if int(total) >= lowest and "D" in each.row_by_cards(size, kind, total)
    }


def _exceptions(both: _Both) -> dict[str, list[Cell]]:
    hands = sorted({hand for each in both for hand in each.exceptions})
    return {hand: _cells(*(_row_of_two(each, hand) for each in both)) for hand in hands}


def _row_of_two(analysis: Analysis, hand: str) -> str:
    if hand in analysis.exceptions:
        return analysis.exceptions[hand]
    first, second = hand.split("-")
    if first == second:
        return analysis.chart["pairs"][first]
    return analysis.chart["hard"][str(int(first) + int(second))]
