import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tables.live.dealers import pass_the_shoe
from tables.lobby.private import admit
from tests.browser.access import assert_accessible
from tests.browser.intercepting import intercept, post_everything
from tests.browser.seat_page import SeatPage, stalling
from tests.trainer.seat.plans import move
from tests.trainer.shifts.dealers import (
    HOUSE,
    mistakes_made,
    moves_made,
    one_spot,
    right_moves,
    seven_spots,
    start_shift,
    turns,
)
from trainer.classtables.service import open_class_table
from trainer.seat.dealing import Mode
from trainer.shifts import service
from trainer.shifts.inputs import Device, Input

DEBRIEF = re.compile("/debrief/$")
INPUTS = re.compile("/inputs/")
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def sit(new_page, monkeypatch, alice):
    def sit(plan, mode, *size, **options):
        shift = start_shift(monkeypatch, alice, plan, mode)
        seat = SeatPage(new_page(*size, user=alice, **options), HOUSE)
        return seat.open(f"/trainer/shifts/{shift.pk}/"), shift

    return sit


def test_seven_spots_by_keys_alone_as_fast_as_they_can_be_sent(sit):
    seat, shift = sit(seven_spots(), Mode.AUDITION)
    assert_accessible(seat.page)
    moves = right_moves(shift)
    seat.by_keys(*moves)
    expect(seat.page).to_have_url(DEBRIEF)
    assert moves_made(shift) == moves
    assert not mistakes_made(shift)
    outcomes = {step.outcome for step in turns(shift)[-1].after.position.round.settlements}
    assert outcomes >= {"six_seven_eight", "blackjack", "bust", "win", "lose", "push"}
    assert {"2:insurance", "1:1"} <= {str(made.place) for made in moves}


@pytest.mark.slow
def test_seven_spots_by_touch_on_a_phone(sit):
    seat, shift = sit(seven_spots(), Mode.PRACTICE, 390, 700, touch=True)
    seat.page.emulate_media(reduced_motion="reduce")
    felt = seat.page.locator("#seat-felt").bounding_box()
    assert felt["height"] >= 400
    assert seat.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    moves = right_moves(shift)

    seat.by_touch(*moves[:30], move("shuffle"))
    expect(seat.advice).to_contain_text("Mistake")
    # The mistake is told in room that the felt had borrowed, and the controls stay put.
    stopped = seat.page.locator("#seat-felt").bounding_box()
    assert stopped["height"] >= 400
    assert stopped["y"] + stopped["height"] == felt["y"] + felt["height"]
    seat.tap(seat.target("6:0", "stake"))
    expect(seat.page.locator("#seat-proof chip-stack[spread]")).to_have_attribute(
        "chips", "100 5*3"
    )
    assert_accessible(seat.page)
    seat.tap(seat.page.locator("#seat-proof"))

    seat.by_touch(*moves[30:])
    expect(seat.page).to_have_url(DEBRIEF)
    assert moves_made(shift) == [*moves[:30], move("shuffle"), *moves[30:]]
    assert len(mistakes_made(shift)) == 1
    assert {turn.device for turn in turns(shift)} == {"touch"}


@pytest.mark.slow
def test_no_key_pressed_over_and_over_deals_a_round(sit):
    """Practice moves on only for a right move, so no key may get further than one duty."""
    seat, shift = sit(one_spot(), Mode.PRACTICE)
    seat.by_keys(*right_moves(shift)[:3])
    codes = [
        *(f"Key{letter}" for letter in "KLASQZXCVBNM"),
        *("Digit1", "Slash", "Period", "Comma", "ArrowUp", "ArrowDown", "Enter", "Space"),
    ]
    seat.settle()
    for code in codes:
        left = len(right_moves(shift))
        for key in [code] * 3 + ["Escape"]:
            seat.page.keyboard.press(key)
        seat.settle()
        assert left - len(right_moves(shift)) == (code == "KeyA"), code
    expect(seat.advice).to_contain_text("Mistake")


@pytest.mark.slow
def test_one_key_gets_an_audition_to_its_end_but_fails_it(sit):
    seat, shift = sit(one_spot(), Mode.AUDITION)
    duties = len(right_moves(shift))
    for _ in range(duties * 2):
        seat.page.keyboard.press("KeyA")
    expect(seat.page).to_have_url(DEBRIEF)
    assert len(mistakes_made(shift)) > 2 * sum(bool(turn.graded.right) for turn in turns(shift))


@pytest.mark.slow
def test_moves_outlast_a_lost_connection_a_lost_answer_and_a_reload(sit):
    seat, shift = sit(one_spot(), Mode.PRACTICE, expected_error="ERR_FAILED")
    page, moves = seat.page, right_moves(shift)
    seat.by_keys(*moves[:3])
    seat.settle()

    # One route throughout, since the page retries at moments of its own.
    line = {"state": "down"}

    def carry(route):
        if line["state"] == "up":
            return route.continue_()
        if line["state"] == "loses one answer":
            line["state"] = "up"
            route.fetch()
        return route.abort()

    intercept(page, INPUTS, carry)
    seat.by_keys(*moves[3:5])
    expect(page.get_by_text("No connection. Your moves")).to_be_visible()
    expect(page.locator("#seat-flights .card.back")).to_have_count(2)
    page.reload()
    expect(page.get_by_text("No connection. Your moves")).to_be_visible()
    assert moves_made(shift) == moves[:3]

    line["state"] = "loses one answer"
    seat.target("1:0").focus()
    seat.by_keys(*moves[5:7])
    page.keyboard.type("19")
    seat.settle()
    expect(page.get_by_text("No connection. Your moves")).to_be_hidden()
    expect(seat.target("1:0").locator(".card")).to_have_count(2)
    expect(seat.target("1:0")).to_be_focused()
    expect(seat.held).to_have_text("19")
    expect(page.locator("#seat-news")).to_contain_text("Spot 1: 10♠ 9♥")

    page.reload()
    seat.settle()
    seat.by_keys(*moves[7:])
    expect(page).to_have_url(DEBRIEF)
    assert moves_made(shift) == moves


def test_what_is_in_hand_and_a_press_under_way_outlast_a_fresh_frame(sit):
    seat, shift = sit(one_spot(), Mode.PRACTICE)
    page, moves = seat.page, right_moves(shift)
    for key in ["KeyZ", "Escape", "Shift+KeyT", "Digit3", "KeyR", "KeyY", "Backspace"]:
        page.keyboard.press(key)
    seat.control("chip", "1").press("Enter")
    seat.target("1:0", "stake").hover()
    page.mouse.down()
    service.apply(shift, [Input(1, moves[0], Device.KEYS, 0)])
    page.locator('script[src$="seat/main.js"]').evaluate(
        "async ({ src }) => (await import(src)).refresh()"
    )
    expect(seat.target("1:0", "stake").locator("chip-stack")).to_have_count(1)
    page.mouse.up()
    expect(seat.advice).to_contain_text("Pay 116 to spot 1")
    assert turns(shift)[-1].device == "mouse"
    page.keyboard.press("Shift+Slash")
    expect(page.get_by_role("dialog", name="How to deal")).to_be_visible()
    assert_accessible(page)


@pytest.mark.slow
def test_a_window_that_was_overtaken_catches_up(sit):
    seat, shift = sit(one_spot(), Mode.GUIDED)
    moves = right_moves(shift)
    other = SeatPage(seat.page.context.new_page(), HOUSE).open(seat.page.url)
    other.by_keys(moves[0])
    other.settle()
    seat.by_keys(moves[0])
    expect(seat.page.get_by_text("moved on in another window")).to_be_visible()
    seat.by_keys(moves[1])
    seat.page.get_by_role("button", name="End shift").click()
    seat.page.get_by_role("dialog").get_by_role("button", name="End shift").click()
    expect(seat.page).to_have_url(DEBRIEF)
    assert moves_made(shift) == moves[:2]


@pytest.mark.sample(1)
@pytest.mark.parametrize("mode", [Mode.PRACTICE, Mode.AUDITION])
def test_only_an_audition_keeps_time_while_the_page_is_hidden(sit, mode):
    seat, shift = sit(one_spot(), mode)
    page, hour = seat.page, 3_600_000
    page.evaluate(HIDE, True)
    page.evaluate(
        "hour => { const now = performance.now.bind(performance);"
        " performance.now = () => now() + hour; }",
        hour,
    )
    page.evaluate(HIDE, False)
    expect(page.get_by_role("dialog", name="Paused")).to_be_visible(visible=mode is Mode.PRACTICE)
    if mode is Mode.PRACTICE:
        seat.by_keys(move("burn"))
        expect(page.locator("[data-unseen]")).to_have_count(0)
        page.keyboard.press("Enter")
    first = right_moves(shift)[0]
    post_everything(page)
    with page.expect_request(lambda sent: "sequence" in (sent.post_data or "")) as sent:
        seat.by_keys(first)
    [made] = sent.value.post_data_json["inputs"]
    assert made["move"] == first.to_json()
    assert (made["milliseconds"] >= hour) == (mode is Mode.AUDITION)
    seat.settle()


@pytest.mark.sample(1)
@pytest.mark.parametrize("mode", Mode)
def test_the_controls_are_on_the_screen_of_a_short_phone(sit, mode):
    seat, _shift = sit(seven_spots(), mode, 375, 553, touch=True)
    seat.assert_fits_the_screen()
    seat.by_touch(move("peek"))
    seat.settle()
    seat.assert_fits_the_screen()


@pytest.fixture
def class_table(make_rule_set, instructor, alice):
    table = open_class_table(instructor.pk, "Tuesday", make_rule_set(), Mode.GUIDED, 300).table
    admit(table, alice.pk)
    pass_the_shoe(table.pk, alice.pk)
    return table


def test_a_class_table_fits_a_short_phone_too(new_page, class_table, alice):
    seat = SeatPage(new_page(375, 553, user=alice, touch=True), class_table.rules.house)
    seat.open(reverse("trainer:class_deal", args=[class_table.pk])).assert_fits_the_screen()


def test_the_instructors_page_tells_of_a_stall_and_gets_over_it(new_page, class_table, instructor):
    page = new_page(user=instructor, expected_error="ERR_FAILED")
    page.clock.install()
    with stalling(page, "/news/"):
        page.goto(reverse("trainer:class_watch", args=[class_table.pk]))
        page.clock.run_for(10_000)
        expect(page.get_by_text("No connection.")).to_be_visible()
    page.clock.run_for(15_000)
    expect(page.get_by_text("No connection.")).to_be_hidden()


@pytest.mark.slow
def test_seven_spots_by_touch_on_a_short_phone_with_no_scrolling_by_hand(sit):
    seat, shift = sit(seven_spots(), Mode.PRACTICE, 375, 553, touch=True)
    seat.by_touch(*right_moves(shift))
    expect(seat.page).to_have_url(DEBRIEF)
    assert not mistakes_made(shift)


@pytest.mark.sample(1)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_lost_connection_is_told_clear_of_the_felt_and_the_tools(sit, alice, language):
    alice.language = language
    alice.save()
    seat, shift = sit(one_spot(), Mode.PRACTICE, 375, 553, expected_error="ERR_FAILED")
    intercept(seat.page, INPUTS, lambda route: route.abort())
    seat.by_keys(right_moves(shift)[0])
    notice = seat.page.locator('[data-trouble="offline"]')
    expect(notice).to_be_in_viewport(ratio=1)
    box = notice.bounding_box()
    assert box["y"] + box["height"] <= seat.page.locator("#seat-felt").bounding_box()["y"]
    assert box["x"] + box["width"] <= seat.page.locator(".seat-tools").bounding_box()["x"]
