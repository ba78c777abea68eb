"""A stored round, run through the engine."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from typing import Self

from tables import models
from tables.blackjack import dealer
from tables.blackjack.formats.step_names import StepName
from tables.blackjack.money import Amount
from tables.blackjack.moves import OWNER, Bet, PlayerMove
from tables.blackjack.round import Round, Stage
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS

from .inputs import AUTOMATIC_FORMAT, STEPWISE_FORMAT, Input

# A spot, and the number of one of its bettors.
Place = tuple[int, int]


def opening_shoe(stored: models.Round, seed: bytes) -> Shoe:
    shoe = stored.rules.house.shoe(seed, stored.position)
    return shoe.for_a_new_dealer() if stored.has_new_dealer else shoe


def opening(stored: models.Round) -> Round:
    """The round before its first step."""
    if stored.format not in (AUTOMATIC_FORMAT, STEPWISE_FORMAT):
        raise ValueError(f"round format {stored.format} is from a later Cutcard")
    return stored.rules.house.start(opening_shoe(stored, bytes.fromhex(stored.shoe.seed)))


@dataclass(frozen=True)
class Played:
    """`inputs` maps a place in the round's log to the input that stands there."""

    stored: models.Round
    round: Round
    inputs: dict[int, Input]

    @classmethod
    def start(cls, stored: models.Round) -> Self:
        """Before its first input."""
        round = opening(stored)
        return cls(stored, round if stored.format == STEPWISE_FORMAT else dealer.play(round), {})

    @classmethod
    def replay(cls, stored: models.Round) -> Self:
        played = cls.start(stored)
        for stored_input in stored.inputs:
            played = played.then(Input.from_json(stored_input))
        return played

    def then(self, new: Input) -> Self:
        inputs = {**self.inputs, len(self.round.log): new}
        move = new.move.due_in(self.round) if isinstance(new.move, StepName) else new.move
        make = dealer.apply if self.is_stepwise else dealer.play
        return type(self)(self.stored, make(self.round, move), inputs)

    def round_at(self, length: int) -> Round:
        """As it stood when its log was that long."""
        return reduce(dealer.apply, self.round.log[:length], opening(self.stored))

    @property
    def is_stepwise(self) -> bool:
        return self.stored.format == STEPWISE_FORMAT

    @property
    def is_betting(self) -> bool:
        """Also while a person has yet to open the bets."""
        return self.round.stage <= Stage.BETTING

    @property
    def status(self) -> models.Round.Status:
        if not self.round.is_over:
            return models.Round.Status.OPEN
        return models.Round.Status.VOID if self.round.is_void else models.Round.Status.SETTLED

    @cached_property
    def bettors(self) -> dict[Place, int]:
        """The id of the user behind each bet, in dealing order and with owners first."""
        placed = {
            (made.move.spot, made.move.bettor): int(made.by)
            for made in self.inputs.values()
            if isinstance(made.move, Bet)
        }
        places = ((spot.number, each.number) for spot in self.round.spots for each in spot.bettors)
        return {place: placed[place] for place in places}

    @cached_property
    def owners(self) -> dict[int, int]:
        """The id of the user who plays each spot's hands."""
        return {spot: user for (spot, bettor), user in self.bettors.items() if bettor == OWNER}

    def places_of(self, user_id: int) -> list[Place]:
        return [place for place, user in self.bettors.items() if user == user_id]

    def bettor_at(self, spot: int, user_id: int) -> int | None:
        """Which of the spot's bettors they are, if any."""
        return dict(self.places_of(user_id)).get(spot)

    @property
    def dealt_at(self) -> datetime:
        closed = (made.at for made in self.inputs.values() if made.move == CLOSE_BETS)
        return next(closed, self.stored.started_at)

    @property
    def results(self) -> dict[int, tuple[Amount, Amount]]:
        """What each player has had settled: the stakes, and the gain or loss on them."""
        bettors, settlements, results = self.bettors, self.round.settlements, {}
        for user_id in dict.fromkeys(bettors.values()):
            own = [step for step in settlements if bettors[step.spot, step.bettor] == user_id]
            results[user_id] = sum(step.stake for step in own), sum(step.net for step in own)
        return results

    @property
    def latest_from(self) -> int:
        """Where the last change to the round begins in its log."""
        last = next(reversed(self.inputs.values()), None)
        return next((i for i, made in self.inputs.items() if last and made.at == last.at), 0)

    # A move quotes one of these counts. Neither is changed by what another player does.

    def turn_of_spot(self, spot: int, bettor: int = OWNER) -> int:
        return self._moves_by_place[spot, bettor]

    def turn_of_player(self, user_id: int) -> int:
        return sum(made.by == user_id for made in self.inputs.values())

    @cached_property
    def _moves_by_place(self) -> Counter[Place]:
        moves = (made.move for made in self.inputs.values())
        return Counter((move.spot, move.bettor) for move in moves if isinstance(move, PlayerMove))
