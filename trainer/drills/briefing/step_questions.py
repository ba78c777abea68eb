"""The question of what comes next, stopped at the step where two versions part."""

from collections.abc import Hashable
from random import Random
from string import ascii_lowercase

from tables.blackjack.formats.step_names import write_step
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import PlayerMove
from tables.blackjack.round import Due, Round, Stage
from tables.blackjack.steps import DEALER, Deal

from ..rounds import write_round
from ..skills.procedure.next_step import WRONG_OPTIONS
from ..skills.procedure.stopped_rounds import dealers_step, states_from
from ..skills.procedure.wrong_steps import due_or_nearly, gist, wrong_steps
from .drawn import Draw, Drawn
from .hand_questions import points_of, stage
from .plans import Planner
from .versions import Versions

_HOLE_CARD = Deal(DEALER, face_down=True)

Stops = dict[Hashable, tuple[Round, Due]]


def _stops(house: House, round: Round, shoe: str, *, sees_hole_card: bool) -> Stops:
    """By all that has happened so far. Passing over the hole card lets any two houses keep step."""
    stops: Stops = {}
    for state in states_from(house, round, shoe):
        moves = (move for move in state.log if sees_hole_card or move != _HOLE_CARD)
        so_far = tuple(move if isinstance(move, PlayerMove) else gist(move) for move in moves)
        if (due := dealers_step(state)) and (sees_hole_card or due != _HOLE_CARD):
            stops[so_far] = state, due
    return stops


def _telling_stop(now: Stops, undone: Stops) -> Hashable | None:
    """Where the two part, or else the first step after the deal."""
    shared = [at for at in now if at in undone]
    parting = (at for at in shared if gist(now[at][1]) != gist(undone[at][1]))
    dealt = (at for at in shared if now[at][0].stage > Stage.DEALING)
    return next(parting, next(dealt, None))


def next_step(versions: Versions, planner: Planner, *, sees_hole_card: bool = False) -> Draw:
    def draw(random: Random) -> Drawn | None:
        scene = stage(versions, planner, random)
        if scene is None:
            return None
        shoe, houses = scene.plan.shoe, (versions.after, versions.old, versions.undone)
        rounds = [*map(scene.play, houses)]
        now, old, undone = (
            _stops(house, round, shoe, sees_hole_card=sees_hole_card)
            for house, round in zip(houses, rounds, strict=True)
        )
        if (at := _telling_stop(now, undone)) is None:
            return None
        (state, due), habit = now[at], old[at][1] if at in old else None
        # One that comes in the same breath as the right step could not be marked wrong.
        if habit and gist(habit) != gist(due) and gist(habit) in map(gist, due_or_nearly(state)):
            return None
        wrong = wrong_steps(state)
        options = {gist(step): step for step in filter(None, (habit, due))}
        others = [each for each in wrong if each not in options]
        room = min(WRONG_OPTIONS + 1 - len(options), len(others))
        options |= {each: wrong[each][0] for each in random.sample(others, room)}
        letters = dict(
            zip(random.sample(list(options), len(options)), ascii_lowercase, strict=False)
        )
        given = {
            "round": write_round(rounds[0]),
            "shoe": shoe,
            "moves": len(state.log),
            "options": [write_step(options[each]) for each in letters],
            "slips": [wrong[each][1].mistake.code if each in wrong else "" for each in letters],
        }
        # The old step came only after a cut card, and a continuous shuffler has none.
        is_same_case = not (shoe == "last" and state.shoe.is_continuous)
        key, was = letters[gist(due)], letters[gist(habit)] if habit and is_same_case else None
        without = key if gist(undone[at][1]) == gist(due) else None
        seen = [points_of(state.dealer[:1]), *(points_of(s.hands[0].cards) for s in state.spots)]
        verdict = type(due).__name__, getattr(due, "offer", None), getattr(due, "pushes", None)
        drawn = Drawn("next-step", "turns", given, key, was, without, (shoe, *seen), verdict)
        return drawn if len(options) > 1 else None

    return draw
