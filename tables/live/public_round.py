"""A round as screens may know it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Bet
from tables.blackjack.view import RoundView, public_view

from .inputs import BY_CLOCK
from .played import Place, Played

T = TypeVar("T")


@dataclass(frozen=True)
class ShownRound:
    """`by_clock` and `latest_from` are places in the view's log."""

    number: int
    shoe_number: int
    house: House
    view: RoundView
    owners: Mapping[int, int]
    bettors: Mapping[Place, int]
    turns: Mapping[Place, int]
    by_clock: frozenset[int]
    latest_from: int
    _drawn: dict[Hashable, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def of(cls, played: Played) -> Self:
        return cls(
            number=played.stored.pk,
            shoe_number=played.stored.shoe_id,
            house=played.stored.rules.house,
            view=public_view(played.round),
            owners=played.owners,
            bettors=played.bettors,
            turns={place: played.turn_of_spot(*place) for place in played.bettors},
            by_clock=frozenset(i for i, made in played.inputs.items() if made.by == BY_CLOCK),
            latest_from=played.latest_from,
        )

    def places_of(self, user_id: int) -> list[Place]:
        return [place for place, user in self.bettors.items() if user == user_id]

    @property
    def standing_bets(self) -> dict[Place, int]:
        """Where each bet that was not taken back is in the log."""
        log = enumerate(self.view.log)
        last = {(move.spot, move.bettor): index for index, move in log if isinstance(move, Bet)}
        return {place: last[place] for place in self.bettors}

    def once(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Keep what is drawn of it: a finished round is shown again with each bet on the next."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        drawn: T = self._drawn[key]
        return drawn
