"""One example: a few cards and choices, played out by the engine."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.blackjack.cards import DECK, Card, Total, parse_cards, total_of
from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount, Odds
from tables.blackjack.moves import Bet, Offer
from tables.blackjack.round import Round
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import Pay, Settlement, Wager
from tables.wording.names import OUTCOMES, WAGERS, total_text


@dataclass(frozen=True)
class Holding:
    cards: tuple[Card, ...]

    @property
    def total(self) -> Total:
        return total_of(self.cards)

    @property
    def called(self) -> str:
        return total_text(self.total)

    @property
    def called_last(self) -> str:
        return total_text(self.total.as_called(is_last=True))

    @property
    def first_two(self) -> "Holding":
        return Holding(self.cards[:2])


@dataclass(frozen=True)
class SettledStake:
    """How one stake ended."""

    step: Settlement
    chips: tuple[Pile, ...]

    @property
    def name(self) -> str:
        wager = self.step.wager
        return str(OUTCOMES[self.step.outcome] if wager is Wager.HAND else WAGERS[wager])

    @property
    def odds(self) -> Odds | None:
        return self.step.odds if isinstance(self.step, Pay) else None

    @property
    def returned(self) -> Amount:
        return self.step.stake + self.step.net


class PlayedHand(NamedTuple):
    held: Holding
    doubled: bool
    result: SettledStake


@dataclass(frozen=True)
class Example:
    house: House
    round: Round

    @property
    def dealer(self) -> Holding:
        return Holding(self.round.dealer)

    @property
    def hands(self) -> list[PlayedHand]:
        return [
            PlayedHand(Holding(hand.cards), hand.doubled, self.result(Wager.HAND, index))
            for index, hand in enumerate(self.round.spot(1).hands)
        ]

    @property
    def hand(self) -> PlayedHand:
        return self.hands[0]

    @property
    def insurance(self) -> SettledStake | None:
        insured = any(step.wager is Wager.INSURANCE for step in self.round.settlements)
        return self.result(Wager.INSURANCE) if insured else None

    @property
    def net(self) -> Amount:
        return self.round.spot(1).net

    def result(self, wager: str, hand: int = 0) -> SettledStake:
        step = next(s for s in self.round.settlements if (s.wager, s.hand) == (wager, hand))
        return SettledStake(step, self.house.chips.stack(step.stake))


def play(
    house: House,
    bet: Amount,
    player: str,
    dealer: str,
    *,
    doubled: int | None = None,
    surrenders: bool = False,
    accepts: Offer | None = None,
) -> Example:
    """The hands of a split are written with a comma between them."""
    hands = [parse_cards(hand) for hand in player.split(",")]
    spot = SpotScript(hands, doubled=doubled, surrenders=surrenders, accepts=accepts)
    script = Script.of(parse_cards(dealer), spot)
    round = script.play(house.start(Shoe(DECK)), [Bet(1, bet)])
    assert script.was_followed(round)
    return Example(house, round)
