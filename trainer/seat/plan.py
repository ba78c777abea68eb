"""All of a practice round that is not the dealer's doing, fixed before its first move."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from tables.blackjack.cards import Card, format_cards, parse_cards
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.moves import Act, Action, Answer, Bet, Choice, Offer, OfferChoice
from tables.blackjack.round import Round
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import DEALER
from trainer.dealing.cash import Wad, read_cash, write_cash
from trainer.dealing.notation import Json, Stack, read_piles, write_piles

from .moves import HAND_PARTS, PLACES, Place


@dataclass(frozen=True, slots=True)
class Planted:
    """An incident that begins when the round's log is `at` long.

    `chips` are what lies at its place until it is mended.
    """

    name: str
    at: int
    place: Place | None = None
    chips: Stack = ()
    cash: Wad = ()
    card: Card | None = None
    request: Action | None = None

    @property
    def spot(self) -> int:
        return self.place.spot if self.place else DEALER

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "at": self.at,
            "place": self.place and str(self.place),
            "chips": write_piles(self.chips),
            "cash": write_cash(self.cash),
            "card": self.card and str(self.card),
            "request": self.request,
        }

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            stored["name"],
            stored["at"],
            PLACES.get(stored["place"]),
            read_piles(stored["chips"]),
            read_cash(stored["cash"]),
            parse_cards(stored["card"])[0] if stored["card"] else None,
            Action(stored["request"]) if stored["request"] else None,
        )


@dataclass(frozen=True, slots=True)
class PlannedRound:
    """`cards` begin with the `burn`. The cut card lies behind the first `cut` of them.

    `stakes` are the opening bets and side bets, in the chips that the players put down.
    """

    cards: tuple[Card, ...]
    stakes: Mapping[Place, Stack] = field(hash=False)
    decisions: tuple[Answer | Act, ...] = ()
    burn: int = 0
    cut: int | None = None
    planted: Planted | None = None

    @property
    def shoe(self) -> Shoe:
        return Shoe(self.cards, cut=self.cut, to_burn=self.burn)

    @property
    def bets(self) -> list[Bet]:
        bets = []
        for spot in sorted({place.spot for place in self.stakes}):
            own = {at.part: stake_of(chips) for at, chips in self.stakes.items() if at.spot == spot}
            side_bets = {bet: own[bet] for bet in SIDE_BETS if bet in own}
            bets.append(Bet(spot, own[HAND_PARTS[0]], side_bets))
        return bets

    def as_played(self, round: Round) -> Self:
        """With the decisions that the players made in this round."""
        return replace(self, decisions=tuple(m for m in round.log if isinstance(m, Answer | Act)))

    def decide(self, round: Round, choice: Choice) -> Answer | Act:
        """Found by spot, since the dealer's order of work may differ from the planner's."""
        own = [move for move in self.decisions if move.spot == choice.spot]
        if isinstance(choice, OfferChoice):
            answers = (m for m in own if isinstance(m, Answer) and m.offer is choice.offer)
            return next(answers, choice.default)
        made = sum(isinstance(move, Act) and move.spot == choice.spot for move in round.log)
        return next(iter([move for move in own if isinstance(move, Act)][made:]), choice.default)

    def to_json(self) -> Json:
        return {
            "cards": format_cards(self.cards),
            "stakes": {str(place): write_piles(chips) for place, chips in self.stakes.items()},
            "decisions": [_write_decision(move) for move in self.decisions],
            "burn": self.burn,
            "cut": self.cut,
            "planted": self.planted and self.planted.to_json(),
        }

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            parse_cards(stored["cards"]),
            {PLACES[place]: read_piles(chips) for place, chips in stored["stakes"].items()},
            tuple(map(_read_decision, stored["decisions"])),
            stored["burn"],
            stored["cut"],
            stored["planted"] and Planted.from_json(stored["planted"]),
        )


def _write_decision(move: Answer | Act) -> Json:
    what = {"action": move.action} if isinstance(move, Act) else {move.offer: move.accept}
    return {"spot": move.spot, **what, "amount": move.amount and format_amount(move.amount)}


def _read_decision(stored: Json) -> Answer | Act:
    amount = stored["amount"] and parse_amount(stored["amount"])
    if "action" in stored:
        return Act(stored["spot"], Action(stored["action"]), amount)
    offer = next(offer for offer in Offer if offer in stored)
    return Answer(stored["spot"], offer, stored[offer], amount)
