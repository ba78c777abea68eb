"""Players for practice rounds. They play sensibly by rule of thumb, not by a computed chart."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from tables.blackjack.cards import RANKS
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.moves import Act, Action, Answer, Bet, Choice, OfferChoice, PlayerMove
from tables.blackjack.round import Hand, Round
from tables.blackjack.steps import DEALER
from trainer.drills.rounds import TENS as TENS
from trainer.drills.rounds import Player, cards_of, play_round

from .bets import choose_bet


@dataclass(frozen=True)
class SensiblePlayer:
    """Takes an offer `takes_offers` of the time, and keeps to `actions` where it can."""

    random: Random
    takes_offers: float = 0.4
    actions: Collection[Action] = tuple(Action)

    def __call__(self, round: Round, choice: Choice) -> PlayerMove:
        if isinstance(choice, OfferChoice):
            hand = round.spot(choice.spot).hands[0]
            is_tempted = choice.stake is not None or hand.is_blackjack or _is_hopeless(hand)
            accepts = is_tempted and self.random.random() < self.takes_offers
            return Answer(choice.spot, choice.offer, accepts)
        hand = round.spot(choice.spot).hands[choice.hand]
        wishes = _wishes(hand, 11 if round.up_card.is_ace else round.up_card.points)
        allowed = (wish for wish in wishes if wish in choice.options and wish in self.actions)
        return Act(choice.spot, next(allowed, Action.STAND))


def _is_hopeless(hand: Hand) -> bool:
    return not hand.total.is_soft and hand.total.best in (15, 16)


def _wishes(hand: Hand, up: int) -> list[Action]:
    total, first = hand.total, hand.cards[0].points
    stands_on = 18 if total.is_soft else 12 if up <= 6 else 17
    wanted = {
        Action.SPLIT: first in (1, 8) or (first in (2, 3, 6, 7, 9) and up <= 7),
        Action.SURRENDER: _is_hopeless(hand) and up >= 10,
        Action.DOUBLE: total.best in (10, 11) and up < total.best,
        Action.HIT: total.best < stands_on,
    }
    return [action for action, is_wanted in wanted.items() if is_wanted]


def place_bets(house: House, spots: int, random: Random, side_bet: str | None = None) -> list[Bet]:
    """On spots 1, 2, 3 and so on. Most of them also stake the least on `side_bet`."""
    bets = []
    for number in range(1, spots + 1):
        amount = stake_of(choose_bet(house, house.rules.blackjack_pays, random))
        sides = {}
        if side_bet and random.random() < 0.8:
            sides[side_bet] = house.side_bet_limits[side_bet].least
        bets.append(Bet(number, amount, sides))
    return bets


def deal_round(
    house: House,
    bets: Sequence[Bet],
    player: Player,
    random: Random,
    wanted: Mapping[int, Sequence[str]] = {},
) -> Round | None:
    """`wanted` gives a spot, or DEALER, the ranks to choose its first and second cards from."""
    places = [*(bet.spot for bet in bets), DEALER]
    order = [(place, card) for card in (0, 1) for place in places]
    ranks = [random.choice(wanted.get(place, (RANKS, RANKS))[card]) for place, card in order]
    top = cards_of(house, ranks, random)
    return play_round(house, bets, top, player, random) if top else None
