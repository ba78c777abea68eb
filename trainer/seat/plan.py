"""All of a practice round that is not the dealer's doing, fixed before its first move."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from tables.blackjack.cards import Card, format_cards, parse_cards
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    Answer,
    Bet,
    Choice,
    Follow,
    Following,
    Offer,
    OfferChoice,
)
from tables.blackjack.round import Round
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import DEALER, Wager
from trainer.dealing.cash import Wad, read_cash, write_cash
from trainer.dealing.notation import Json, Stack, read_piles, write_piles

from .options import Automatic
from .places import Place, read_place
from .routines import Routines

Decision = Answer | Act | Follow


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
            read_place(stored["place"]),
            read_piles(stored["chips"]),
            read_cash(stored["cash"]),
            parse_cards(stored["card"])[0] if stored["card"] else None,
            Action(stored["request"]) if stored["request"] else None,
        )


@dataclass(frozen=True, slots=True)
class PlannedRound:
    """`cards` begin with the `burn`. The cut card lies behind the first `cut` of them.

    `stakes` are the opening bets and side bets, in the chips that the players put down.
    In a round that `is_taken_over`, the burn is a new dealer's and not a new shoe's.
    """

    cards: tuple[Card, ...]
    stakes: Mapping[Place, Stack] = field(hash=False)
    decisions: tuple[Decision, ...] = ()
    burn: int = 0
    cut: int | None = None
    planted: Planted | None = None
    is_continuous: bool = False
    is_taken_over: bool = False
    automatic: tuple[Automatic, ...] = ()
    routines: Routines | None = None

    @property
    def shoe(self) -> Shoe:
        shoe = Shoe(self.cards, cut=self.cut, to_burn=self.burn, is_continuous=self.is_continuous)
        return shoe if self.is_taken_over else shoe._replace(burn=self.burn)

    @property
    def bets(self) -> list[Bet]:
        """Each owner's comes before those behind it."""
        bets = []
        for opening in sorted({place.opening_bet for place in self.stakes}):
            own = (at for at in self.stakes if at.opening_bet == opening)
            staked = {at.wager: stake_of(self.stakes[at]) for at in own}
            bets.append(Bet(opening.spot, staked.pop(Wager.HAND), staked, opening.bettor))
        return bets

    def as_played(self, round: Round) -> Self:
        """With the decisions that the players made in this round."""
        return replace(self, decisions=tuple(m for m in round.log if isinstance(m, Decision)))

    def decide(self, round: Round, choice: Choice) -> Decision:
        """Found by bettor, since the dealer's order of work may differ from the planner's."""
        whose = choice.spot, choice.bettor
        own = [move for move in self.decisions if (move.spot, move.bettor) == whose]
        if isinstance(choice, OfferChoice):
            answers = (m for m in own if isinstance(m, Answer) and m.offer is choice.offer)
            return next(answers, choice.default)
        made = sum(isinstance(m, Act | Follow) and (m.spot, m.bettor) == whose for m in round.log)
        return next(iter([m for m in own if not isinstance(m, Answer)][made:]), choice.default)

    def to_json(self) -> Json:
        return {
            "cards": format_cards(self.cards),
            "stakes": {str(place): write_piles(chips) for place, chips in self.stakes.items()},
            "decisions": [_write_decision(move) for move in self.decisions],
            "burn": self.burn,
            "cut": self.cut,
            "planted": self.planted and self.planted.to_json(),
            "is_continuous": self.is_continuous,
            "is_taken_over": self.is_taken_over,
            "automatic": list(map(str, self.automatic)),
            **({"routines": self.routines.to_json()} if self.routines else {}),
        }

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            parse_cards(stored["cards"]),
            {Place.parse(place): read_piles(chips) for place, chips in stored["stakes"].items()},
            tuple(map(_read_decision, stored["decisions"])),
            stored["burn"],
            stored["cut"],
            stored["planted"] and Planted.from_json(stored["planted"]),
            stored.get("is_continuous", False),
            stored.get("is_taken_over", False),
            tuple(map(Automatic, stored.get("automatic", ()))),
            Routines.from_json(stored["routines"]) if "routines" in stored else None,
        )


def _write_decision(move: Decision) -> Json:
    written = {"spot": move.spot, "amount": move.amount and format_amount(move.amount)}
    whose = {"bettor": move.bettor} if move.bettor else {}
    match move:
        case Act():
            return {**written, "action": move.action}
        case Follow():
            return {**written, **whose, "answer": move.answer}
        case Answer():
            return {**written, **whose, move.offer: move.accept}


def _read_decision(stored: Json) -> Decision:
    spot, bettor = stored["spot"], stored.get("bettor", OWNER)
    amount = stored["amount"] and parse_amount(stored["amount"])
    if "action" in stored:
        return Act(spot, Action(stored["action"]), amount)
    if "answer" in stored:
        return Follow(spot, bettor, Following(stored["answer"]), amount)
    offer = next(offer for offer in Offer if offer in stored)
    return Answer(spot, offer, stored[offer], amount, bettor)
