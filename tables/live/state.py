"""Everything about one table, read at one moment."""

from dataclasses import dataclass
from typing import Self

from tables.blackjack.house import House
from tables.models import Seat, Table

from .played import Played


@dataclass
class TableState:
    table: Table
    seats: dict[int, Seat]
    played: Played | None

    @classmethod
    def read(cls, table_id: int) -> Self:
        table = Table.objects.select_related(
            "rule_set", "rules", "shoe", "round__shoe", "last_round__shoe"
        ).get(pk=table_id)
        for stored in (table.round, table.last_round):
            if stored is not None:
                stored.table = table
                if stored.rules_id == table.rules_id:
                    stored.rules = table.rules
        seats = {seat.spot: seat for seat in table.seats.order_by("spot")}
        return cls(table, seats, Played.replay(table.round) if table.round else None)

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
    def clock_seconds(self) -> int:
        if self.is_betting:
            return self.table.bet_seconds or self.house.bet_seconds
        return self.table.turn_seconds or self.house.turn_seconds

    def spots_of(self, user_id: int) -> list[int]:
        return [spot for spot, seat in self.seats.items() if seat.user_id == user_id]

    def unseat(self, *spots: int) -> None:
        for spot in spots:
            self.seats.pop(spot).delete()
