"""Real rounds for questions: dealt by the engine, stored in their written form, and replayed."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, SUITS, Card
from tables.blackjack.formats import written
from tables.blackjack.formats.transcript import transcribe
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Bet, Choice, PlayerMove
from tables.blackjack.round import Round
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS
from trainer.dealing.notation import Json

Player = Callable[[Round, Choice], PlayerMove]

TENS = "TJQK"

# More than seven spots can draw, and quicker than shuffling a whole shoe.
_CARDS_IN_RESERVE = 150


def cards_of(house: House, ranks: Iterable[str], random: Random) -> tuple[Card, ...] | None:
    """Cards of these ranks in any suits, or None if the house's shoe does not hold so many."""
    cards: list[Card] = []
    for rank in ranks:
        left = [suit for suit in SUITS if cards.count(Card(rank, suit)) < house.rules.decks]
        if not left:
            return None
        cards.append(Card(rank, random.choice(left)))
    return tuple(cards)


def in_dealing_order(house: House, spots: Sequence[str], dealer: str) -> str:
    """Each spot's ranks and the dealer's, merged as they leave the shoe."""
    dealt = 2 if house.rules.hole_card == "peek" else 1
    return "".join(
        [
            *(ranks[0] for ranks in spots),
            dealer[0],
            *(ranks[1] for ranks in spots),
            dealer[1:dealt],
            *(ranks[2:] for ranks in spots),
            dealer[dealt:],
        ]
    )


def play_round(
    house: House, bets: Sequence[Bet], top: Sequence[Card], player: Player, random: Random
) -> Round | None:
    """A round played to its end from a shoe that begins with `top`, if the shoe allows it.

    The bets are on spots 1, 2, 3 and so on, as in a written round.
    """
    rest = Counter(DECK * house.rules.decks)
    rest.subtract(top)
    if min(rest.values()) < 0:
        return None
    below = random.sample(list(rest.elements()), min(rest.total(), _CARDS_IN_RESERVE))
    round = dealer.play(house.start(Shoe((*top, *below))), *bets, CLOSE_BETS)
    while round.choices:
        round = dealer.play(round, player(round, round.choices[0]))
    return None if round.is_void else round


def write_round(round: Round) -> Json:
    """Without its rules, which the attempt's rule version holds."""
    return {key: value for key, value in transcribe(round).items() if key != "rules"}


def read_round(house: House, stored: Json) -> Round:
    return _replayed(house, json.dumps(stored))


@lru_cache(maxsize=64)
def _replayed(house: House, stored: str) -> Round:
    """One answer poses, explains and diagnoses the same round."""
    round = {**json.loads(stored), "rules": house.rules.to_mapping()}
    return written.settle(round, house.procedure)


def states_of(house: House, round: Round) -> Iterator[Round]:
    """A round as it stood before each entry of its log, and then at its end."""
    state = house.start(Shoe(round.shoe.cards))
    yield state
    for move in round.log:
        state = dealer.apply(state, move)
        yield state
