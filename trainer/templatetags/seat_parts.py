"""The parts of the dealer's screen, each drawn again only for new values or another language.

A move changes one or two of them. Each comes as one line, so that a socket can leave out the lines
that its page already has.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tables.felt.felt import ShownHand, ShownSpot, Stake
from trainer.seat import room
from trainer.seat.places import Place
from trainer.seat.scene import Scene, place_at

register = template.Library()

_LINE_BREAK = re.compile(r"\n\s*")


@register.simple_tag
def part(template_name: str, /, **values: Hashable) -> SafeString:
    """The template has `values` and nothing else."""
    return _drawn(template_name, get_language(), **values)


@lru_cache(maxsize=8192)
def _drawn(name: str, language: str, /, **values: Hashable) -> SafeString:
    drawn = render_to_string(f"trainer/seat/{name}.html", values)
    return SafeString(_LINE_BREAK.sub(" ", drawn).strip())


def _setting(context: template.Context, spot: int) -> dict[str, Any]:
    """What a part takes from the felt around it. A pointer at another spot is none of that."""
    pointed = context.get("pointed")
    is_here = isinstance(pointed, Place) and pointed.spot == spot
    return {
        "house": context["house"],
        "is_still": bool(context.get("is_still")),
        "pointed": pointed if is_here else None,
        "pointed_at": context.get("pointed_at") if is_here else None,
    }


@register.simple_tag(takes_context=True)
def spots_of(context: template.Context, scene: Scene) -> SafeString:
    return SafeString("\n".join(_spot(context, scene, spot) for spot in scene.felt.spots))


def _spot(context: template.Context, scene: Scene, spot: ShownSpot) -> SafeString:
    return part(
        "felt/shared_spot" if room.is_shared(spot) else "felt/spot",
        spot=spot,
        station=room.station(spot, scene.felt),
        is_idle=spot.number not in scene.in_play,
        signals=tuple(each for each in scene.signals.items() if each[0].spot == spot.number),
        answers=tuple(each for each in scene.answers.items() if each[0].spot == spot.number),
        **_setting(context, spot.number),
    )


@register.simple_tag(takes_context=True)
def dealer_of(context: template.Context, scene: Scene) -> SafeString:
    return part(
        "felt/dealer",
        dealer=scene.felt.dealer,
        call=scene.call,
        peeked=scene.felt.peeked,
        floor_says=scene.floor_says,
        **_setting(context, scene.felt.dealer.spot),
    )


@register.simple_tag(takes_context=True)
def fittings_of(context: template.Context, scene: Scene) -> SafeString:
    return part(
        "felt/fittings",
        house=context["house"],
        face_up_card=scene.face_up_card,
        is_cut_card_out=scene.is_cut_card_out,
        is_shoe_new=scene.is_shoe_new,
        is_dealer_new=scene.is_dealer_new,
    )


def _target(
    context: template.Context, name: str, kind: str, at: Place, **values: Any
) -> SafeString:
    spot = context.get("spot")
    return part(
        f"felt/{name}",
        place=at,
        house=context["house"],
        is_still=bool(context.get("is_still")),
        is_split=spot is not None and len(spot.hands) > 1,
        is_pointed=at == context.get("pointed") and context.get("pointed_at") in (None, kind),
        **values,
    )


@register.simple_tag(takes_context=True)
def hand_at(context: template.Context, place: Place, hand: ShownHand, key: str = "") -> SafeString:
    cards_alone = hand._replace(stakes=(), is_acting=False)
    return _target(context, "hand", "hand", place, hand=cards_alone, key=key)


@register.simple_tag(takes_context=True)
def stake_in(context: template.Context, name: str, stake: Stake, **values: Any) -> SafeString:
    """`name` is its template's."""
    place = place_at(stake)
    answer = dict(context["answers"]).get(place, "")
    # When it was settled is a live table's affair.
    lying = stake._replace(paid_at=None, until=None)
    return _target(context, name, "stake", place, stake=lying, answer=answer, **values)


@register.simple_tag(takes_context=True)
def exchange_of(context: template.Context, scene: Scene) -> SafeString:
    if scene.exchange is None:
        return SafeString()
    place, stake, cash = scene.exchange
    return _target(context, "exchange", "stake", place, stake=stake, cash=cash)
