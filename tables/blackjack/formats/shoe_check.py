"""Rebuild a shoe from its seed, and hold a record's cards against their places."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ..cards import Card
from ..errors import IllegalError, Problem
from ..shoe import Shoe
from ..shuffle import seed_hash
from .shoe_record import Ending, RecordedRound, ShoeRecord


class Place(NamedTuple):
    """Numbered from 1. The shuffled discards carry on from the shoe's last place."""

    number: int
    card: Card
    is_burned: bool = False


@dataclass(frozen=True, slots=True)
class RebuiltShoe:
    """The cut card lies behind place `cut`. A continuous shuffler has none."""

    size: int
    cut: int | None
    rounds: tuple[tuple[RecordedRound, tuple[Place, ...]], ...]
    undealt: tuple[Place, ...]


def check(record: ShoeRecord, noted_hash: str | None = None) -> RebuiltShoe:
    """Raises IllegalError for the first thing that differs."""
    seed = bytes.fromhex(record.seed)
    if seed_hash(seed) != record.hash:
        raise IllegalError(Problem.SEED_NOT_HASHED)
    if noted_hash is not None and noted_hash != record.hash:
        raise IllegalError(Problem.OTHER_HASH_NOTED)

    shoe = Shoe.from_seed(seed, record.decks, burn=record.burn, penetration=record.penetration)
    assert shoe.cut is not None
    rounds, drawn, previous = [], 0, 0
    for round in record.rounds:
        _check_start(round, previous, drawn, shoe.cut)
        places = tuple(_drawn_in(round, shoe))
        rounds.append((round, places))
        drawn, previous = drawn + len(places), round.number
    if record.drawn != drawn:
        raise IllegalError(Problem.WRONG_CARD_COUNT, place=record.drawn, expected=drawn)
    undealt = (Place(number, card) for number, card in enumerate(shoe.cards[drawn:], drawn + 1))
    cut = None if record.is_continuous else shoe.cut
    return RebuiltShoe(len(shoe.cards), cut, tuple(rounds), tuple(undealt))


def _check_start(round: RecordedRound, previous: int, drawn: int, cut: int) -> None:
    if round.number <= previous:
        raise IllegalError(Problem.ROUND_OUT_OF_ORDER, round=round.number, previous=previous)
    if round.start != drawn:
        raise IllegalError(
            Problem.ROUND_MISPLACED, round=round.number, place=round.start + 1, expected=drawn + 1
        )
    if round.start > cut:
        raise IllegalError(Problem.ROUND_BEHIND_CUT_CARD, round=round.number)


def _places_from(round: RecordedRound, shoe: Shoe) -> Iterator[Place]:
    """All that a round could draw: the rest of the shoe, then the discards of earlier rounds."""
    size, start = len(shoe.cards), round.start
    first_dealt = max(start, shoe.burn) + round.relief_burn
    for index in range(start, size):
        yield Place(index + 1, shoe.cards[index], is_burned=index < first_dealt)
    discards = Shoe(shoe.cards, shoe.seed, discards=start).refill().cards[size:]
    for index, card in enumerate(discards):
        yield Place(size + index + 1, card, is_burned=index < shoe.burn)


def _drawn_in(round: RecordedRound, shoe: Shoe) -> Iterator[Place]:
    places = _places_from(round, shoe)
    for number, card in enumerate(round.cards, 1):
        while (place := next(places, None)) and place.is_burned:
            yield place
        if place is None:
            raise IllegalError(Problem.CARD_BEYOND_SHOE, round=round.number, number=number)
        if place.card != card:
            raise IllegalError(
                Problem.WRONG_CARD,
                round=round.number,
                number=number,
                card=str(card),
                expected=str(place.card),
                place=place.number,
            )
        yield place
    if round.ending is Ending.OUT_OF_CARDS:
        for place in places:
            if not place.is_burned:
                raise IllegalError(Problem.CARDS_WERE_LEFT, round=round.number, place=place.number)
            yield place
    elif not round.cards:
        # A round makes any burn as it opens, even if it is then called off.
        yield from takewhile(lambda place: place.is_burned, places)
