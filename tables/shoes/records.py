"""A retired shoe's record, replayed from what the table stored."""

import logging
import re
from itertools import takewhile

from tables import models
from tables.blackjack.formats.shoe_record import Ending, RecordedRound, ShoeRecord
from tables.blackjack.round import Round
from tables.blackjack.steps import Burn, Deal, Void
from tables.live.recovery.damage import finished_replay
from tables.models import Shoe

log = logging.getLogger(__name__)


def has_record(shoe: Shoe) -> bool:
    """Not if its seed is no longer a seed, or its rules cannot be read."""
    return bool(re.fullmatch("[0-9a-f]{64}", shoe.seed)) and shoe.rules.is_readable


def record_of(shoe: Shoe) -> ShoeRecord:
    """The only way by which a seed leaves the house. It ends where an interrupted round began."""
    if shoe.retired_at is None:
        raise ValueError(f"shoe {shoe.pk} is still in play")
    rounds = []
    for stored in shoe.rounds.exclude(status=models.Round.Status.BROKEN).order_by("pk"):
        stored.rules = shoe.rules
        if played := finished_replay(stored):
            rounds.append(recorded(stored.pk, stored.position, played.round))
        else:
            # The gap then fails the check, which tells a player more than an error page would.
            log.error("Round %s cannot be replayed", stored.pk)
    house = shoe.rules.house
    is_continuous = house.shuffler == "continuous"
    return ShoeRecord(
        shoe=shoe.pk,
        decks=house.rules.decks,
        burn=0 if is_continuous else house.burn,
        penetration=0 if is_continuous else house.penetration,
        hash=shoe.seed_hash,
        seed=shoe.seed,
        drawn=shoe.position,
        rounds=tuple(rounds),
        shuffler=house.shuffler,
    )


def recorded(number: int, start: int, round: Round) -> RecordedRound:
    if not round.is_over:
        raise ValueError(f"round {number} does not end")
    voids = (Ending(step.reason) for step in round.log if isinstance(step, Void))
    cards = tuple(step.card for step in round.log if isinstance(step, Deal) and step.card)
    opening = takewhile(lambda step: not isinstance(step, Deal), round.log)
    relief_burn = list(opening).count(Burn()) > (0 if start else round.shoe.burn)
    return RecordedRound(number, start, next(voids, Ending.SETTLED), cards, relief_burn)
