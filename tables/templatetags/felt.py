"""Cards, chips and amounts for any template."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from tables.blackjack.cards import Card, total_of
from tables.blackjack.house.chips import ChipSet, Pile, cut_of
from tables.blackjack.money import format_amount
from tables.blackjack.rules import Rules
from tables.felt.felt import places_for
from tables.felt.fragments import draw
from tables.lib.amounts import display_amount
from tables.wording import names
from tables.wording.story import spot_name

register = template.Library()

register.filter("amount", display_amount)
register.filter("decimal", format_amount)
register.filter("house_name", names.house_name)
register.filter("odds", names.odds_in_full)
register.filter(spot_name)
register.simple_tag(draw)


@register.filter
def signed_amount(amount: int) -> str:
    return display_amount(amount, signed=True)


@register.filter
def places(rules: Rules) -> list[int]:
    """Where on the felt each of the table's spots lies."""
    return list(places_for(rules.spots).values())[: rules.spots]


@register.filter
def chip_set(chips: ChipSet) -> str:
    """For `data-chip-set`, which gives the chips inside its element their colours and cuts."""
    return " ".join(
        f"{format_amount(value)}:{color}/{cut_of(value)}" for value, color in chips.chips
    )


@register.filter
def piles(stack: Iterable[Pile]) -> str:
    """For the `chips` attribute of <chip-stack>."""
    return " ".join(
        format_amount(pile.value) + (f"*{pile.chips}" if pile.chips > 1 else "") for pile in stack
    )


@register.filter
def called(cards: Iterable[Card]) -> str:
    return names.total_text(total_of(cards))


@register.filter
def called_last(cards: Iterable[Card]) -> str:
    """The total of a hand that takes no more cards."""
    return names.total_text(total_of(cards).as_called(is_last=True))


@register.simple_tag
def card(card: Card | None, attributes: str = "") -> SafeString:
    """None is a card that lies face down."""
    if card is None:
        return format_html('<i class="card back"{}>{}</i>', attributes, gettext("face down"))
    return format_html('<i class="card r{} s{}"{}>{}</i>', *card, attributes, names.card_text(card))
