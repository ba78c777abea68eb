"""A hand at the moment that the dealer calls its total, and what it may do then."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.blackjack import options
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action, ActionChoice
from tables.blackjack.round import Hand, Round, Spot
from tables.blackjack.steps import DEALER, Announce
from tables.wording.bars import why_allowed, why_barred, why_finished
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


def turns_of(house: House, round: Round) -> Iterator[Turn]:
    """Of a round with one spot."""
    for state in states_of(house, round):
        if state.log and isinstance(call := state.log[-1], Announce) and call.spot != DEALER:
            yield Turn(state, state.spot(call.spot), call.hand)


def why_not_asked(turn: Turn) -> str:
    finished = options.why_not_asked(turn.round.rules, turn.spot, turn.hand)
    assert finished
    return why_finished(turn.round.rules, turn.hand, finished)


def why(house: House, turn: Turn, action: Action) -> str:
    """The rule that allows or bars an action, for a hand that is asked."""
    bar = options.bar_on(turn.round, turn.spot, turn.hand, action)
    if not bar and action is Action.DOUBLE and len(turn.hand.cards) > 2:
        return house_lines(house)["double_cards"]
    return why_barred(house, bar) if bar else why_allowed(house, turn.hand, action)
