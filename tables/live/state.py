"""Everything about one table, read at one moment."""

from dataclasses import dataclass
from typing import Self

from django.db import connection

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import OWNER
from tables.blackjack.round import Stage
from tables.blackjack.shoe import Shoe
from tables.models import Backer, Round, Seat, Table

from . import quick_reads, replays
from .played import Place, Played

_LEAST_SECONDS_FOR_BACKERS = 10


def for_backers(seconds: int) -> int:
    """How much of a clock is left to backers when nobody else is waited for."""
    return min(seconds, max(seconds // 3, _LEAST_SECONDS_FOR_BACKERS))


@dataclass
class TableState:
    table: Table
    seats: dict[int, Seat]
    played: Played | None
    backers: list[Backer]

    @classmethod
    def read(cls, table_id: int, *, lock: bool = False) -> Self:
        if lock and connection.features.has_select_for_update:
            # By itself: a join that waited for the lock would return the other rows from before.
            Table.objects.select_for_update().values_list("pk").get(pk=table_id)
        table = quick_reads.table(table_id)
        played = replays.resume(_at_table(table, table.round)) if table.round else None
        seats = {seat.spot: seat for seat in quick_reads.seats(table_id)}
        return cls(table, seats, played, quick_reads.backers(table_id))

    def last_played(self) -> Played | None:
        stored = self.table.last_round
        return replays.resume(_at_table(self.table, stored)) if stored else None

    @property
    def house(self) -> House:
        return self.table.rules.house

    @property
    def owners(self) -> dict[int, int]:
        return self.played.owners if self.played else {}

    @property
    def bettors(self) -> dict[Place, int]:
        return self.played.bettors if self.played else {}

    @property
    def ready(self) -> set[int]:
        """While bets are open, the users with one down or waiting for its owner's."""
        return {*self.bettors.values(), *(each.user_id for each in self.backers if each.waiting)}

    @property
    def burns_for_a_new_dealer(self) -> bool:
        """Whether the next round does."""
        return self.table.is_relief_due and self.house.procedure.burn_at_relief

    @property
    def next_shoe(self) -> Shoe:
        """As the next round will find it. A closed table's is empty."""
        if (stored := self.table.shoe) is None:
            return Shoe(())
        shoe = self.house.shoe(stored.checked_seed(), stored.position)
        return shoe.for_a_new_dealer() if self.burns_for_a_new_dealer else shoe

    @property
    def is_betting(self) -> bool:
        return self.played is None or self.played.is_betting

    @property
    def has_newer_rules(self) -> bool:
        table = self.table
        return table.rules_id != (table.kept_rules_id or table.rule_set.newest_id)

    @property
    def is_dealt_by_hand(self) -> bool:
        """Whether the round in play, or else the next, waits for a person's steps."""
        table, played = self.table, self.played
        is_theirs = played is None or (played.is_stepwise and not table.is_taken_over)
        return table.dealer_id is not None and is_theirs

    @property
    def awaits_dealer(self) -> bool:
        return self.is_dealt_by_hand and not (self.played and self.played.round.choices)

    @property
    def are_bets_open(self) -> bool:
        if self.played is None:
            return not self.is_dealt_by_hand
        return self.played.round.stage is Stage.BETTING

    @property
    def clock_seconds(self) -> int:
        if self.awaits_dealer:
            return self.table.dealer_seconds
        if self.is_betting:
            return self.table.bet_seconds or self.house.bet_seconds
        return (
            for_backers(self.turn_seconds) if asks_only_backers(self.played) else self.turn_seconds
        )

    @property
    def turn_seconds(self) -> int:
        return self.table.turn_seconds or self.house.turn_seconds

    def spots_of(self, user_id: int) -> list[int]:
        return [spot for spot, seat in self.seats.items() if seat.user_id == user_id]

    def places_of(self, user_id: int) -> dict[int, Backer]:
        """Their places behind others, by spot."""
        return {backer.spot: backer for backer in self.backers if backer.user_id == user_id}

    def betting_turn(self, user_id: int) -> int:
        """What a bet, or taking one back, must quote."""
        in_round = self.played.turn_of_player(user_id) if self.played else 0
        return in_round + sum(backer.turn for backer in self.places_of(user_id).values())

    def release(self, *backers: Backer) -> None:
        for backer in backers:
            self.backers.remove(backer)
            backer.delete()

    def unseat(self, *spots: int) -> None:
        for spot in spots:
            self.seats.pop(spot).delete()


def asks_only_backers(played: Played | None) -> bool:
    choices = played.round.choices if played else ()
    return bool(choices) and all(choice.bettor != OWNER for choice in choices)


def _at_table(table: Table, stored: Round) -> Round:
    """Give a round the rows that its table has read already."""
    stored.table = table
    if stored.rules_id == table.rules_id:
        stored.rules = table.rules
    if table.shoe and stored.shoe_id == table.shoe_id:
        stored.shoe = table.shoe
    return stored
