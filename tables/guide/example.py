"""One example: a few cards and choices, played out by the engine."""

from typing import NamedTuple

from tables.blackjack.cards import DECK, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.moves import Bet, Offer
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.shoe import Shoe
from tables.blackjack.view import public_view
from tables.felt.felt import Felt, ShownHand, ShownSpot, Stake
from tables.felt.of_round import felt_of


class Example(NamedTuple):
    """A finished round on one spot. `hand` is its first, and `stake` that hand's."""

    felt: Felt
    net: Amount

    @property
    def spot(self) -> ShownSpot:
        return self.felt.spots[0]

    @property
    def hand(self) -> ShownHand:
        return self.spot.hands[0]

    @property
    def stake(self) -> Stake:
        return self.hand.stakes[0]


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
    felt = felt_of(house, public_view(round), is_told=True, is_compact=True)
    return Example(felt, round.spot(1).net)
