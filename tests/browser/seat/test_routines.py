"""The sheet of a table routine."""

import re

import pytest
from playwright.sync_api import expect

from tables.houserules.versions import create_rule_set
from tests.browser.access import assert_accessible
from tests.browser.seat_page import SeatPage
from tests.trainer.shifts.dealers import HOUSE, mistakes_made, right_moves, turns
from trainer.seat.dealing import Mode
from trainer.seat.moves import Verb
from trainer.seat.options import Crowd, Options
from trainer.shifts import service


@pytest.mark.parametrize("by_touch", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_shift_from_opening_to_relief(new_page, alice, by_touch):
    version = create_rule_set("Rules", HOUSE).current
    options = Options(1, 1, Crowd.TIMID, routines=True)
    shift = service.start(alice.pk, version, Mode.PRACTICE if by_touch else Mode.GUIDED, options)
    page = new_page(*((390, 750) if by_touch else (1280, 800)), user=alice, touch=by_touch)
    seat = SeatPage(page, HOUSE).open(f"/trainer/shifts/{shift.pk}/")
    moves = right_moves(shift)

    def step(move):
        return page.locator(f'[data-step="{move.words}"]')

    def pick(move):
        if by_touch:
            seat.tap(step(move))
        else:
            page.keyboard.press(step(move).get_attribute("aria-keyshortcuts").lower())

    pick(moves[0])
    expect(step(moves[0]).locator("b")).to_have_text("1")
    # The table's keys do nothing while the sheet hides it.
    page.keyboard.press("a")
    pick(moves[2])
    expect(step(moves[1])).to_have_class("is-due")
    expect(seat.advice).to_have_class(re.compile("is-mistake"))
    assert_accessible(page)
    for move in moves[1:]:
        if move.verb is Verb.ROUTINE:
            pick(move)
        else:
            expect(page.locator("#seat-routine")).to_be_hidden()
            seat.by_keys(move)
    page.wait_for_url(re.compile("/debrief/$"))
    assert [wrong.move for wrong in mistakes_made(shift)] == [moves[2]]
    assert len(turns(shift)) == len(moves) + 1
