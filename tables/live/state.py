"""Everything about one table, read at one moment."""

from dataclasses import dataclass
from typing import Self

from tables import rows
from tables.blackjack.house import House
from tables.blackjack.round import Stage
from tables.houserules.models import RuleSet, RuleVersion
from tables.models import Round, Seat, Shoe, Table

from . import replays
from .played import Played


@dataclass
class TableState:
    table: Table
    seats: dict[int, Seat]
    played: Played | None

    @classmethod
    def read(cls, table_id: int, *, lock: bool = False) -> Self:
        # One row at a time: a join that waited for the lock would return the rows from before.
        table = rows.get(Table, table_id, lock=lock)
        table.rule_set = rows.get(RuleSet, table.rule_set_id)
        table.rules = rows.get(RuleVersion, table.rules_id)
        if table.shoe_id is not None:
            table.shoe = rows.get(Shoe, table.shoe_id)
        played = None
        if table.round_id is not None:
            table.round = _read_round(table, table.round_id)
            played = replays.resume(table.round)
        seats = sorted(rows.find(Seat, "table_id", [table_id]), key=lambda seat: seat.spot)
        return cls(table, {seat.spot: seat for seat in seats}, played)

    def last_played(self) -> Played | None:
        table = self.table
        if table.last_round_id is None:
            return None
        if not Table.last_round.is_cached(table):
            table.last_round = _read_round(table, table.last_round_id)
        assert table.last_round is not None
        return replays.resume(table.last_round)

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
        return self.table.rules_id != self.table.rule_set.newest_id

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


def _read_round(table: Table, round_id: int) -> Round:
    stored = rows.get(Round, round_id)
    stored.table = table
    if stored.rules_id == table.rules_id:
        stored.rules = table.rules
    if table.shoe and stored.shoe_id == table.shoe_id:
        stored.shoe = table.shoe
    return stored
