"""From the editor's values to a house, or to every fault that the engine finds in them.

The engine stops at the first fault. So each refused value is set aside, with a harmless stand-in
where one is needed, and the engine is asked again.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tables.blackjack.errors import BlackjackError, Problem
from tables.blackjack.house.house_rules import House
from tables.wording.routines import check_readings

from ..settings.block import Block
from ..settings.typed import Typed, field_at


def check(
    blocks: Sequence[Block], values: Mapping[str, Any], unreadable: set[str]
) -> tuple[House | None, dict[str, BlackjackError]]:
    """The house if nothing is wrong, and the faults by field. `values` holds no blanks."""
    faults: dict[str, BlackjackError] = {}
    while True:
        typed = Typed(values, unreadable | faults.keys())
        try:
            house = House.from_mapping(_settings(blocks, typed))
            check_readings(house)
        except BlackjackError as error:
            claimed = filter(None, (block.field_at_fault(typed, error) for block in blocks))
            name = typed.source_of(next(claimed, field_at(*error.where)))
            if name in typed.set_aside or _is_fault_of_stand_in(typed, error):
                return None, faults
            faults[name] = error
        else:
            return (None if typed.set_aside else house), faults


def _settings(blocks: Sequence[Block], typed: Typed) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for block in blocks:
        for (*headings, key), value in block.written(typed).items():
            table = settings
            for heading in headings:
                table = table.setdefault(heading, {})
            table[key] = value
    return settings | typed.measures()


def _is_fault_of_stand_in(typed: Typed, error: BlackjackError) -> bool:
    return error.problem is Problem.SMALLEST_CHIP_MISSING and "smallest_chip" in typed.set_aside
