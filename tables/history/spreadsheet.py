"""A player's rounds as a spreadsheet."""

from collections.abc import Iterable
from datetime import UTC
from decimal import Decimal

from django.utils.translation import gettext as _

from tables.blackjack.cards import Card
from tables.blackjack.money import format_amount
from tables.lib.exports.sheets import Sheet, Value
from tables.wording.names import card_text

from .parts import Part
from .results import batches_of


def rounds_sheet(user_id: int) -> Sheet:
    batches = ([_row(Part.of(result)) for result in batch] for batch in batches_of(user_id))
    return Sheet("rounds", _headings(), batches)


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


def _row(part: Part) -> list[Value]:
    result, stored = part.result, part.result.round
    assert stored.ended_at is not None
    return [
        stored.pk,
        stored.ended_at.astimezone(UTC).replace(tzinfo=None),
        str(stored.table),
        " / ".join(_cards(hand.cards) for hand, _stake in part.hands),
        _cards(part.dealer),
        part.gap or " / ".join(part.reasons),
        *(Decimal(format_amount(each)) for each in (result.staked, result.net, result.balance)),
    ]


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))
