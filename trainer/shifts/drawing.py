"""The parts of the dealer's screen, each drawn again only for new values or another language.

A move changes one or two of them. Each comes as one line, so that a socket can leave out the lines
that its page already has.
"""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

from django.template import Context
from django.template.loader import get_template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tables.blackjack.house.house_rules import House
from trainer.seat import room
from trainer.seat.places import Place
from trainer.seat.scene import Scene

_LINE_BREAK = re.compile(r"\n\s*")
_CLOTH = "\0"


def part(template_name: str, /, **values: Hashable) -> SafeString:
    """Of templates/trainer/seat/. The template has `values` and nothing else."""
    return _remembered(template_name, get_language(), **values)


@lru_cache(maxsize=4096)
def _remembered(name: str, language: str, /, **values: Hashable) -> SafeString:
    return _drawn(name, values)


def _drawn(name: str, values: dict[str, Any]) -> SafeString:
    found: Any = get_template(f"trainer/seat/{name}.html")
    # To localise a spot's number would cost as much as the rest of its line.
    drawn = found.template.render(Context(values, use_l10n=False))
    return SafeString(_LINE_BREAK.sub(" ", drawn).strip())


class Setting:
    """What every part of one felt shares. It is quicker to hash than a house."""

    def __init__(self, house: House, is_still: bool, language: str) -> None:
        self.values = {"setting": self, "house": house, "is_still": is_still}


_setting = lru_cache(maxsize=256)(Setting)


@lru_cache(maxsize=8192)
def felt_part(setting: Setting, name: str, /, **values: Hashable) -> SafeString:
    return _drawn(f"felt/{name}", setting.values | values)


def draw_felt(
    scene: Scene,
    house: House,
    pointed: Place | None = None,
    pointed_at: str | None = None,
    *,
    is_still: bool = False,
) -> SafeString:
    """It points at a place, or with `pointed_at` at only its "hand" or its "stake"."""
    setting = _setting(house, is_still, get_language())
    around = felt_part(
        setting,
        "around",
        cloth=_CLOTH,
        is_packed=room.is_packed(scene.felt),
        is_clearing=scene.is_clearing,
        busy=room.busy_columns(scene.felt, scene.in_play),
    )
    before, after = around.split(_CLOTH)
    drawn = "\n".join([before, *_on_the_cloth(scene, setting), after])
    for kind in ("hand", "stake") if pointed else ():
        # Afterwards, so that no part is drawn again only because the pointer has moved.
        target = drawn.find(f'data-place="{pointed}" data-target="{kind}"')
        if target >= 0 and pointed_at in (None, kind):
            end = drawn.index(">", target)
            drawn = f'{drawn[:end]} aria-current="true"{drawn[end:]}'
    return SafeString(drawn)


def _on_the_cloth(scene: Scene, setting: Setting) -> Iterator[str]:
    felt = scene.felt
    for spot in felt.spots:
        yield felt_part(
            setting,
            "shared_spot" if room.is_shared(spot) else "spot",
            spot=spot,
            station=room.station(spot, felt),
            is_idle=spot.number not in scene.in_play,
            is_split=len(spot.hands) > 1,
            signals=tuple(each for each in scene.signals.items() if each[0].spot == spot.number),
            answers=tuple(each for each in scene.answers.items() if each[0].spot == spot.number),
        )
    yield felt_part(
        setting,
        "dealer",
        dealer=felt.dealer,
        call=scene.call,
        peeked=felt.peeked,
        floor_says=scene.floor_says,
        is_split=False,
    )
    if scene.exchange:
        yield felt_part(setting, "exchange", is_split=False, **scene.exchange._asdict())
    yield felt_part(
        setting,
        "fittings",
        face_up_card=scene.face_up_card,
        is_cut_card_out=scene.is_cut_card_out,
        is_shoe_new=scene.is_shoe_new,
        is_dealer_new=scene.is_dealer_new,
    )
