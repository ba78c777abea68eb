"""A batch of numbered moves from the dealer's screen."""

import json
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from tables.blackjack.house.house_rules import House
from trainer.course.practice.timing import unexplained
from trainer.seat.moves import BadMoveError, Move

MOST_IN_A_BATCH = 200
# Only the screen knows how long it asked for, so its word goes only so far.
MOST_UNHEARD_MILLISECONDS = 15_000


class Device(TextChoices):
    KEYS = "keys", pgettext_lazy("an estimate for", "a keyboard")
    MOUSE = "mouse", pgettext_lazy("an estimate for", "a mouse")
    TOUCH = "touch", pgettext_lazy("an estimate for", "a touch screen")


class Input(NamedTuple):
    """`milliseconds` is how long the screen was in use since the input before, by its own count.

    `at_the_table` is all the time since then, but for any wait on a line that had stalled.
    `unheard` went on words that had to be said again, and is no part of `milliseconds`.
    """

    sequence: int
    move: Move
    device: Device
    milliseconds: int
    at_the_table: int | None = None
    unheard: int = 0


def read_inputs(house: House, body: bytes, *, may_speak: bool = False) -> list[Input]:
    """From `{"inputs": [{"sequence", "move", "device", "milliseconds"}]}`. Raises BadMoveError."""
    try:
        inputs = [
            Input(
                _count(sent["sequence"]),
                Move.from_json(house, sent["move"]),
                Device(sent["device"]),
                _count(sent["milliseconds"]),
                _count(sent["atTheTable"]) if "atTheTable" in sent else None,
                min(_count(sent.get("unheard", 0)), MOST_UNHEARD_MILLISECONDS),
            )
            for sent in json.loads(body)["inputs"][:MOST_IN_A_BATCH]
        ]
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise BadMoveError from error
    if not may_speak and any(each.move.uses_voice or each.unheard for each in inputs):
        raise BadMoveError
    return inputs


def read_after(sent: object) -> str | None:
    """The number of the last input that a screen had seen applied. A retry names none."""
    return None if sent is None else str(sent)


def is_behind(after: str | None, sequence: int) -> bool:
    """Whether a batch was made on a screen that another has overtaken."""
    return after not in (None, str(sequence))


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**31:
        raise ValueError("not a count")
    return value


def following(last: int, inputs: Sequence[Input]) -> list[Input]:
    """Those that come next without a gap. One that was sent before is left out."""
    by_number, taken = {each.sequence: each for each in reversed(inputs)}, list[Input]()
    while each := by_number.get(last + len(taken) + 1):
        taken.append(each)
    return taken


def lost_to_the_line(inputs: Sequence[Input], elapsed: timedelta) -> int:
    """In milliseconds, by the screen's word."""
    if any(each.at_the_table is None for each in inputs):
        return 0
    counted = sum(each.at_the_table or 0 for each in inputs)
    return unexplained(elapsed // timedelta(milliseconds=1), counted)


def timed(inputs: Sequence[Input], elapsed: timedelta, *, can_pause: bool) -> list[Input]:
    """The server's time, shared out as the screen counted it. Only pauses and doubt lessen it."""
    total = max(0, elapsed // timedelta(milliseconds=1))
    claimed = sum(each.milliseconds for each in inputs)
    total -= min(sum(each.unheard for each in inputs), max(0, total - claimed))
    if can_pause and claimed <= total:
        return list(inputs)
    return [
        each._replace(milliseconds=total * (each.milliseconds + 1) // (claimed + len(inputs)))
        for each in inputs
    ]
