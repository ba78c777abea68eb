"""A table as its screens may know it. Nothing here holds a hidden card, a shoe or a username."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from django.contrib.auth import get_user_model

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Bet
from tables.lib.storage import reading

from . import replays
from .places import seating
from .played import Place
from .public_round import ShownRound
from .quick_reads import names_and_balances
from .state import TableState
from .timed_out import TimedOut, timed_out_at


@dataclass(frozen=True)
class Snapshot:
    """`dealt` is the round on the felt: the last one stays there while `betting` fills up.

    `shoe` is the number of the shoe in play and the published hash of its seed. `dealer` is the id
    of the person who holds it, if anyone does. `waiting` are bets behind an owner who has yet to
    bet, and `ready` the users who have such a bet or one down for the next deal.
    """

    table_id: int
    is_open: bool
    is_out_of_play: bool
    version: int
    window: int
    rules_id: int
    house: House
    former_house: House | None
    saw_former_house: frozenset[int]
    is_shoe_new: bool
    has_rules_waiting: bool
    deadline: datetime | None
    clock_seconds: int
    dealer: int | None
    is_dealt_by_hand: bool
    is_taken_over: bool
    are_bets_open: bool
    seats: Mapping[int, int]
    backers: Mapping[Place, int]
    waiting: Mapping[Place, Bet]
    ready: frozenset[int]
    resting: frozenset[int]
    rounds_left: Mapping[int, int]
    unseated: Mapping[str, str]
    timed_out: Mapping[int, TimedOut]
    shoe: tuple[int, str] | None
    names: Mapping[int, str]
    balances: Mapping[int, int]
    betting_turns: Mapping[int, int]
    betting: ShownRound | None
    dealt: ShownRound | None
    # The part of a frame that every viewer shares, by language.
    rendered: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, state: TableState) -> Self:
        table, played, shoe = state.table, state.played, state.table.shoe
        betting = played if state.is_betting else None
        dealt = state.last_played() if state.is_betting else played
        seats = {spot: seat.user_id for spot, seat in sorted(state.seats.items())}
        backers = {(each.spot, each.number): each.user_id for each in state.backers}
        waiting = filter(None, (each.waiting_bet for each in state.backers))
        people = {*seats.values(), *backers.values(), *(dealt.bettors.values() if dealt else ())}
        found = names_and_balances(people | {table.dealer_id} if table.dealer_id else people)
        balances = {user: balance for user, _name, balance in found if user in people}
        return cls(
            table_id=table.pk,
            is_open=table.is_open,
            is_out_of_play=table.is_out_of_play,
            version=table.version,
            window=table.window,
            rules_id=table.rules_id,
            house=state.house,
            former_house=table.former_rules.house if table.former_rules else None,
            saw_former_house=frozenset(
                held.user_id
                for all_held in (state.seats.values(), state.backers)
                for held in all_held
                if shoe and held.taken_at < shoe.shuffled_at
            ),
            is_shoe_new=not (shoe and shoe.position),
            has_rules_waiting=state.has_newer_rules,
            # The dealer's clock would look to the players like their own.
            deadline=None if state.awaits_dealer else table.deadline,
            clock_seconds=state.clock_seconds,
            dealer=table.dealer_id,
            is_dealt_by_hand=state.is_dealt_by_hand,
            is_taken_over=table.is_taken_over,
            are_bets_open=state.are_bets_open,
            seats=seats,
            backers=backers,
            waiting={(bet.spot, bet.bettor): bet for bet in waiting},
            ready=frozenset(state.ready if state.is_betting else ()),
            resting=frozenset(seat.user_id for seat in state.seats.values() if seat.is_resting),
            rounds_left=seating.rounds_left(state),
            unseated=dict(table.unseated),
            timed_out=timed_out_at(table),
            shoe=(shoe.pk, shoe.seed_hash) if shoe else None,
            names={user: name for user, name, _balance in found},
            balances=balances,
            betting_turns={user: state.betting_turn(user) for user in people if state.is_betting},
            betting=ShownRound.of(betting) if betting else None,
            dealt=replays.shown(dealt) if dealt else None,
        )

    @classmethod
    def read(cls, table_id: int) -> Self:
        with reading():
            return cls.of(TableState.read(table_id))

    @property
    def is_betting(self) -> bool:
        return self.dealt is None or self.dealt.view.is_over

    @property
    def is_shut(self) -> bool:
        """Closed, with its last round finished."""
        return not self.is_open and self.is_betting and not self.ready

    @property
    def dealer_name(self) -> str:
        """Empty while the automatic dealer deals."""
        return self.names[self.dealer] if self.dealer and self.is_dealt_by_hand else ""

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.house.rules.spots

    def is_in_last_deal(self, user_id: int) -> bool:
        """Whether they had a hand in the round on the felt, and no round has begun since."""
        return not self.betting and self.dealt is not None and bool(self.dealt.places_of(user_id))

    def spots_of(self, user_id: int) -> list[int]:
        return [spot for spot, holder in self.seats.items() if holder == user_id]

    def places_of(self, user_id: int) -> list[Place]:
        """Those behind other players."""
        return sorted(place for place, holder in self.backers.items() if holder == user_id)

    def has_room_behind(self, spot: int) -> bool:
        taken = sum(behind == spot for behind, _number in self.backers)
        return self.is_open and spot in self.seats and taken < self.house.rules.bettors_per_spot - 1


def display_names(user_ids: set[int]) -> dict[int, str]:
    return dict(get_user_model().objects.filter(pk__in=user_ids).values_list("pk", "display_name"))
