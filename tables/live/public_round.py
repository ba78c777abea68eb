"""A round as screens may know it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from tables.blackjack.house.house_rules import House
from tables.blackjack.view import RoundView, public_view

from .inputs import BY_CLOCK
from .played import Played

T = TypeVar("T")


@dataclass(frozen=True)
class ShownRound:
    """`by_clock` and `latest_from` are places in the view's log."""

    number: int
    house: House
    view: RoundView
    owners: Mapping[int, int]
    turns: Mapping[int, int]
    by_clock: frozenset[int]
    latest_from: int
    _drawn: dict[Hashable, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def of(cls, played: Played) -> Self:
        return cls(
            number=played.stored.pk,
            house=played.stored.rules.house,
            view=public_view(played.round),
            owners=played.owners,
            turns={spot: played.turn_of_spot(spot) for spot in played.owners},
            by_clock=frozenset(i for i, made in played.inputs.items() if made.by == BY_CLOCK),
            latest_from=played.latest_from,
        )

    def once(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Keep what is drawn of it: a finished round is shown again with each bet on the next."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        drawn: T = self._drawn[key]
        return drawn
