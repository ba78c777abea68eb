"""A round as far as it has been composed. Until it is finished, it is a line of its own kind."""

import json
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, Self

from tables.blackjack.cards import parse_cards
from tables.blackjack.money import parse_amount
from tables.blackjack.moves import OWNER, Offer
from tables.blackjack.reading import list_of, mapping, record, text
from tables.blackjack.steps import DEALER
from tables.lib.amounts import display_amount

UNFINISHED = "unfinished"
CARD, PLAY = "card", "play"
YES, NO = "yes", "no"

# By name, such as "card-0", "play-1" or "insurance". A word is a card, or such as "double 5".
Picks = dict[str, str]


class Address(NamedTuple):
    """Of one pick. It names a place, so that a change elsewhere moves no card to another."""

    spot: int
    bettor: int
    name: str

    def __str__(self) -> str:
        return f"{self.spot}-{self.bettor}-{self.name}"


@dataclass
class Bettor:
    """Stakes are as they were typed. A spot's cards are among its owner's picks."""

    bet: str
    side_bets: dict[str, str] = field(default_factory=dict)
    picks: Picks = field(default_factory=dict)


@dataclass
class Draft:
    """`shoe` has the cards of a written round that have yet to be given their places."""

    spots: list[list[Bettor]]
    dealer: Picks = field(default_factory=dict)
    shoe: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, line: object) -> Self:
        """From a parsed line of either kind. Raises BlackjackError."""
        given = mapping(line)
        if UNFINISHED in given:
            readers = {"spots": list_of(list_of(_bettor)), "dealer": _words, "shoe": list_of(text)}
            own = record(given[UNFINISHED], readers, required=readers)
            spots = [list(spot) for spot in own["spots"] if spot]
            return cls(spots, own["dealer"], list(own["shoe"]))
        owners = list_of(mapping)(given.get("spots"))
        spots = [
            list(list_of(_written_bettor)([owner, *list_of(mapping)(owner.get("behind", []))]))
            for owner in owners
        ]
        return cls(spots, shoe=list(map(str, parse_cards(given.get("cards", "")))))

    @property
    def line(self) -> str:
        return json.dumps({UNFINISHED: asdict(self)})

    def picks_at(self, spot: int, bettor: int = OWNER) -> Picks:
        return self.dealer if spot == DEALER else self.spots[spot - 1][bettor].picks

    def bets_only(self) -> "Draft":
        spots = [[Bettor(each.bet, dict(each.side_bets)) for each in spot] for spot in self.spots]
        return Draft(spots)


def is_unfinished(line: object) -> bool:
    return isinstance(line, dict) and UNFINISHED in line


def _words(value: object) -> dict[str, str]:
    return {name: text(word) for name, word in mapping(value).items()}


def _bettor(value: object) -> Bettor:
    return Bettor(**record(value, {"bet": text, "side_bets": _words, "picks": _words}, ["bet"]))


def _written_bettor(value: object) -> Bettor:
    """An offer that a written round leaves out is declined."""
    written = mapping(value)
    plays = list_of(text)(written.get("actions", written.get("answers", [])))
    picks = {f"{PLAY}-{number}": word for number, word in enumerate(plays)}
    picks |= {str(offer): YES if written.get(offer) else NO for offer in Offer}
    if written.get(Offer.INSURANCE):
        picks[Offer.INSURANCE] = f"{YES} {_typed(written[Offer.INSURANCE])}"
    sides = mapping(written.get("side_bets", {}))
    return Bettor(_typed(written.get("bet")), {n: _typed(s) for n, s in sides.items()}, picks)


def _typed(amount: object) -> str:
    return display_amount(parse_amount(amount))
