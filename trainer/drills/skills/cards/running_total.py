"""A hand added up as a dealer calls it, card by card."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tables.blackjack.cards import Card, Total, total_of
from tables.wording.names import total_text
from trainer.drills.exhibits.basic import Cards, Exhibit, Row


def count_up(cards: Sequence[Card], call: Total | None = None) -> list[Exhibit]:
    """`call` is the whole hand's, for one that may have had its last card."""
    totals = [total_of(cards[:held]) for held in range(1, len(cards))]
    running = [
        Cards([card], caption=total_text(total))
        for card, total in zip(cards, [*totals, call or total_of(cards)], strict=True)
    ]
    return [_("Keep a running total, a card at a time:"), Row(running), total_in_words(cards)]


def total_in_words(cards: Sequence[Card]) -> str:
    total = total_of(cards)
    aces = sum(card.is_ace for card in cards)
    if total.is_bust:
        words = _("The total is %(best)s. That is over 21, so the hand is bust.")
    elif total.is_soft and aces > 1:
        words = _("One ace can count 11 and the rest count 1, so this is a soft %(best)s.")
    elif total.is_soft:
        words = _("The ace can count 11 without passing 21, so this is a soft %(best)s.")
    elif aces:
        words = _("An ace as 11 would pass 21, so this is a hard %(best)s.")
    else:
        words = _("There is no ace, so this is a hard %(best)s.")
    return words % {"best": total.best}
