"""A player's rounds as CSV."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from decimal import Decimal

from django.utils.translation import gettext as _

from tables.blackjack.cards import Card
from tables.blackjack.money import format_amount
from tables.blackjack.steps import Settlement, Wager
from tables.lib.exports.csv_text import guarded
from tables.wording.names import card_text
from tables.wording.story import reason_for

from .parts import Part
from .results import batches_of

# Without it, Excel on a Japanese system reads the file as Shift JIS.
_BYTE_ORDER_MARK = codecs.BOM_UTF8.decode()


def csv_of(user_id: int) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _lines([_headings()])
    for batch in batches_of(user_id):
        yield _lines(_row(Part.of(result)) for result in batch)


def _headings() -> list[str]:
    return [
        _("Round"),
        _("Time (UTC)"),
        _("Table"),
        _("Your cards"),
        _("Dealer’s cards"),
        _("Outcome"),
        _("Stake"),
        _("Result"),
        _("Balance"),
    ]


def _row(part: Part) -> list[object]:
    return [
        part.number,
        f"{part.ended_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        guarded(str(part.table)),
        " / ".join(_cards(hand.cards) for hand in part.hands),
        _cards(part.dealer),
        part.gap
        or " / ".join(map(reason_for, sorted(part.settlements, key=_as_the_cards_are_listed))),
        *(Decimal(format_amount(amount)) for amount in (part.staked, part.net, part.balance)),
    ]


def _as_the_cards_are_listed(step: Settlement) -> tuple[bool, int, int]:
    """The hands first, then insurance and side bets."""
    return step.wager is not Wager.HAND, step.spot, step.hand


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def _lines(rows: Iterable[Sequence[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return buffer.getvalue()
