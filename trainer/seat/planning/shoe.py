"""The shoe of a shift, as it is carried from one round to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from tables.blackjack.cards import DECK, Card, format_cards, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.round import Round
from trainer.dealing.notation import Json, Stack

from ..places import Place
from ..plan import PlannedRound

# Behind the cut card, for each hand and the dealer's. An average hand takes under three.
_KEPT_FOR_A_HAND = 5
_SPARE = 4


@dataclass(frozen=True, slots=True)
class ShiftShoe:
    """The cards that are left, of which `cut` are in front of the cut card."""

    cards: tuple[Card, ...]
    cut: int
    burn: int = 0
    is_continuous: bool = False
    is_taken_over: bool = False

    @classmethod
    def shuffled(cls, house: House, players: int, random: Random) -> Self:
        cards = DECK * house.rules.decks
        cards = tuple(random.sample(cards, len(cards)))
        if house.shuffler == "continuous":
            return cls(cards, 0, is_continuous=True)
        kept = _KEPT_FOR_A_HAND * (players + 1) + _SPARE
        cut = min(len(cards) * house.penetration // 100, len(cards) - kept)
        return cls(cards, max(cut, house.burn), house.burn)

    def to_json(self) -> Json:
        return {"cards": format_cards(self.cards), "cut": self.cut, "burn": self.burn}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(parse_cards(stored["cards"]), stored["cut"], stored["burn"])

    def taken_over(self, random: Random, burn: int = 1) -> Self:
        """As a dealer finds it who relieves another: partly dealt, and with any card to burn."""
        gone = random.randint(0, self.cut // 3)
        return replace(
            self, cards=self.cards[gone:], cut=self.cut - gone, burn=burn, is_taken_over=True
        )

    def plan(self, stakes: Mapping[Place, Stack]) -> PlannedRound:
        """Over all of its cards, with nothing decided yet."""
        return PlannedRound(
            self.cards,
            stakes,
            burn=self.burn,
            cut=self.cut,
            is_continuous=self.is_continuous,
            is_taken_over=self.is_taken_over,
        )

    def ending_now(self, players: int, random: Random) -> Self:
        """With the cut card somewhere in the opening deal of the next round."""
        return replace(self, cut=min(self.cut, self.burn + random.randint(0, 2 * players)))


def cut_down(plan: PlannedRound, round: Round) -> tuple[PlannedRound, ShiftShoe | None]:
    """A plan over the whole shoe, with just the cards it needs; and what is left, if not cut."""
    drawn, (*cards, last) = round.shoe.position, plan.cards
    needed = replace(plan, cards=(*cards[: drawn + _SPARE], last))
    if round.shoe.cut_card_is_out:
        # A dealer who voids the round at once draws fewer cards, and must still meet the cut card.
        return (replace(needed, cut=plan.burn) if round.is_void else needed), None
    assert plan.cut is not None
    is_last_shown = plan.planted is not None and plan.planted.card == last
    left = tuple(cards[drawn:]) if is_last_shown else plan.cards[drawn:]
    return replace(needed, cut=None), ShiftShoe(left, plan.cut - drawn)
