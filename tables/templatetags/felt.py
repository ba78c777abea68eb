"""Cards, chips and amounts for any template."""

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from tables.blackjack.cards import Card
from tables.blackjack.money import format_amount
from tables.felt import markup
from tables.felt.felt import Felt
from tables.felt.felt_markup import call_markup, felt_markup
from tables.lib.amounts import display_amount
from tables.wording import names
from tables.wording.calls import Spoken

register = template.Library()

register.filter("amount", display_amount)
chip_set = register.filter(markup.chip_set)
piles = register.filter(markup.piles)
register.filter("decimal", format_amount)
register.filter("house_name", names.house_name)
register.filter("odds", names.odds_in_full)


@register.filter
def signed_amount(amount: int) -> str:
    return display_amount(amount, signed=True)


@register.simple_tag
def card(card: Card | None, attributes: str = "") -> SafeString:
    return SafeString(markup.card(card, conditional_escape(attributes)))


@register.simple_tag
def dealers_call(call: Spoken) -> SafeString:
    return SafeString(call_markup(call))


@register.simple_tag
def in_play(felt: Felt) -> SafeString:
    return SafeString(felt_markup(felt))
