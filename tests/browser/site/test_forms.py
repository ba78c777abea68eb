"""Dialogs and plain forms under double taps, and on a line that is slow or down."""

import re

import pytest
from playwright.sync_api import expect

from tests.accounts import fill_in_sign_up
from tests.browser.clock import stop_the_clock
from tests.browser.intercepting import intercept
from tests.browser.question_page import BETWEEN_TAPS, DROPPED, GIVE_UP_MILLISECONDS, NO_REPLY
from tests.browser.table_page import bet, cards_at, centre_of, moves_sent_by, phone_at, ready
from tests.waiting import until
from trainer.school.models import Sitting

NO_CONNECTION = "No connection. Still trying"
TOLD_AFTER = 2500


def ask_to_hand_in(sheet):
    sheet.page.locator("[data-opens=hand-in]").tap()
    sheet.look()
    return sheet.page.get_by_role("dialog")


@pytest.mark.sample(1)
@pytest.mark.parametrize("way", ["backdrop", "button"])
def test_a_double_tap_out_of_a_dialog_answers_no_question(open_sheet, way):
    sheet = open_sheet("exam")
    page, key, dialog = sheet.page, sheet.key, ask_to_hand_in(sheet)
    if way == "button":
        sheet.tap(dialog.get_by_role("button", name="Back to the exam"))
    else:
        page.touchscreen.tap(3, 3)
    expect(dialog).to_be_hidden()
    page.clock.run_for(BETWEEN_TAPS)
    sheet.tap(sheet.option(right=False))
    sheet.expect_only()

    sheet.next_turn(sheet.option().tap)
    sheet.expect_only(key)


def test_a_double_tap_out_of_a_dialog_takes_no_card(new_page, alice, table, stack):
    stack(table, "5S 9H 6D 9C 2H 7C")
    page = phone_at(new_page, alice, table, 4)
    bet(page, 25)
    hit, sent = centre_of(ready(page, "#hit")), moves_sent_by(page)
    page.locator("#leave").tap()
    ready(page, "#stay")
    stop_the_clock(page)
    page.touchscreen.tap(*hit)
    expect(page.locator("#leaving")).to_be_hidden()
    page.clock.run_for(BETWEEN_TAPS)
    page.touchscreen.tap(*hit)
    page.clock.resume()
    page.locator("#stand").tap()

    expect(page.locator(".results")).to_contain_text("11 against 18")
    expect(cards_at(page, 4)).to_have_count(2)
    assert len(sent) == 1


# Playwright waits while a page is on its way out, so the page presses and counts by itself.
PRESS_TWICE = """async (button) => {
  button.click();
  await new Promise((resume) => setTimeout(resume, 250));
  button.click();
  console.log("pressed twice");
}"""


@pytest.fixture
def signing_up(new_page):
    page = new_page(390, 750, touch=True)
    page.goto("/accounts/signup/")
    fill_in_sign_up(page, "Hanako")
    return page, page.locator("main").get_by_role("button", name="Sign up")


def test_a_double_tap_on_a_slow_line_signs_up_once(signing_up):
    (page, button), held = signing_up, []
    intercept(page, "**/signup/", lambda route: held.append(route))
    with page.expect_console_message(lambda message: message.text == "pressed twice"):
        button.evaluate(f"(button) => void ({PRESS_TWICE})(button)")
    until(lambda: held, page)[0].continue_()

    expect(page.locator(".site-header")).to_contain_text("Hanako")
    assert len(held) == 1


@pytest.mark.sample(1)
@pytest.mark.parametrize("ending", ["download", "stopped", "back"])
def test_a_form_can_be_sent_again_when_its_page_stays(signing_up, ending):
    (page, button), sent = signing_up, []

    def answer(route):
        if ending == "stopped":
            route.abort("aborted")
        elif ending == "download":
            route.fulfill(body="a,b", headers={"Content-Disposition": "attachment"})
        else:
            route.fulfill(status=204)

    stop_the_clock(page)
    intercept(page, "**/signup/", answer)
    button.evaluate("(button) => Object.assign(button, { name: 'action', value: 'go' })")
    page.on("request", lambda request: request.post_data and sent.append(request.post_data))
    with page.expect_event("requestfailed"):
        button.tap()
    button.tap()
    if ending == "back":
        # Playwright turns the back-forward cache off.
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    else:
        page.clock.run_for(GIVE_UP_MILLISECONDS)
    button.evaluate("(button) => (button.value = 'again')")
    with page.expect_event("requestfailed", lambda request: "again" in request.post_data):
        button.tap()

    assert [body.split("&")[-1] for body in sent] == ["action=go", "action=again"]


@pytest.mark.sample(1)
@pytest.mark.parametrize("fault", ["offline", "lost reply"])
def test_handing_in_waits_for_the_connection(open_sheet, fault):
    sheet = open_sheet("exam")
    page, dialog = sheet.page, ask_to_hand_in(sheet)
    if fault == "offline":
        page.context.set_offline(True)
    else:
        intercept(page, "**/hand-in/", lambda route: (route.fetch(), route.abort()), times=1)
    dialog.get_by_role("button", name="Hand in").tap()
    expect(dialog.get_by_text(NO_CONNECTION)).to_be_in_viewport()
    page.context.set_offline(False)
    page.clock.run_for(300)

    expect(page.locator("#outcome")).to_contain_text("0%")


def test_going_back_to_the_exam_stops_handing_it_in(open_sheet):
    sheet = open_sheet("exam")
    page, key, dialog = sheet.page, sheet.key, ask_to_hand_in(sheet)
    page.context.set_offline(True)
    dialog.get_by_role("button", name="Hand in").tap()
    expect(dialog.get_by_text(NO_CONNECTION)).to_be_visible()
    dialog.get_by_role("button", name="Back to the exam").tap()
    expect(dialog).to_be_hidden()
    page.context.set_offline(False)
    sheet.look()
    sheet.next_turn(sheet.option().tap)

    sheet.expect_only(key)
    assert Sitting.objects.get().finished_at is None


@pytest.mark.sample(1)
@pytest.mark.parametrize("has_hand", [False, True], ids=["between rounds", "hand in play"])
def test_leaving_waits_for_the_connection(new_page, alice, table, stack, has_hand):
    stack(table, "TS 9H 9D 9C")
    page = phone_at(new_page, alice, table, 4, expected_error=DROPPED)
    if has_hand:
        bet(page, 25)
    intercept(page, "**/leave/", lambda route: route.abort())
    page.locator("#leave").tap()
    if has_hand:
        page.locator("#leave-anyway").tap()
    expect(page.locator(".notice:visible", has_text=NO_CONNECTION)).to_be_in_viewport()
    page.unroute("**/leave/")

    expect(page.locator("h1")).to_have_text("Tables")
    page.goto(table.get_absolute_url())
    expect(page.locator("#sit-4")).to_be_visible()


@pytest.mark.sample(1)
@pytest.mark.parametrize("place", ["drill", "exam"])
def test_a_slow_answer_is_told_before_it_is_given_up(open_sheet, place):
    sheet, held = open_sheet(place), []
    page, key = sheet.page, sheet.key
    intercept(page, re.compile(sheet.address), lambda route: held.append(route), times=1)
    sheet.option().tap()
    page.clock.run_for(TOLD_AFTER - 1)
    expect(page.get_by_text(NO_REPLY)).to_be_hidden()
    page.clock.run_for(1)
    expect(page.get_by_text(NO_REPLY)).to_be_visible()

    sheet.next_turn(until(lambda: held, page)[0].continue_)
    sheet.expect_only(key)
