"""What changed between two versions, in the reader's language."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.blackjack.house.house_rules import House
from tables.houserules.changes import changes

from ..exhibits.basic import Exhibit


class Side(NamedTuple):
    """One half of an example. Its exhibits are drawn in the chips of its own `house`."""

    house: House
    exhibits: Sequence[Exhibit]
    sentence: str


class Example(NamedTuple):
    """The same cards and bet, played by the engine under each version."""

    setup: str
    before: Side
    after: Side


class Change(NamedTuple):
    """`is_asked` is false for one that is nothing to a dealer, such as a clock."""

    lines: Sequence[str]
    example: Example | None
    is_asked: bool


def changes_between(before: House, after: House) -> list[Change]:
    """Empty for identical houses. Store nothing of it: call it for each page, in its language.

    Draw each with `{% include "trainer/briefing/change.html" with change=change %}`, on a page
    whose head includes "trainer/briefing/assets.html" beside the felt's assets, as a lesson's does.
    """
    return [Change([line], None, is_asked=True) for line in changes(before, after)]
