"""Double taps and bad lines, in a drill and in an exam."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from tests.browser.intercepting import intercept
from tests.browser.question_page import BETWEEN_TAPS, GIVE_UP_MILLISECONDS, NO_REPLY
from trainer.models import Attempt, DayTally, Sprint

in_both = pytest.mark.parametrize("place", ["drill", "exam"])


@pytest.mark.sample(1)
@in_both
def test_a_double_tap_answers_once(open_sheet, place):
    sheet = open_sheet(place)
    key = sheet.key
    sheet.next_turn(lambda: sheet.tap(sheet.option()))
    sheet.page.clock.run_for(BETWEEN_TAPS)
    sheet.tap(sheet.page.locator(".option").first)

    sheet.expect_only(key)


@pytest.mark.sample(1)
@in_both
def test_doubled_keys_leave_the_next_question_alone(open_sheet, place):
    sheet = open_sheet(place, "hand-total")
    key, keyboard = sheet.key, sheet.page.keyboard
    keyboard.type(key)
    sheet.next_turn(lambda: keyboard.press("Enter"))
    sheet.page.clock.run_for(BETWEEN_TAPS)
    keyboard.press("1")
    keyboard.press("Enter")

    sheet.expect_only(key)
    expect(sheet.page.locator("#id_answer")).to_have_value("")
    expect(sheet.page.locator("#id_answer")).to_be_focused()


@pytest.mark.sample(1)
@pytest.mark.parametrize("by_touch", [True, False], ids=["touch", "keys"])
def test_a_double_press_neither_skips_the_working_nor_answers_after_it(open_sheet, by_touch):
    sheet = open_sheet("drill")
    page, go_on = sheet.page, sheet.page.locator("#go-on")
    press = sheet.tap if by_touch else lambda _control: page.keyboard.press("Enter")
    wrong = sheet.option(right=False).get_attribute("value")
    sheet.next_turn(sheet.option(right=False).tap)
    page.clock.run_for(BETWEEN_TAPS)
    press(go_on)
    sheet.look()
    expect(go_on).to_be_focused()

    press(go_on)
    expect(go_on).to_have_count(0)
    page.clock.run_for(BETWEEN_TAPS)
    sheet.tap(sheet.option()) if by_touch else page.keyboard.press("1")
    sheet.expect_only(wrong)


def lose_the_reply(route):
    route.fetch()
    route.abort()


def stall(route):
    """Until the page has run out of patience. The server never hears of it."""
    page = route.request.frame.page
    with page.expect_event("requestfailed"):
        page.clock.run_for(GIVE_UP_MILLISECONDS)
    route.abort()


FAULTS = {
    "lost reply": lose_the_reply,
    "stalled": stall,
    "server down": lambda route: route.fulfill(status=503),
}


@pytest.mark.sample(3)
@in_both
@pytest.mark.parametrize("fault", FAULTS)
def test_an_answer_with_no_reply_is_sent_again_unchanged(open_sheet, place, fault):
    sheet = open_sheet(place)
    page, key, other, sent = sheet.page, sheet.key, sheet.option(right=False), []
    page.on("request", lambda request: request.post_data and sent.append(request.post_data))
    intercept(page, re.compile(sheet.address), FAULTS[fault], times=1)
    sheet.option().tap()

    expect(page.get_by_text(NO_REPLY)).to_be_in_viewport()
    assert len(sheet.answers) == (fault == "lost reply")
    sheet.tap(other)
    for pressed in "12":
        page.keyboard.press(pressed)
    sheet.next_turn(lambda: page.clock.run_for(300))

    sheet.expect_only(key)
    assert sent == [sent[0]] * 2


def test_the_last_reply_of_an_exam_may_be_lost_too(open_sheet):
    sheet = open_sheet("exam")
    sheet.next_turn(sheet.option().tap)
    sheet.look()
    intercept(sheet.page, re.compile(sheet.address), lose_the_reply, times=1)
    sheet.option().tap()
    expect(sheet.page.get_by_text(NO_REPLY)).to_be_visible()
    expect(sheet.page.locator("[data-opens=hand-in]")).to_be_disabled()
    sheet.page.clock.run_for(300)

    expect(sheet.page.locator("#outcome")).to_contain_text("100%")


def test_a_sprint_that_ends_offline_shows_its_result_afterwards(open_sheet):
    page = open_sheet("sprint").page
    page.context.set_offline(True)
    Sprint.objects.update(ends_at=F("ends_at") - timedelta(minutes=1))
    page.clock.fast_forward(60_000)
    expect(page.get_by_text("Your result will show")).to_be_visible()
    page.context.set_offline(False)
    page.clock.run_for(300)

    expect(page.get_by_role("heading", name="Time is up")).to_be_visible()


def test_an_ended_session_leads_to_signing_in(open_sheet):
    sheet = open_sheet("drill")
    sheet.page.context.clear_cookies(name="sessionid")
    sheet.option().tap()

    expect(sheet.page).to_have_url(f"/accounts/login/?next={sheet.address}")


SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.sample(1)
@pytest.mark.parametrize("absence", ["hidden tab", "left in sight", "reload"])
def test_time_away_is_neither_practice_nor_speed(open_sheet, absence):
    sheet = open_sheet("drill")
    page, away = sheet.page, 3_600_000 if absence == "left in sight" else 30_000
    page.mouse.move(5, 5)
    page.evaluate(SET_HIDDEN, absence == "hidden tab")
    page.clock.fast_forward(away)
    Attempt.objects.update(asked_at=F("asked_at") - timedelta(milliseconds=away))
    page.evaluate(SET_HIDDEN, False)
    if absence == "reload":
        page.reload()
        sheet.look()
    page.clock.run_for(1500)
    sheet.next_turn(sheet.option().tap)

    day = DayTally.objects.get()
    assert (day.right, day.milliseconds, day.timed) == (1, 2500, 0)
