"""Everything about one table, read at one moment."""

from dataclasses import dataclass
from typing import Self

from django.db import connection

from tables.blackjack.house.house_rules import House
from tables.blackjack.round import Stage
from tables.models import Round, Seat, Table

from . import quick_reads, replays
from .played import Played


@dataclass
class TableState:
    table: Table
    seats: dict[int, Seat]
    played: Played | None

    @classmethod
    def read(cls, table_id: int, *, lock: bool = False) -> Self:
        if lock and connection.features.has_select_for_update:
            # By itself: a join that waited for the lock would return the other rows from before.
            Table.objects.select_for_update().values_list("pk").get(pk=table_id)
        table = quick_reads.table(table_id)
        played = replays.resume(_at_table(table, table.round)) if table.round else None
        return cls(table, {seat.spot: seat for seat in quick_reads.seats(table_id)}, played)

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
        return self.table.turn_seconds or self.house.turn_seconds

    def spots_of(self, user_id: int) -> list[int]:
        return [spot for spot, seat in self.seats.items() if seat.user_id == user_id]

    def unseat(self, *spots: int) -> None:
        for spot in spots:
            self.seats.pop(spot).delete()


def _at_table(table: Table, stored: Round) -> Round:
    """Give a round the rows that its table has read already."""
    stored.table = table
    if stored.rules_id == table.rules_id:
        stored.rules = table.rules
    if table.shoe and stored.shoe_id == table.shoe_id:
        stored.shoe = table.shoe
    return stored
