"""Over random rules, procedures, shoes and players."""

import json
from dataclasses import replace
from random import Random

import pytest
from django.utils import translation

from tables.blackjack.formats import written
from tables.blackjack.formats.transcript import transcribe
from tests.tables.blackjack.random_play import MOST_MOVES
from tests.trainer.seat.moves import any_move, as_sent, nets, wrong_moves
from tests.trainer.seat.plans import random_round
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.grading import ahead
from trainer.seat.incidents import INCIDENTS
from trainer.seat.move_words import instruction_for
from trainer.seat.moves import Move, Verb
from trainer.seat.plan import Decision, PlannedRound
from trainer.seat.planning.planting import played_out
from trainer.seat.position import Position
from trainer.seat.scene import scene_of


def follow(dealing, rng):
    """Deal to the end, taking what is due in any order and in any of its ways."""
    graded = []
    while not dealing.position.is_over:
        ways = [
            move
            for move in rng.choice(dealing.position.duties).moves
            if move.chips or not move.amount
        ]
        dealing, result = dealing.then(as_sent(dealing.position.house, rng.choice(ways)))
        graded.append(result)
    return dealing, graded


@pytest.mark.parametrize("seed", range(60))
def test_a_dealer_who_follows_the_due_steps_is_perfect_and_settles_as_replay_does(seed):
    house, plan = random_round(seed)
    stored = PlannedRound.from_json(json.loads(json.dumps(plan.to_json())))
    assert stored == plan
    start = Dealing(Position.start(house, stored), list(Mode)[seed % 3])
    dealing, graded = follow(start, Random(seed))

    assert all(result.right and not result.wrong for result in graded)
    round = dealing.position.round
    # These shoes hold any number of a card, which a written round may not.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(written, "_check_cards", lambda round: None)
        assert written.result_of(written.settle(transcribe(round))) == written.result_of(round)
    assert [m for m in round.log if isinstance(m, Decision)] == list(plan.decisions)
    moved = {whose: 0 for whose, _net in nets(round)}
    for result in graded:
        place = result.move.place
        if result.move.verb is Verb.PAY:
            moved[place.spot, place.bettor] += result.move.amount
        elif result.move.verb is Verb.TAKE:
            moved[place.spot, place.bettor] -= result.move.amount or result.right.step.stake
    assert list(moved.items()) == nets(round)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.long
def test_one_planted_wrong_move_is_caught_once_and_classed_rightly(seed, mode):
    house, plan = random_round(seed)
    rng, start = Random(seed), Position.start(house, plan)
    tables = [start, *(later for _duty, later in ahead(start))]
    chances = [(position, *wrong) for position in tables[:-1] for wrong in wrong_moves(position)]

    for position, wrong, fault, overpaid in rng.sample(chances, 5):
        dealing, result = Dealing(position, mode).then(wrong)
        assert (result.wrong.mistake_class, result.wrong.overpaid) == (fault, overpaid), (
            position.duties,
            wrong,
        )
        assert (dealing.position == position) is (mode is not Mode.AUDITION)
        dealing, graded = follow(dealing, rng)
        assert not any(result.wrong for result in graded)
        assert nets(dealing.position.round) == nets(tables[-1].round)


@pytest.mark.parametrize("seed", range(22))
def test_no_wrong_move_changes_how_an_audition_settles(seed):
    house, plan = random_round(seed, list(INCIDENTS)[seed % len(INCIDENTS)])
    dealing, rng = Dealing(Position.start(house, plan), Mode.AUDITION), Random(seed)
    clean = played_out(dealing.position).round
    while not dealing.position.is_over:
        dealing, result = dealing.then(any_move(house, rng))
        assert instruction_for(house, result.move)

    assert clean.is_void or nets(dealing.position.round) == nets(clean)
    assert not dealing.position.round.staked


def rounds_with(incident, count):
    rounds = (random_round(seed, incident) for seed in range(400))
    found = (each for each in rounds if each[1].planted)
    return [next(found) for _ in range(count)]


@pytest.mark.parametrize("incident", INCIDENTS)
@pytest.mark.long
def test_an_incident_is_no_mistake_if_mended_and_one_if_missed(incident):
    for house, plan in rounds_with(incident, 8):
        assert PlannedRound.from_json(json.loads(json.dumps(plan.to_json()))) == plan
        start = Dealing(Position.start(house, plan), Mode.AUDITION)
        dealing, graded = follow(start, Random(1))
        assert all(result.right for result in graded)
        assert [r.right for r in graded if r.right.incident] == list(dealing.position.remedy) != []

        dealing, slips = start, []
        for _ in range(MOST_MOVES):
            if dealing.position.is_over:
                break
            # This dealer does what would be due if nothing were amiss.
            blind = replace(dealing.position, remedy=()).at_rest()
            planted = dealing.position.planted
            obliging = planted and planted.request and Move(Verb.DEAL, planted.place)
            dealing, result = dealing.then(obliging or blind.duties[-1].move)
            slips += [result.wrong] if result.wrong else []
        assert [(mistake.due.incident, mistake.mistake_class) for mistake in slips] == [
            (incident, INCIDENTS[incident].mistake_class)
        ]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("incident", INCIDENTS)
@pytest.mark.long
def test_every_duty_has_words_and_no_scene_shows_the_hole_card(incident, language):
    with translation.override(language):
        for house, plan in rounds_with(incident, 2):
            start = Position.start(house, plan)
            for position in [start, *(later for _duty, later in ahead(start))]:
                assert all(
                    duty.words().instruction and duty.words().reason for duty in position.duties
                )
                scene = scene_of(position, {})
                assert (
                    None in scene.felt.dealer.lying
                ) is position.round.hole_card_down or position.round.is_void
                assert not scene.felt.dealer.totals
