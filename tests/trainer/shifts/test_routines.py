"""Shifts that include the table routines."""

import re

import pytest
from django.urls import reverse

from tables.blackjack.house.routines import Routine
from tables.blackjack.steps import Burn
from tables.houserules.versions import create_rule_set
from tests.fixtures import house_with
from tests.trainer.shifts.dealers import Dealer, right_moves, turns
from trainer.models import Exercise
from trainer.seat.dealing import Mode, Verdict
from trainer.seat.moves import Move, Verb, call
from trainer.seat.options import Automatic, Crowd, Options
from trainer.shifts import service
from trainer.shifts.inputs import Device, Input

OPENING, SHUFFLE, RELIEF, CLOSING = Routine
BURNS_AT_RELIEF = {"procedure": {"burn_at_relief": True}}
WRITTEN = {"cards": "TS 7D 9H TC", "spots": [{"bet": "10", "actions": ["stand"]}]}


def rules(**settings):
    return create_rule_set("Routines", house_with(**settings)).current


def start(user, version, mode=Mode.PRACTICE, rounds=1, exercise=None, **options):
    chosen = Options(1, rounds, Crowd.TIMID, routines=True, **options)
    return service.start(user.pk, version, mode, chosen, exercise)


def make(shift, *moves, milliseconds=0):
    numbered = enumerate(moves, shift.sequence + 1)
    service.apply(shift, [Input(n, move, Device.KEYS, milliseconds) for n, move in numbered])


def deal_out(shift):
    while not shift.ended_at:
        make(shift, *right_moves(shift))
    return shift


def routines_of(shift):
    due = (turn.before.position.routine for turn in turns(shift))
    return [each.planned.routine for each in due if each and not each.done]


def burns_of(shift):
    finished = [turn.after.position for turn in turns(shift) if turn.after.position.is_over]
    return sum(isinstance(step, Burn) for position in finished for step in position.round.log)


def verdicts(shift):
    return [turn.graded.judgement.verdict for turn in turns(shift)]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"burn": 3}, [([OPENING, SHUFFLE, RELIEF], 3), ([RELIEF, CLOSING], 0)]),
        (BURNS_AT_RELIEF, [([RELIEF, CLOSING], 1), ([OPENING, SHUFFLE, RELIEF], 1)]),
        ({"shuffler": "continuous"}, [([OPENING, RELIEF], 0), ([RELIEF, CLOSING], 0)]),
    ],
)
def test_shifts_open_and_take_over_by_turns_and_the_checklist_does_the_burn(
    alice, settings, expected
):
    version = rules(**settings)
    for routines, burns in expected:
        shift = deal_out(start(alice, version))
        assert (routines_of(shift), burns_of(shift)) == (routines, burns)
        assert (shift.summary["percent"], shift.summary["is_finished"]) == (100, True)
        assert Verb.BURN not in {turn.graded.move.verb for turn in turns(shift)}


@pytest.mark.parametrize("automatic", [(), tuple(Automatic)])
def test_the_shuffle_falls_due_once_after_the_cut_card(alice, automatic):
    shift = deal_out(start(alice, rules(), rounds=5, automatic=automatic))
    assert routines_of(shift) == [OPENING, SHUFFLE, SHUFFLE, RELIEF]
    assert burns_of(shift) == 2
    assert {Verb.BURN, Verb.SHUFFLE}.isdisjoint(turn.graded.move.verb for turn in turns(shift))


def test_an_exercise_has_them_around_its_rounds(alice):
    version = rules(**BURNS_AT_RELIEF)
    exercise = Exercise.objects.create(
        rule_set=version.rule_set, saved_by=alice, rounds=[WRITTEN] * 2
    )
    for routines, burns in (([RELIEF, CLOSING], 1), ([OPENING, SHUFFLE, RELIEF], 0)):
        shift = deal_out(start(alice, version, rounds=2, exercise=exercise))
        assert (routines_of(shift), burns_of(shift)) == (routines, burns)
        assert shift.summary["stakes_right"] == 2


def test_a_step_out_of_order_is_one_mistake_with_a_drill_and_a_replay(alice, sign_in):
    shift = start(alice, rules())
    first, second, third, *_rest = right_moves(shift)
    spoken = Move(Verb.SAY, words="20", is_spoken=True)
    make(shift, first, first, spoken, third, call("place_your_bets"), second)
    assert verdicts(shift) == [
        *(Verdict.RIGHT, Verdict.HARMLESS, Verdict.HARMLESS),
        *(Verdict.MISTAKE, Verdict.STILL_WRONG, Verdict.PUT_RIGHT),
    ]
    (slip,) = deal_out(shift).summary["slips"]
    assert (slip["fault"], slip["skill"], slip["kind"]) == (
        *("procedure", "table-routines", "opening_next"),
    )
    replay = sign_in(alice).get(reverse("trainer:shift_replay", args=[shift.pk, 1, 4])).text
    assert "That step comes later. Opening the table, step 2 of 7." in replay
    assert f'data-step="{second.words}" class="is-due"' in replay


def test_calling_the_shuffle_does_that_step_once(alice):
    shift = start(alice, rules())
    moves = right_moves(shift)
    make(shift, *moves[:7], Move(Verb.SHUFFLE), Move(Verb.SHUFFLE))
    assert verdicts(shift)[7:] == [Verdict.RIGHT, Verdict.HARMLESS]
    assert right_moves(shift) == moves[8:]


def test_an_audition_makes_the_steps_that_were_skipped(alice):
    shift = start(alice, rules(), Mode.AUDITION)
    moves = right_moves(shift)
    make(shift, moves[1], moves[0], moves[6], moves[3])
    assert verdicts(shift) == [Verdict.MISTAKE, Verdict.HARMLESS, Verdict.MISTAKE, Verdict.RIGHT]
    assert right_moves(shift) == moves[4:]


@pytest.mark.parametrize("mode", Mode)
def test_the_sheet_keeps_its_shuffled_order_and_points_only_in_guided(alice, sign_in, mode):
    dealer = Dealer(sign_in(alice), start(alice, rules(), mode))
    steps = [move.words for move in right_moves(dealer.shift)[:7]]
    before = dealer.page().text
    after = dealer.make(Move(Verb.ROUTINE, words=steps[0]))["html"]
    shown = re.findall(r'data-step="(\w+)"', before)
    assert sorted(shown) == sorted(steps) and shown != steps
    assert re.findall(r'data-step="(\w+)"', after) == shown
    pointed = re.findall(r'data-step="(\w+)" class="is-due"', after)
    assert pointed == ([steps[1]] if mode is Mode.GUIDED else [])


def test_time_on_routines_is_no_part_of_the_pace(alice, wait):
    shift = start(alice, rules())
    moves = right_moves(shift)
    for move in moves:
        wait(seconds=60)
        make(shift, move, milliseconds=30_000 if move.verb is Verb.ROUTINE else 1_000)
    steps = sum(move.verb is Verb.ROUTINE for move in moves)
    assert shift.summary["rounds_an_hour"] == 3600 // (len(moves) - steps)
    assert shift.summary["milliseconds_by_work"]["routines"] == 30_000 * steps
