import json

import pytest

from tests.trainer.seat.plans import move, random_round
from trainer.seat.dealing import Mode
from trainer.seat.grading import ahead
from trainer.seat.incidents import INCIDENTS
from trainer.seat.moves import Verb
from trainer.seat.position import Position
from trainer.shifts import service
from trainer.shifts.controls import presses_for
from trainer.shifts.debrief.pace import inputs_for
from trainer.shifts.debrief.summary import percent_of
from trainer.shifts.gestures import sizing_in
from trainer.shifts.inputs import Device

from .shifts import deal_a_round, moves_of_a_round, send, three_mistakes


def test_a_clean_shift_scores_100(start):
    shift = start(rounds=2)
    moves = len(list(moves_of_a_round(shift)))
    deal_a_round(shift)
    assert shift.summary is None
    deal_a_round(shift)
    summary = shift.summary
    assert (summary["percent"], summary["right"], summary["mistakes"]) == (100, 2 * moves, 0)
    assert (summary["rounds_finished"], summary["is_finished"]) == (2, True)
    assert summary["right_by_class"]["money"] == 4
    assert json.loads(json.dumps(summary)) == summary


@pytest.mark.parametrize("mode", Mode)
def test_each_slip_is_counted_once_and_classed(start, house, mode):
    shift = start(mode)
    duties = len(list(moves_of_a_round(shift)))
    deal_a_round(shift, three_mistakes(house))
    summary = shift.summary
    assert (summary["right"], summary["mistakes"]) == (duties - 3, 3)
    assert summary["percent"] == 100 * (duties - 3) // duties
    assert summary["mistakes_by_class"] == {
        "money": 1,
        "protection": 0,
        "procedure": 1,
        "call": 1,
        "method": 0,
    }
    assert summary["mistakes_by_skill"] == {"blackjack-payout": 1, "hand-total": 1, "next-step": 1}
    assert (summary["overpaid"], summary["underpaid"]) == (500, 0)
    assert bool(summary["milliseconds_by_work"]["mending"]) is (mode is not Mode.AUDITION)


def test_overpaying_does_not_cancel_underpaying(start, house):
    shift = start(rounds=2)
    right = move("pay", 1, house=house, amount="15")
    deal_a_round(shift, {right: move("pay", 1, house=house, amount="20")})
    deal_a_round(shift, {right: move("pay", 1, house=house, amount="12")})
    assert (shift.summary["overpaid"], shift.summary["underpaid"]) == (500, 300)


def test_one_mistake_in_thousands_is_not_100():
    assert percent_of(9999, 1) == 99


def test_only_whole_rounds_set_the_pace(start):
    shift = start(Mode.PRACTICE, rounds=3)
    moves = list(moves_of_a_round(shift))
    send(shift, moves, time_for=lambda made: 9000 if made.verb is Verb.PAY else 1000)
    send(shift, moves[:2], time_for=lambda made: 5000)
    service.end(shift)
    summary, seconds = shift.summary, len(moves) + 8
    assert (summary["rounds_finished"], summary["is_finished"]) == (1, False)
    assert summary["rounds_an_hour"] == 3600 // seconds
    assert summary["milliseconds"] == (seconds + 10) * 1000
    assert summary["milliseconds_by_work"]["settling"] == 10_000
    assert [each["milliseconds"] for each in summary["slowest"]] == [9000, 5000, 5000]


def test_the_target_allows_for_the_device_but_not_for_fumbling(start, house):
    def target(device, instead=None):
        shift = start(Mode.PRACTICE)
        deal_a_round(shift, instead, device=device)
        assert (shift.summary["device"], shift.summary["quoted_rounds_an_hour"]) == (device, 139)
        return shift.summary["target_rounds_an_hour"]

    assert 139 > target(Device.KEYS) > target(Device.TOUCH) > target(Device.MOUSE)
    assert target(Device.KEYS, three_mistakes(house)) == target(Device.KEYS)


@pytest.mark.parametrize(
    ("device", "an_input"), [(Device.KEYS, 600), (Device.TOUCH, 700), (Device.MOUSE, 900)]
)
def test_a_steady_hand_reaches_the_target(start, device, an_input):
    shift = start(Mode.PRACTICE)
    deal_a_round(shift, device=device, time_for=lambda made: an_input * inputs_for(made))
    assert shift.summary["rounds_an_hour"] >= shift.summary["target_rounds_an_hour"]


@pytest.mark.parametrize(("seed", "incident"), list(enumerate(INCIDENTS)))
def test_the_allowance_counts_the_presses_that_the_controls_need(seed, incident):
    house, plan = random_round(seed, incident)
    for duty, table in ahead(Position.start(house, plan)):
        stays_in_hand, payment = duty.move.verb is Verb.COLLECT, sizing_in(table, duty)
        presses = list(presses_for(house, duty.move, payment))
        assert inputs_for(duty.move, payment) + stays_in_hand == len(presses)


def test_a_shift_with_no_moves_has_no_score(start):
    shift = start()
    service.end(shift)
    summary = shift.summary
    assert summary["percent"] is summary["rounds_an_hour"] is summary["device"] is None
    assert (summary["mistakes"], summary["is_finished"]) == (0, False)
