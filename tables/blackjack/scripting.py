"""Planned cards: a script brings each one to the top of the shoe when its deal falls due."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from . import dealer
from .cards import Card
from .money import Amount
from .moves import OWNER, Act, Action, ActionChoice, Bet, Choice, Offer, OfferChoice, PlayerMove
from .round import Round, Spot
from .shoe import Shoe
from .steps import CLOSE_BETS, DEALER, Deal

# One card exactly, or any card of these ranks. So "T6" is a hand, and ("A", "TJQK") is another.
Wanted = Card | str
Decide = Callable[[Round, Choice], PlayerMove]


def stay_silent(round: Round, choice: Choice) -> PlayerMove:
    return choice.default


@dataclass(frozen=True)
class SpotScript:
    """The hands of one spot, in the order of play. It splits to have them all.

    With `hits`, a hand hits until it has its cards. `doubled` is the place of a hand that doubles
    for its last, in full or for `double_for`. With `accepts`, every other offer is declined.
    All of it is the owner's play: a script leaves the backers' choices open.
    """

    hands: Sequence[Sequence[Wanted]]
    hits: bool = True
    doubled: int | None = None
    double_for: Amount | None = None
    surrenders: bool = False
    accepts: Offer | None = None

    @property
    def cards(self) -> list[Wanted]:
        """As the spot receives them. Each split puts its new hand before those split earlier."""
        first, *others = self.hands
        pairs = [hand[0] for hand in reversed(others)]
        return [*first[:1], *pairs, *(card for hand in self.hands for card in hand[1:])]

    def move(self, spot: Spot, choice: Choice) -> PlayerMove | None:
        """None where the script says nothing, or the rules do not allow what it says."""
        accepts = Offer.EARLY_SURRENDER if self.surrenders else self.accepts
        if isinstance(choice, OfferChoice) and accepts and choice.bettor == OWNER:
            return replace(choice.default, accept=choice.offer is accepts)
        if isinstance(choice, ActionChoice):
            action = self._action(spot, choice.hand)
            if action and action in choice.options:
                amount = self.double_for if action is Action.DOUBLE else None
                return Act(spot.number, action, amount)
        return None

    def _action(self, spot: Spot, place: int) -> Action | None:
        if self.surrenders:
            return Action.SURRENDER
        if len(spot.hands) < len(self.hands):
            return Action.SPLIT
        wanted = self.hands[place] if self.hits and place < len(self.hands) else ()
        to_come = len(wanted) - len(spot.hands[place].cards)
        if place == self.doubled and to_come <= 1:
            return Action.DOUBLE
        return Action.HIT if to_come > 0 else None

    def was_followed(self, spot: Spot) -> bool:
        return (
            len(spot.hands) == len(self.hands)
            and all(map(_begins_with, (hand.cards for hand in spot.hands), self.hands))
            and all(hand.doubled == (at == self.doubled) for at, hand in enumerate(spot.hands))
            and spot.hands[0].surrendered == self.surrenders
        )


@dataclass(frozen=True)
class Script:
    """A card that it does not name, or that the shoe lacks, is whatever lies on top."""

    dealer: Sequence[Wanted]
    spots: Mapping[int, SpotScript]

    @classmethod
    def of(cls, dealer: Sequence[Wanted], *spots: SpotScript) -> Self:
        """On spots 1, 2, 3 and so on, as in a written round."""
        return cls(dealer, dict(enumerate(spots, 1)))

    @property
    def cards(self) -> dict[int, Sequence[Wanted]]:
        """Each spot's and then the DEALER's, as they receive them."""
        return {**{number: spot.cards for number, spot in self.spots.items()}, DEALER: self.dealer}

    def play(self, round: Round, bets: Iterable[Bet], decide: Decide = stay_silent) -> Round:
        """From a round's start to its end. `decide` makes the choices that the script leaves."""
        to_come = {place: list(cards) for place, cards in self.cards.items()}
        round = dealer.apply(dealer.play(round, *bets), CLOSE_BETS)
        while not round.is_over:
            step = dealer.next_step(round)
            if isinstance(step, Deal) and (wanted := to_come.get(step.spot)):
                round = round._replace(shoe=_with_on_top(round.shoe, wanted.pop(0)))
            round = dealer.apply(round, step or self._move(round, round.choices[0], decide))
        return round

    def _move(self, round: Round, choice: Choice, decide: Decide) -> PlayerMove:
        own = self.spots.get(choice.spot)
        return (own and own.move(round.spot(choice.spot), choice)) or decide(round, choice)

    def was_followed(self, round: Round) -> bool:
        """By the players. The dealer may have had no need of a card."""
        return all(own.was_followed(round.spot(number)) for number, own in self.spots.items())


def _fits(card: Card, wanted: Wanted) -> bool:
    return card == wanted if isinstance(wanted, Card) else card.rank in wanted


def _begins_with(cards: Sequence[Card], wanted: Sequence[Wanted]) -> bool:
    return len(cards) >= len(wanted) and all(map(_fits, cards, wanted))


def _with_on_top(shoe: Shoe, wanted: Wanted) -> Shoe:
    """Sought from the bottom, or the cards near the top would be short of what was wanted."""
    cards = list(shoe.cards)
    for at in reversed(range(shoe.position, len(cards))):
        if _fits(cards[at], wanted):
            cards.insert(shoe.position, cards.pop(at))
            break
    return shoe._replace(cards=tuple(cards))
