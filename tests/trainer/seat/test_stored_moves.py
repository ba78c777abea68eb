"""A stored move keeps its verdict, whatever becomes of the grading."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

from tables.blackjack.house.house_rules import House
from tests.trainer.seat.moves import any_move
from tests.trainer.seat.plans import random_round
from trainer.seat import dealing as dealing_module
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.incidents import INCIDENTS
from trainer.seat.plan import PlannedRound
from trainer.seat.position import Position
from trainer.seat.stored_moves import replay, write_graded

from .talkative import may_say_or_clear

# Rounds dealt carelessly under 0.1.0. With each move is what that release made of it: the verdict,
# the length of the round's log after it, and a mistake's class, cost, earliness and due move.
FIRST_FORMAT = Path(__file__).parents[2] / "releases/0.1.0/graded-rounds.jsonl.gz"
ROUNDS = [json.loads(line) for line in gzip.decompress(FIRST_FORMAT.read_bytes()).splitlines()]
NOT_COUNTED = {"harmless": "uncounted", "let_pass": "uncounted"}


@pytest.mark.parametrize("number", range(len(ROUNDS)))
def test_a_move_from_the_first_release_is_judged_as_it_was(number):
    stored = ROUNDS[number]
    position = Position.start(
        House.from_mapping(stored["house"]), PlannedRound.from_json(stored["plan"])
    )
    dealing = Dealing(position, Mode(stored["mode"]))

    for move, *then in stored["moves"]:
        dealing, graded = replay(dealing, {"move": move})
        verdict, mistake = graded.judgement.verdict, graded.wrong
        due = mistake and [
            mistake.due.move.verb,
            mistake.due.move.place and str(mistake.due.move.place),
        ]
        mistake = mistake and [mistake.mistake_class, mistake.overpaid, mistake.is_early, *due]
        assert [NOT_COUNTED.get(verdict, verdict), len(dealing.position.round.log), mistake] == then
    assert dealing.position.is_over


@pytest.mark.sample(8)
@pytest.mark.parametrize("seed", range(24))
def test_a_replay_grades_nothing_again(seed, monkeypatch):
    house, plan = random_round(seed, [None, *INCIDENTS][seed % 12])
    rng, start = Random(seed), Dealing(Position.start(house, plan), list(Mode)[seed % 3])
    dealing, turns = start, []
    while not dealing.position.is_over:
        position = dealing.position
        choices = [
            position.duties[0].move,
            any_move(house, rng),
            rng.choice(may_say_or_clear(position)),
        ]
        dealing, graded = dealing.then(rng.choice(choices))
        turns.append((json.dumps(write_graded(graded)), dealing, graded))

    for grading in ("may_be_done_early", "is_harmless", "wrong_move_of", "skipped_for"):
        monkeypatch.setattr(dealing_module, grading, None)
    monkeypatch.setattr(Position, "duty_done_by", None)
    dealing = start
    for stored, after, graded in turns:
        dealing, again = replay(dealing, json.loads(stored))
        assert (dealing, again) == (after, graded)
