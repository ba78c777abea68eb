"""One example: a few cards and choices, played out by the engine."""

from collections.abc import Mapping
from typing import NamedTuple

from tables.blackjack.cards import DECK, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.moves import (
    OWNER,
    Bet,
    Choice,
    Follow,
    FollowChoice,
    Following,
    Offer,
    PlayerMove,
)
from tables.blackjack.round import Round
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.shoe import Shoe
from tables.blackjack.view import public_view
from tables.felt.felt import Felt, ShownHand, ShownSpot, Stake
from tables.felt.of_round import felt_of

_BACKER = 1


class Example(NamedTuple):
    """A finished round on one spot, with only the reader's stakes on it.

    `hand` is its first, and `stake` that hand's.
    """

    felt: Felt
    net: Amount
    is_behind: bool = False

    @property
    def spot(self) -> ShownSpot:
        return self.felt.spots[0]

    @property
    def hand(self) -> ShownHand:
        return self.spot.hands[0]

    @property
    def stake(self) -> Stake:
        return self.hand.stakes[0]

    @property
    def outcome(self) -> str:
        assert self.stake.settlement
        return self.stake.settlement.outcome


def play(
    house: House,
    bet: Amount,
    player: str,
    dealer: str,
    *,
    doubled: int | None = None,
    surrenders: bool = False,
    accepts: Offer | None = None,
    side_bets: Mapping[str, Amount] = {},
    follows: Following | None = None,
) -> Example:
    """The hands of a split are written with a comma between them.

    With `follows`, the reader bets behind the player, and gives that answer.
    """
    hands = [parse_cards(hand) for hand in player.split(",")]
    spot = SpotScript(hands, doubled=doubled, surrenders=surrenders, accepts=accepts)
    script = Script.of(parse_cards(dealer), spot)
    reader = _BACKER if follows else OWNER
    bets = [Bet(1, bet, side_bets, bettor) for bettor in range(reader + 1)]

    def decide(round: Round, choice: Choice) -> PlayerMove:
        if follows and isinstance(choice, FollowChoice):
            return Follow(choice.spot, reader, follows)
        return choice.default

    round = script.play(house.start(_shoe_for(house, script)), bets, decide)
    assert script.was_followed(round)
    felt = felt_of(house, public_view(round), is_told=True, is_compact=True).with_hands(
        lambda hand: hand._replace(stakes=tuple(s for s in hand.stakes if s.bettor == reader))
    )
    return Example(felt, round.spot(1).bettor(reader).net, is_behind=reader != OWNER)


def _shoe_for(house: House, script: Script) -> Shoe:
    """With the script's cards at the bottom, where no hit that it left out can take one."""
    planned = [card for cards in script.cards.values() for card in cards]
    return Shoe(tuple(sorted(DECK * house.rules.decks, key=lambda card: card in planned)))
