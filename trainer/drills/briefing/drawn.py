"""A question that has been drawn, with what is needed to tell whether it is on a change."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from trainer.dealing.notation import Json

# The value of an option that stands for an old answer which the skill no longer offers.
LAPSED = "lapsed"


class Drawn(NamedTuple):
    """`skill`, `kind`, `given` and `key` are as that skill has them.

    `was` is the answer under the old rules, and `undone` under the new ones without this change.
    Each is None where the case does not arise. Two with one `gist` are a repeat, and two with one
    `verdict` have the same answer in a dealer's eyes. `lapsed` names what LAPSED stands for.
    """

    skill: str
    kind: str
    given: dict[str, Json]
    key: Json
    was: Json
    undone: Json
    gist: Hashable
    verdict: Hashable
    lapsed: str = ""
    is_rounded: bool = False

    @property
    def is_changed(self) -> bool:
        return self.key not in (self.was, self.undone)

    @property
    def is_unchanged(self) -> bool:
        return bool(self.key == self.was == self.undone)


# One try.
Draw = Callable[[Random], Drawn | None]


@dataclass(frozen=True)
class WithNearCases:
    """A draw that may always have one answer. `near` is for cases like it that did not change."""

    draw: Draw
    near: Draw

    def __call__(self, random: Random) -> Drawn | None:
        return self.draw(random)


class Point(NamedTuple):
    """One thing that a dealer must know. The `fallback` is asked only if no draw gives anything."""

    draws: Sequence[Draw]
    fallback: Draw | None = None
