"""Any moves at all, in a round that has routines around it."""

import json
from dataclasses import replace
from random import Random

import pytest

from tables.blackjack.house.routines import Routine
from trainer.dealing.mistakes import MistakeClass
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.grading import ahead
from trainer.seat.incidents import INCIDENTS
from trainer.seat.mistake_words import mistake_words
from trainer.seat.moves import Move, Verb
from trainer.seat.plan import PlannedRound
from trainer.seat.position import Position
from trainer.seat.routines import routines_for
from trainer.seat.stored_moves import replay, write_graded

from .moves import any_move, nets
from .plans import random_round


@pytest.mark.sample(3)
@pytest.mark.parametrize("seed", range(36))
def test_the_round_ends_as_without_them_and_replays_as_it_was_graded(seed):
    rng = Random(seed)
    house, plain = random_round(seed, rng.choice(list(INCIDENTS)))
    routines = routines_for(house, rng, before=[Routine.SHUFFLE], after=[Routine.RELIEF])
    plan = PlannedRound.from_json(
        json.loads(json.dumps(replace(plain, routines=routines).to_json()))
    )
    dealing, steps = Dealing(Position.start(house, plan), list(Mode)[seed % 3]), 0
    while not dealing.position.is_over:
        position = dealing.position
        move = next(ahead(position))[0].move
        if position.routine and rng.random() < 0.6:
            picked = Move(Verb.ROUTINE, words=rng.choice(position.routine.planned.steps))
            move = rng.choice([picked, any_move(house, rng)])
        after, graded = dealing.then(move)
        assert replay(dealing, json.loads(json.dumps(write_graded(graded))))[0] == after
        if graded.wrong:
            assert graded.wrong.mistake_class is MistakeClass.PROCEDURE
            assert mistake_words(position, graded.wrong).why
        dealing, steps = after, after.position.routine_steps_done
    assert steps == sum(len(each.steps) for each in (*routines.before, *routines.after))
    *_earlier, (_duty, without) = ahead(Position.start(house, plain))
    assert nets(dealing.position.round) == nets(without.round)
