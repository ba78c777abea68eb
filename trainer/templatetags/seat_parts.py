"""The remembered parts of the dealer's screen, for templates."""

from collections.abc import Hashable

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from tables.felt.felt import ShownHand, Stake
from trainer.seat.places import Place
from trainer.seat.scene import Scene, place_at
from trainer.shifts.drawing import draw_felt, felt_part, part

register = template.Library()

register.simple_tag(part)


@register.simple_tag(takes_context=True)
def felt_of(context: Context, scene: Scene) -> SafeString:
    pointer = context.get("pointed"), context.get("pointed_at")
    return draw_felt(scene, context["house"], *pointer, is_still=bool(context.get("is_still")))


def _target(context: Context, name: str, place: Place, **values: Hashable) -> SafeString:
    return felt_part(context["setting"], name, place=place, is_split=context["is_split"], **values)


@register.simple_tag(takes_context=True)
def hand_at(context: Context, place: Place, hand: ShownHand, key: str = "") -> SafeString:
    return _target(context, "hand", place, hand=hand._replace(stakes=()), key=key)


@register.simple_tag(takes_context=True)
def stake_in(context: Context, name: str, stake: Stake, **values: Hashable) -> SafeString:
    """`name` is its template's."""
    place = place_at(stake)
    answer = dict(context["answers"]).get(place, "")
    # When it was settled is a live table's affair.
    lying = stake._replace(paid_at=None, until=None)
    return _target(context, name, place, stake=lying, answer=answer, **values)
