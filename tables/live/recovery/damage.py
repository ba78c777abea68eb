"""Telling what is damaged in a table's records, and reading past it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

from django.db import DataError, Error, IntegrityError, connection

from tables.blackjack.shuffle import seed_hash
from tables.houserules.models import RuleVersion
from tables.models import Round, Shoe, Table

from ..played import Played
from ..public_round import ShownRound

T = TypeVar("T")


def is_transient(error: BaseException | None) -> bool:
    """Whether the database or the machine failed, which says nothing about any table."""
    driver = connection.Database  # type: ignore[attr-defined]
    if error is None:
        return False
    if isinstance(error, IntegrityError | DataError | driver.IntegrityError | driver.DataError):
        return False
    if isinstance(error, Error | driver.Error | OSError | MemoryError):
        return True
    return is_transient(error.__cause__ or error.__context__)


def _unless_damaged(read: Callable[[], T]) -> T | None:
    try:
        return read()
    except Exception as error:
        if is_transient(error):
            raise
        return None


def gives_hash(seed: str, published: str) -> bool:
    try:
        return seed_hash(bytes.fromhex(seed)) == published
    except ValueError:
        return False


def finished_replay(stored: Round) -> Played | None:
    """None if the round was interrupted, or if its record no longer leads to an end."""
    if stored.status == Round.Status.BROKEN:
        return None
    played = _unless_damaged(lambda: Played.replay(stored))
    return played if played and played.round.is_over else None


def replays(stored: Round) -> bool:
    return _unless_damaged(lambda: ShownRound.of(Played.replay(stored))) is not None


@dataclass(frozen=True)
class Damage:
    """Those of a table's records that cannot be used."""

    rules: RuleVersion | None
    shoe: Shoe | None
    round: Round | None
    last_round: Round | None

    @classmethod
    def at(cls, table: Table) -> Self:
        round, last = table.round, table.last_round
        rounds = [stored for stored in (round, last) if stored]
        versions = [table.rules, *(stored.rules for stored in rounds), table.former_rules]
        versions.append(table.next_rules)
        shoes = [table.shoe, *(stored.shoe for stored in rounds)]
        return cls(
            rules=next((each for each in versions if each and not each.is_readable), None),
            shoe=next((s for s in shoes if s and not gives_hash(s.seed, s.seed_hash)), None),
            round=round if round and not replays(round) else None,
            last_round=last if last and not replays(last) else None,
        )
