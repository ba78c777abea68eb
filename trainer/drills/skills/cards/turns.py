"""A hand at the moment that the dealer calls its total, and what it may do then."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.cards import BEST_TOTAL
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action, ActionChoice
from tables.blackjack.payouts import premium_of
from tables.blackjack.round import Hand, Round, Spot
from tables.blackjack.steps import DEALER, Announce
from tables.wording.names import OUTCOMES
from tables.wording.rules import house_lines
from trainer.drills.rounds import states_of


class Turn(NamedTuple):
    round: Round
    spot: Spot
    place: int

    @property
    def hand(self) -> Hand:
        return self.spot.hands[self.place]

    @property
    def actions(self) -> list[Action]:
        """Empty if the round goes on without asking this hand."""
        for choice in self.round.choices:
            if isinstance(choice, ActionChoice) and choice.hand == self.place:
                return [action for action in Action if action in choice.options]
        return []

    @property
    def is_split_ace(self) -> bool:
        return self.hand.is_split and self.hand.cards[0].is_ace


def turns_of(house: House, round: Round) -> Iterator[Turn]:
    """Of a round with one spot."""
    for state in states_of(house, round):
        if state.log and isinstance(call := state.log[-1], Announce) and call.spot != DEALER:
            yield Turn(state, state.spot(call.spot), call.hand)


def why_not_asked(turn: Turn) -> str:
    hand = turn.hand
    if hand.total.is_bust:
        return _("The hand is bust, and is taken at once.")
    if premium := premium_of(turn.round.rules, hand):
        return _("The hand is %(name)s, and is paid at once.") % {"name": OUTCOMES[premium[0]]}
    if hand.is_blackjack:
        return _("A blackjack takes no action.")
    if hand.doubled:
        return _("A doubled hand gets one card and no more.")
    if turn.is_split_ace and not turn.round.rules.hit_split_aces:
        return _("A split ace gets one card, and is asked only if it may be split again.")
    return _("A hand of 21 stands without being asked.")


def why(house: House, turn: Turn, action: Action) -> str:
    """The rule that allows or bars an action, for a hand that is asked."""
    hand, lines = turn.hand, house_lines(house)
    if action is Action.STAND:
        return _("A hand that is asked may always stand")
    if action is Action.SPLIT:
        return _why_split(turn, lines)
    if action is Action.SURRENDER:
        return _why_surrender(turn, lines)
    if turn.is_split_ace and not house.rules.hit_split_aces:
        return lines["hit_split_aces"]
    if hand.total.best == BEST_TOTAL:
        return _("A soft 21 may only hit for Five Under, or stand")
    if action is Action.HIT:
        return _("A hand under 21 may take a card")
    if len(hand.cards) > 2:
        return _("Double only on two cards")
    if hand.is_split and not house.rules.double_after_split:
        return lines["double_after_split"]
    return lines["double_on"]


def _why_surrender(turn: Turn, lines: dict[str, str]) -> str:
    if Action.SURRENDER in turn.actions:
        return _("This house allows it as a spot's first action")
    rules, hand = turn.round.rules, turn.hand
    if rules.surrender == "none":
        return _("This house does not offer it")
    if hand.is_split or len(hand.cards) > 2:
        return _("Surrender only as a spot's first action")
    return lines["surrender"]


def _why_split(turn: Turn, lines: dict[str, str]) -> str:
    rules, cards = turn.round.rules, turn.hand.cards
    if rules.max_split_hands == 1:
        return lines["split"]
    if len(cards) > 2 or cards[0].points != cards[1].points:
        return _("Split only a pair")
    if rules.split_by == "rank" and cards[0].rank != cards[1].rank:
        return _("Both cards count 10, but they differ in rank, and this house splits by rank")
    if len(turn.spot.hands) == rules.max_split_hands:
        return _("The spot already has the most hands allowed")
    return lines["resplit_aces"] if turn.is_split_ace else lines["split"]
