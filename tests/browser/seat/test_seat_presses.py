"""The seat as it is really worked: double taps, keys typed ahead, and a line that drops."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.clock import stop_the_clock
from tests.browser.intercepting import intercept
from tests.browser.seat_page import SeatPage, stalling
from tests.trainer.houses import HEAPS
from tests.trainer.seat.plans import move, plan_of
from tests.trainer.shifts.dealers import (
    HOUSE,
    mistakes_made,
    moves_made,
    one_spot,
    right_moves,
    start_shift,
)
from trainer.seat.dealing import Mode
from trainer.seat.moves import Verb
from trainer.shifts import service
from trainer.shifts.controls import presses_for, target_of
from trainer.shifts.inputs import Device, Input

DEBRIEF = re.compile("/debrief/$")
INPUTS = re.compile("/inputs/")


@pytest.fixture
def sit(new_page, monkeypatch, alice):
    def sit(plan, *, until=None, house=HOUSE, mode=Mode.PRACTICE, size=(390, 750), **options):
        """On a phone. `until` tells the first move that is left to the test."""
        shift = start_shift(monkeypatch, alice, plan, mode, house=house)
        moves = right_moves(shift)
        done = next(i for i, each in enumerate(moves) if until(each)) if until else 0
        service.apply(shift, [Input(n, m, Device.KEYS, 0) for n, m in enumerate(moves[:done], 1)])
        page = new_page(*size, user=alice, touch=True, **options)
        page.clock.install()
        return SeatPage(page, house).open(f"/trainer/shifts/{shift.pk}/"), shift

    return sit


def double_tap(seat, target):
    """250 ms apart by the page's clock, however slow the machine is."""
    page, (x, y) = seat.page, seat.middle_of(target)
    stop_the_clock(page)
    page.touchscreen.tap(x, y)
    page.clock.run_for(250)
    page.touchscreen.tap(x + 5, y - 6)
    page.clock.resume()


def end_with_a_double_tap(seat, made):
    *first, last = presses_for(seat.house, made)
    for control in first:
        seat.tap(seat.control(control.does, control.value))
    is_placed = last.does == "place"
    double_tap(
        seat, seat.target(made.place, target_of(made)) if is_placed else seat.control(*last[:2])
    )


def test_a_double_tap_makes_one_move(sit):
    plan = plan_of(
        HOUSE, "2C TS TD 7D 9H 6H TC", {1: "35", 2: "5"}, (1, "stand"), (2, "stand"), burn=1
    )
    seat, shift = sit(plan)
    moves = right_moves(shift)
    assert {made.verb for made in moves} >= {"burn", "call", "announce", "pay", "take", "collect"}
    for made in moves[:-1]:
        end_with_a_double_tap(seat, made)
        seat.settle()
    assert moves_made(shift) == moves[:-1]
    expect(seat.page.locator("#seat-pay-tables")).not_to_have_attribute("open", "")


def test_two_taps_on_a_digit_or_a_chip_are_two(sit):
    seat, _shift = sit(one_spot(), until=lambda made: made.verb is Verb.DEAL)
    double_tap(seat, seat.control("type", "2"))
    expect(seat.held).to_have_text("22")
    double_tap(seat, seat.control("chip", "5"))
    expect(seat.held).to_contain_text("×23")


def test_a_tap_that_puts_something_away_does_not_reach_what_was_under_it(sit):
    seat, shift = sit(one_spot(), until=lambda made: made.verb is Verb.DEAL)
    page, before = seat.page, moves_made(shift)
    seat.tap(seat.control("menu"))
    refuse, summary = seat.control("arm", "refuse"), page.locator("#seat-pay-tables summary")
    x, y = (box := summary.bounding_box())["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    seat.middle_of(refuse)
    page.touchscreen.tap(x, y)
    expect(seat.held).to_have_text("Refuse")
    expect(page.locator(".felt-more .felt-pays")).to_be_hidden()
    seat.tap(summary)
    expect(page.locator(".felt-more .felt-pays")).to_be_visible()

    seat.tap(page.locator("#seat-hand"))
    seat.tap(page.get_by_role("button", name="End shift"))
    double_tap(seat, page.get_by_role("dialog").get_by_role("button", name="Back to the table"))
    expect(page.get_by_role("dialog")).to_be_hidden()
    seat.settle()
    assert moves_made(shift) == before


def test_a_move_whose_reply_is_lost_is_made_once(sit):
    seat, shift = sit(one_spot(), until=lambda m: m.verb is Verb.DEAL, expected_error="ERR_FAILED")
    before = moves_made(shift)
    intercept(seat.page, INPUTS, lambda route: (route.fetch(), route.abort()), times=1)
    with seat.page.expect_event("requestfailed"):
        seat.by_touch(move("deal", 1))
    seat.settle()
    expect(seat.target("1:0").locator(".card")).to_have_count(1)
    expect(seat.page.locator("#seat-troubles p:visible")).to_have_count(0)
    assert moves_made(shift) == [*before, move("deal", 1)]


def test_ending_a_shift_waits_for_the_connection(sit):
    seat, _ = sit(one_spot(), until=lambda m: m.verb is Verb.DEAL, expected_error="ERR_")
    page, dialog = seat.page, seat.page.get_by_role("dialog")
    page.context.set_offline(True)
    seat.tap(page.get_by_role("button", name="End shift"))
    seat.tap(dialog.get_by_role("button", name="End shift"))
    expect(dialog.get_by_text("No connection. Still trying")).to_be_visible()
    page.context.set_offline(False)
    expect(page).to_have_url(DEBRIEF)


def test_a_stalled_request_is_told_and_sent_again(sit):
    seat, shift = sit(one_spot(), until=lambda m: m.verb is Verb.DEAL, expected_error="ERR_FAILED")
    page, before, dialog = seat.page, moves_made(shift), seat.page.get_by_role("dialog")
    with stalling(page, "/inputs/"):
        spot = seat.middle_of(seat.target("1:0"))
        stop_the_clock(page)
        page.touchscreen.tap(*spot)
        page.clock.run_for(3000)
        expect(page.locator("#seat-troubles p:visible")).to_contain_text("Your moves are kept")
        page.clock.resume()
        page.clock.run_for(4000)
        expect(page.get_by_text("No connection. Your moves")).to_be_visible()

        seat.tap(page.get_by_role("button", name="End shift"))
        seat.tap(dialog.get_by_role("button", name="End shift"))
        expect(dialog.get_by_text("No connection. Your moves")).to_be_visible()
        seat.tap(dialog.get_by_role("button", name="Back to the table"))
    seat.settle()
    expect(page.get_by_text("No connection. Your moves")).to_be_hidden()
    assert moves_made(shift) == [*before, move("deal", 1)]
    shift.refresh_from_db()
    assert shift.ended_at is None


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("name", "bet", "way"), [("high limits", "1000000", "keys"), ("one tiny chip", 10**9, "touch")]
)
def test_a_heap_of_chips_is_counted_and_paid_by_its_number(sit, name, bet, way):
    house = HEAPS[name]
    plan = plan_of(house, "AS 7D KH TC", {1: bet})
    seat, shift = sit(plan, until=lambda made: made.verb is Verb.PAY, house=house, mode=Mode.GUIDED)
    [pile] = house.chips.stack(house.limits.most)
    expect(seat.target("1:0", "stake").locator("chip-stack")).to_contain_text(f"×{pile.chips:,}")
    paying = right_moves(shift)[0]
    getattr(seat, f"by_{way}")(paying)
    expect(seat.target("1:0", "stake")).to_contain_text("Paid")
    assert moves_made(shift)[-1] == paying
    assert not mistakes_made(shift)


def test_a_number_of_chips_with_no_chip_is_not_called_as_a_total(sit):
    seat, shift = sit(one_spot(), until=lambda made: made.verb is Verb.ANNOUNCE)
    before = moves_made(shift)
    seat.page.keyboard.type("119")
    expect(seat.held).to_have_text("119 ×")
    seat.page.keyboard.type("a19a")
    seat.settle()
    assert moves_made(shift) == [*before, move("announce", 1, words="19")]


def test_guided_lights_the_one_box_that_takes_the_move(sit):
    seat, shift = sit(one_spot(), until=lambda made: made.verb is Verb.DEAL, mode=Mode.GUIDED)
    lit = seat.page.locator("#seat-felt [aria-current]")
    expect(lit).to_have_id("seat-hand-1-0")
    moves = right_moves(shift)
    seat.by_keys(*moves[: [made.verb for made in moves].index(Verb.PAY)])
    seat.settle()
    expect(lit).to_have_id("seat-stake-1-0")


def bust_in_a_split():
    """Spot 1 splits eights and busts the first. Spot 2 stands."""
    decisions = [(1, "split"), (1, "hit"), (1, "stand"), (2, "stand")]
    return plan_of(HOUSE, "8S TD 7D 8H 9H TC 6S KD TH", {1: "10", 2: "5"}, *decisions)


def test_a_bust_hand_of_a_split_is_collected_alone_and_the_next_tap_deals(sit):
    seat, shift = sit(bust_in_a_split(), until=lambda made: made.verb is Verb.TAKE)
    seat.by_touch(move("take", 1))
    seat.settle()
    seat.tap(seat.control("arm", "collect"))
    bust = seat.middle_of(seat.target("1:0"))
    stop_the_clock(seat.page)
    seat.page.touchscreen.tap(*bust)
    expect(seat.page.locator("#seat-flights .card")).to_have_count(3)
    seat.page.clock.resume()
    expect(seat.target("1:0").locator(".card")).to_have_count(0)
    expect(seat.held).to_be_empty()
    seat.tap(seat.target("1:1"))
    expect(seat.target("1:1").locator(".card")).to_have_count(2)
    assert not mistakes_made(shift)


def test_collect_stays_in_hand_only_at_the_end_even_for_keys_typed_ahead(sit):
    seat, shift = sit(
        bust_in_a_split(), until=lambda m: m.verb is Verb.TAKE, expected_error="ERR_FAILED"
    )
    take, *rest, _, _, _ = right_moves(shift)
    with stalling(seat.page, "/inputs/"):
        seat.by_keys(take, move("collect", 1), *rest)
        seat.release()
        seat.page.keyboard.type("csak")
    expect(seat.page).to_have_url(DEBRIEF)
    assert [made.verb for made in moves_made(shift)[-3:]] == ["collect"] * 3
    assert not mistakes_made(shift)
