"""Playing a round through in advance, to record its players' decisions and plant an incident."""

from dataclasses import replace
from random import Random

from tables.blackjack import dealer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Choice, PlayerMove
from tables.blackjack.round import Round
from tables.blackjack.scripting import Decide

from ..grading import ahead
from ..incidents import Incident
from ..incidents.incident import Moment
from ..plan import Decision, PlannedRound
from ..position import Position


def played_out(position: Position) -> Position:
    """As a dealer who makes no mistake would leave it."""
    for _duty, later in ahead(position):
        position = later
    return position


def rehearse(house: House, plan: PlannedRound, players: Decide) -> tuple[PlannedRound, Round]:
    """The plan with the decisions of these players, and the round that it gives."""
    round = played_out(Position.start(house, plan, players)).round
    return plan.as_played(round), round


def with_incident(
    house: House, plan: PlannedRound, incident: Incident, players: Decide, random: Random
) -> tuple[PlannedRound, Round] | None:
    """A rehearsed plan with the incident at some moment that allows it, if any does."""
    clean = played_out(Position.start(house, plan)).round
    state, chances = house.start(plan.shoe), []
    for upcoming in clean.log:
        if planted := incident.plant(Moment(house, state, upcoming, plan.stakes), random):
            chances.append((planted, state))
        state = dealer.apply(state, upcoming)
    if not chances:
        return None
    planted, state = random.choice(chances)
    # A house's remedy can be to do nothing, and then there is nothing to grade.
    if not any(incident.duties(house, state, planted)):
        return None

    def as_before(round: Round, choice: Choice) -> PlayerMove:
        """Until a remedy has changed the cards, the players do what they did."""
        place = len(round.log)
        is_same = round.log == clean.log[:place] and place < len(clean.log)
        before = clean.log[place] if is_same else None
        return before if isinstance(before, Decision) else players(round, choice)

    return rehearse(house, replace(plan, planted=planted), as_before)
