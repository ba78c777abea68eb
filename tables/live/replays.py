"""Replays of the tables' latest rounds, kept so that a move need not start from the first input.

The database stays the only truth: a replay is used only as far as the stored round agrees with it.
"""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tables.blackjack import round as round_state
from tables.models import Round

from .inputs import Input
from .played import Played, opening_shoe
from .public_round import ShownRound

MOST_KEPT = 2000


@dataclass(slots=True)
class _Kept:
    opening: tuple[object, ...]
    inputs: list[Any]
    # Not the Played, which would keep its table's rows alive too.
    round: round_state.Round
    made: dict[int, Input]
    shown: ShownRound | None = None


# By table: its round in play, and its last finished one.
_kept: OrderedDict[tuple[int, bool], _Kept] = OrderedDict()


def _key(stored: Round) -> tuple[int, bool]:
    return stored.table_id, stored.status == Round.Status.OPEN


def _opening(stored: Round) -> tuple[object, ...]:
    shoe = opening_shoe(stored, stored.shoe.checked_seed())
    return stored.pk, stored.format, stored.rules.house, shoe


def keep(played: Played) -> None:
    """`played.stored` must hold its inputs. It does not matter whether they are ever committed."""
    stored = played.stored
    _kept[_key(stored)] = _Kept(_opening(stored), list(stored.inputs), played.round, played.inputs)
    if len(_kept) > MOST_KEPT:
        with suppress(KeyError):
            _kept.popitem(last=False)


def resume(stored: Round) -> Played:
    """What `Played.replay` gives."""
    kept = _kept.get(_key(stored))
    if (
        kept is None
        or kept.opening != _opening(stored)
        or kept.inputs != stored.inputs[: len(kept.inputs)]
    ):
        played = Played.replay(stored)
    else:
        played = Played(stored, kept.round, kept.made)
        if len(kept.inputs) == len(stored.inputs):
            return played
        for made in stored.inputs[len(kept.inputs) :]:
            played = played.then(Input.from_json(made))
    keep(played)
    return played


def shown(played: Played) -> ShownRound:
    """The same object for as long as the round stays the same."""
    kept = _kept.get(_key(played.stored))
    if kept is None or kept.round is not played.round:
        return ShownRound.of(played)
    kept.shown = kept.shown or ShownRound.of(played)
    return kept.shown
