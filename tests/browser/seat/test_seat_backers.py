"""Dealing to backers, and with a side bet that the house built."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.seat_page import SeatPage
from tests.trainer.seat.backed import FULL_HOUSE, HOUSE, SEVEN_SPOTS, SPLIT_AND_DOUBLE
from tests.trainer.shifts.dealers import mistakes_made, moves_made, right_moves, start_shift
from trainer.seat.dealing import Mode
from trainer.seat.moves import Move, Verb
from trainer.seat.planning.exercises import plan_for

DEBRIEF = re.compile("/debrief/$")


@pytest.fixture
def sit(new_page, monkeypatch, alice):
    def sit(house, written, mode, *size, **options):
        shift = start_shift(monkeypatch, alice, plan_for(house, written), mode, house=house)
        seat = SeatPage(new_page(*size, user=alice, **options), house)
        seat.page.emulate_media(reduced_motion="reduce")
        return seat.open(f"/trainer/shifts/{shift.pk}/"), shift

    return sit


@pytest.mark.slow
def test_backers_and_the_dealer_bust_bet_by_touch_on_a_phone_in_japanese(sit, alice):
    alice.language = "ja"
    alice.save()
    seat, shift = sit(HOUSE, SPLIT_AND_DOUBLE, Mode.PRACTICE, 390, 780, touch=True, language="ja")
    moves = right_moves(shift)
    first_paid = next(at for at, move in enumerate(moves) if move.verb is Verb.PAY)
    seat.by_touch(*moves[:first_paid])
    seat.settle()
    seat.assert_fits_the_screen()
    assert_accessible(seat.page)

    expect(seat.page.get_by_text("上に続く")).to_be_hidden()
    assert seat.target("1:1:2", "stake").locator("svg").bounding_box()["width"] >= 42

    seat.tap(seat.target("1:1:2", "stake"))
    expect(seat.page.locator("#seat-proof")).to_have_attribute(
        "data-name", re.compile("バックベッター2")
    )
    expect(seat.page.locator("#seat-proof chip-stack")).to_have_attribute("chips", "5*3")
    seat.tap(seat.page.locator("#seat-proof"))
    pay_tables = seat.page.locator("#seat-pay-tables")
    seat.tap(pay_tables.locator("summary"))
    expect(pay_tables.get_by_text("250対1")).to_be_in_viewport()
    seat.tap(pay_tables.locator("summary"))

    seat.by_touch(*moves[first_paid:])
    expect(seat.page).to_have_url(DEBRIEF)
    assert moves_made(shift) == moves
    assert not mistakes_made(shift)


@pytest.mark.slow
def test_advice_grows_for_a_mistake_and_says_when_it_still_goes_on(sit):
    seat, shift = sit(HOUSE, SPLIT_AND_DOUBLE, Mode.PRACTICE, 390, 780, touch=True)
    moves = right_moves(shift)
    last_paid = max(at for at, move in enumerate(moves) if move.verb is Verb.PAY)
    seat.by_keys(*moves[:last_paid], Move(Verb.TAKE, moves[last_paid].place))
    seat.settle()
    more, why = seat.page.locator(".seat-more"), seat.page.locator(".seat-why")
    expect(why).to_be_in_viewport(ratio=0.98)
    expect(more).to_be_hidden()
    seat.page.set_viewport_size({"width": 360, "height": 600})
    expect(more).to_be_visible()
    seat.advice.evaluate("advice => advice.scrollTo(0, 999)")
    expect(more).to_be_hidden()


@pytest.mark.slow
def test_keys_reach_every_stake_of_a_full_table(sit):
    seat, shift = sit(FULL_HOUSE, SEVEN_SPOTS, Mode.AUDITION)
    moves = right_moves(shift)
    seat.by_keys(*moves)
    expect(seat.page).to_have_url(DEBRIEF, timeout=60_000)
    assert moves_made(shift) == moves
    assert not mistakes_made(shift)
