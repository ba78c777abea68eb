"""Real rounds for questions: dealt by the engine, stored in their written form, and replayed."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain, product
from random import Random
from typing import Any

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, RANKS, SUITS, Card
from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats import written
from tables.blackjack.formats.transcript import transcribe
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Bet
from tables.blackjack.procedure import opening_deal
from tables.blackjack.round import Round
from tables.blackjack.scripting import Decide, Script, SpotScript, stay_silent
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import DEALER
from trainer.dealing.notation import Json
from trainer.dealing.players import Player

from .ranks import NO_ACES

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


def deal_scripted(
    house: House,
    script: Script,
    random: Random,
    bets: Sequence[Bet] = (),
    decide: Decide = stay_silent,
) -> Round | None:
    """None unless every spot could play as its script says. With no `bets`, all bet the least."""
    bets = bets or [Bet(spot, house.limits.least) for spot in script.spots]
    round = _play(house, script, bets, decide, random)
    return round if round and script.was_followed(round) else None


def deal_alone(house: House, spot: SpotScript, random: Random, up_card: str = "") -> Round | None:
    """One spot, against a dealer who has no blackjack."""
    dealer = (up_card or random.choice(NO_ACES)) + random.choice("789")
    return deal_scripted(house, Script.of(dealer, spot), random)


def deal_to(
    player: Player, bets: Sequence[Bet], pools: Mapping[int, Sequence[str]]
) -> Round | None:
    """`pools` gives a spot, or DEALER, the ranks to choose its first and second cards from."""
    ranks = dict.fromkeys((*(bet.spot for bet in bets), DEALER), "")
    for card, place in product((0, 1), ranks):
        ranks[place] += player.random.choice(pools.get(place, (RANKS, RANKS))[card])
    script = Script(ranks[DEALER], {bet.spot: SpotScript([ranks[bet.spot]]) for bet in bets})
    return _play(player.house, script, bets, player.decide, player.random)


def deal_exactly(
    player: Player, bets: Sequence[Bet], spot: int, cards: Sequence[Card]
) -> Round | None:
    """`cards` are that spot's two and then the dealer's, unless another spot draws one first."""
    house, shoe = player.house, DECK * player.house.rules.decks
    script = Script(cards[2:], {spot: SpotScript([cards[:2]])})
    start = house.start(Shoe(tuple(player.random.sample(shoe, len(shoe)))))
    round = script.play(start, bets, player.decide)
    return None if round.is_void else round


def _play(
    house: House, script: Script, bets: Sequence[Bet], decide: Decide, random: Random
) -> Round | None:
    """A script of single ranks, if the house has the spots and the cards for it."""
    if len(script.spots) > house.rules.spots:
        return None
    # Any order of drawing the suits would do. This one keeps the cards that a printed seed gives.
    ranks = {place: iter(cards) for place, cards in script.cards.items()}
    opening = [next(ranks[deal.spot]) for deal in opening_deal(house.rules, script.spots)]
    wanted = cards_of(house, map(str, chain(opening, *ranks.values())), random)
    if wanted is None:
        return None
    rest = Counter(DECK * house.rules.decks)
    rest.subtract(wanted)
    reserve = random.sample(list(rest.elements()), min(rest.total(), _CARDS_IN_RESERVE))
    round = script.play(house.start(Shoe((*reserve, *reversed(wanted)))), bets, decide)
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


def under_other_rules(house: House, round: Round, **settings: Any) -> Round | None:
    """As a dealer from another house would settle it, if it could have happened there."""
    try:
        return read_round(
            replace(house, rules=replace(house.rules, **settings)), write_round(round)
        )
    except BlackjackError:
        return None


def states_of(house: House, round: Round, cut: int | None = None) -> Iterator[Round]:
    """A round as it stood before each entry of its log, and then at its end."""
    shoe = Shoe(round.shoe.cards, cut=cut)
    if house.shuffler == "continuous":
        shoe = shoe._replace(cut=0, is_continuous=True)
    return accumulate(round.log, dealer.apply, initial=house.start(shoe))
