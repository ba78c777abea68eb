"""The allowance for the screen, for each way of working."""

from dataclasses import replace

import pytest

from tests.trainer.seat.plans import plan_of
from tests.trainer.shifts.dealers import HOUSE, right_moves, start_shift
from trainer.seat.moves import SAID
from trainer.seat.options import Automatic
from trainer.shifts import service
from trainer.shifts.inputs import Device, Input

# 20 wins 35, which is sized in, and 17 loses, against 18.
PLAN = plan_of(HOUSE, "TS 9H 9D TH 8S 9C", {1: "35", 2: "25"}, (1, "stand"), (2, "stand"))
CALLS, TOTALS, SETTLING_BY_KEYS = 2 * 2, 3 * 3, 2


@pytest.fixture
def summary_of(monkeypatch, alice):
    def summary_of(device, automatic=(), is_spoken=False):
        shift = start_shift(monkeypatch, alice, replace(PLAN, automatic=automatic))
        moves = [replace(m, is_spoken=is_spoken and m.verb in SAID) for m in right_moves(shift)]
        service.apply(shift, [Input(n, made, device, 0) for n, made in enumerate(moves, 1)])
        shift.refresh_from_db()
        return shift.summary

    return summary_of


def test_words_and_drags_need_no_allowance(summary_of):
    assert summary_of(Device.KEYS)["extra_inputs"] == CALLS + TOTALS + SETTLING_BY_KEYS
    assert summary_of(Device.TOUCH)["extra_inputs"] == CALLS + TOTALS
    aloud = summary_of(Device.TOUCH, is_spoken=True)
    assert (aloud["extra_inputs"], aloud["target_rounds_an_hour"]) == (0, 139)


def test_the_automatic_dealers_work_needs_no_allowance(summary_of):
    assert summary_of(Device.TOUCH, (Automatic.TOTALS,))["extra_inputs"] == CALLS
    assert summary_of(Device.TOUCH, (Automatic.DEALING,))["extra_inputs"] == TOTALS
    assert summary_of(Device.KEYS, tuple(Automatic))["extra_inputs"] == SETTLING_BY_KEYS
