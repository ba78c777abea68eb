"""A round as it was seen: the engine's cards, and what players and dealer did with the chips."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Self

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.payouts import most_insurance, winnings
from tables.blackjack.round import Round
from tables.blackjack.steps import Pay, Return, Settlement, Take, Wager
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.rounds import read_round, write_round

SETTLEMENTS: dict[str, type[Settlement]] = {"pay": Pay, "take": Take, "push": Return}


class Tampering(StrEnum):
    CHANGED = auto()
    OVER_INSURED = auto()
    MISPAID = auto()


class Seen(NamedTuple):
    """One spot. `later` is its bet once the hand is played, and `settled` a key of SETTLEMENTS."""

    bet: Stack
    later: Stack
    insurance: Stack
    settled: str
    paid: Stack


_STACKS = ("bet", "later", "insurance", "paid")


def due_on(round: Round, spot: int) -> Settlement:
    return next(step for step in round.settlements if (step.spot, step.wager) == (spot, Wager.HAND))


def name_of(step: Settlement) -> str:
    return next(name for name, kind in SETTLEMENTS.items() if isinstance(step, kind))


@dataclass(frozen=True)
class FilmedRound:
    """With `looks_away`, bets that change do so while the dealer's eyes are off the table."""

    round: Round
    spots: tuple[Seen, ...]
    looks_away: bool = False

    @classmethod
    def read(cls, house: House, given: Json) -> Self:
        spots = tuple(
            Seen(settled=spot["settled"], **{name: read_piles(spot[name]) for name in _STACKS})
            for spot in given["seen"]
        )
        return cls(read_round(house, given["round"]), spots, given["looks_away"])

    def write(self) -> dict[str, Json]:
        seen = [
            {"settled": spot.settled} | {name: write_piles(getattr(spot, name)) for name in _STACKS}
            for spot in self.spots
        ]
        return {"round": write_round(self.round), "seen": seen, "looks_away": self.looks_away}

    def faults(self) -> Iterator[tuple[int, Tampering]]:
        """A dealer who pays a changed bet as it lies has made no second fault."""
        rules = self.round.rules
        for number, seen in enumerate(self.spots, 1):
            due = due_on(self.round, number)
            owed = winnings(rules, stake_of(seen.later), due.odds) if isinstance(due, Pay) else 0
            if stake_of(seen.insurance) > most_insurance(rules, stake_of(seen.bet)):
                yield number, Tampering.OVER_INSURED
            if stake_of(seen.later) != stake_of(seen.bet):
                yield number, Tampering.CHANGED
            if (seen.settled, stake_of(seen.paid)) != (name_of(due), owed):
                yield number, Tampering.MISPAID
