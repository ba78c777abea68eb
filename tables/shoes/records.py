"""A retired shoe's record, replayed from what the table stored."""

import logging

from tables.blackjack.round import Round
from tables.blackjack.shoe_record import Ending, RecordedRound, ShoeRecord
from tables.blackjack.steps import Deal, Void
from tables.live.played import Played
from tables.models import Shoe

log = logging.getLogger(__name__)


def record_of(shoe: Shoe) -> ShoeRecord:
    """The only way by which a seed leaves the house."""
    if shoe.retired_at is None:
        raise ValueError(f"shoe {shoe.pk} is still in play")
    rounds = []
    for stored in shoe.rounds.order_by("pk"):
        stored.rules = shoe.rules
        try:
            rounds.append(recorded(stored.pk, stored.position, Played.replay(stored).round))
        except (ValueError, LookupError):
            # The gap then fails the check, which tells a player more than an error page would.
            log.exception("Round %s cannot be replayed", stored.pk)
    house = shoe.rules.house
    return ShoeRecord(
        shoe=shoe.pk,
        decks=house.rules.decks,
        burn=house.burn,
        penetration=house.penetration,
        hash=shoe.seed_hash,
        seed=shoe.seed,
        drawn=shoe.position,
        rounds=tuple(rounds),
    )


def recorded(number: int, start: int, round: Round) -> RecordedRound:
    if not round.is_over:
        raise ValueError(f"round {number} does not end")
    voids = (Ending(step.reason) for step in round.log if isinstance(step, Void))
    cards = tuple(step.card for step in round.log if isinstance(step, Deal) and step.card)
    return RecordedRound(number, start, next(voids, Ending.SETTLED), cards)
