"""The parts of the dealer's screen, each drawn again only for new values or another language.

A move changes one or two of them. Each comes as one line, so that a socket can leave out the lines
that its page already has.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.template.loader import get_template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tables.blackjack.house.house_rules import House
from tables.felt.felt import ShownHand, Stake
from trainer.seat import room
from trainer.seat.places import Place
from trainer.seat.scene import Scene, place_at

register = template.Library()

_LINE_BREAK = re.compile(r"\n\s*")


@register.simple_tag
def part(template_name: str, /, **values: Hashable) -> SafeString:
    """The template has `values` and nothing else."""
    return _remembered(template_name, get_language(), **values)


@lru_cache(maxsize=8192)
def _remembered(name: str, language: str, /, **values: Hashable) -> SafeString:
    return _drawn(name, values)


def _drawn(name: str, values: dict[str, Any]) -> SafeString:
    found: Any = get_template(f"trainer/seat/{name}.html")
    # To localise a spot's number would cost as much as the rest of its line.
    drawn = found.template.render(Context(values, use_l10n=False))
    return SafeString(_LINE_BREAK.sub(" ", drawn).strip())


class _Table:
    """What every part of one felt shares. It is quicker to hash than a house."""

    def __init__(self, house: House, is_still: bool, language: str) -> None:
        self.values = {"table": self, "house": house, "is_still": is_still}


_table = lru_cache(maxsize=256)(_Table)


@lru_cache(maxsize=8192)
def _on(table: _Table, name: str, /, **values: Hashable) -> SafeString:
    return _drawn(f"felt/{name}", table.values | values)


class _Pointer(NamedTuple):
    """`kind` is "hand" or "stake", or None for both."""

    place: Place
    kind: str | None


@register.simple_tag(takes_context=True)
def cloth_of(context: Context, scene: Scene) -> SafeString:
    """All that lies on the felt."""
    table = _table(context["house"], bool(context.get("is_still")), get_language())
    felt, pointed = scene.felt, context.get("pointed")
    # A pointer at one spot does not make another be drawn again.
    pointers = {pointed.spot: _Pointer(pointed, context.get("pointed_at"))} if pointed else {}
    spots = (
        _on(
            table,
            "shared_spot" if room.is_shared(spot) else "spot",
            spot=spot,
            station=room.station(spot, felt),
            is_idle=spot.number not in scene.in_play,
            is_split=len(spot.hands) > 1,
            signals=tuple(each for each in scene.signals.items() if each[0].spot == spot.number),
            answers=tuple(each for each in scene.answers.items() if each[0].spot == spot.number),
            pointer=pointers.get(spot.number),
        )
        for spot in felt.spots
    )
    dealer = _on(
        table,
        "dealer",
        dealer=felt.dealer,
        call=scene.call,
        peeked=felt.peeked,
        floor_says=scene.floor_says,
        is_split=False,
        pointer=pointers.get(felt.dealer.spot),
    )
    exchange = ""
    if scene.exchange:
        place, stake, cash = scene.exchange
        around = {"table": table, "is_split": False, "pointer": pointers.get(place.spot)}
        exchange = _target(around, "exchange", "stake", place, stake=stake, cash=cash)
    fittings = _on(
        table,
        "fittings",
        face_up_card=scene.face_up_card,
        is_cut_card_out=scene.is_cut_card_out,
        is_shoe_new=scene.is_shoe_new,
        is_dealer_new=scene.is_dealer_new,
    )
    return SafeString("\n".join([*spots, dealer, exchange, fittings]))


def _target(around: Any, name: str, kind: str, place: Place, **values: Hashable) -> SafeString:
    is_pointed = around["pointer"] in ((place, None), (place, kind))
    is_split = around["is_split"]
    return _on(
        around["table"], name, place=place, is_split=is_split, is_pointed=is_pointed, **values
    )


@register.simple_tag(takes_context=True)
def hand_at(context: Context, place: Place, hand: ShownHand, key: str = "") -> SafeString:
    cards_alone = hand._replace(stakes=(), is_acting=False)
    return _target(context, "hand", "hand", place, hand=cards_alone, key=key)


@register.simple_tag(takes_context=True)
def stake_in(context: Context, name: str, stake: Stake, **values: Hashable) -> SafeString:
    """`name` is its template's."""
    place = place_at(stake)
    answer = dict(context["answers"]).get(place, "")
    # When it was settled is a live table's affair.
    lying = stake._replace(paid_at=None, until=None)
    return _target(context, name, "stake", place, stake=lying, answer=answer, **values)
