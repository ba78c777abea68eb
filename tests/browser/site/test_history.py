import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.intercepting import intercept
from tests.browser.table_page import cards_at
from tests.players import run_out_the_clock
from tests.tables.history.rounds import HISTORY, repeat_last_round


def check_access(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def step_through_a_split(page):
    sentence, hands = page.locator("#sentence"), page.locator('[data-spot="4"] .hand')
    page.get_by_role("link", name="Lady Luck: splits.").click()
    expect(hands).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    expect(sentence).to_have_text("Lady Luck: has 16.")
    expect(hands).to_have_count(1)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(cards_at(page, 4)).to_have_text(["8♠", "3♣", "8♥"])
    page.get_by_role("link", name="Time ran out").click()
    expect(sentence.locator(".by-clock")).to_be_visible()
    expect(page.locator(".dealer .card:visible")).to_have_text(["6♦", "face down"])
    check_access(page)
    page.get_by_role("button", name="First step").click()
    expect(cards_at(page, 4)).to_have_count(0)
    page.get_by_role("button", name="Last step").click()
    expect(hands.locator("em")).to_have_text(["Win +50", "Win +25"])


@pytest.mark.slow
def test_a_player_replays_a_round_and_downloads_a_long_history(
    new_page, player, alice, table, stack
):
    stack(table, "8S 6D 8H TC 3C TD 9S 7H")
    seated = player(alice, table).sit(4)
    seated.bet("25")
    seated.choose("split", "double")
    run_out_the_clock(table)
    for size in [(390, 844), (1440, 900)]:
        page = new_page(*size, user=alice)
        page.goto(HISTORY)
        check_access(page)
        page.locator(".rounds tbody tr").click()
        step_through_a_split(page)

    page.get_by_role("button", name="Previous step").click(click_count=2)
    expect(page.locator("#sentence")).to_contain_text("hand 2: Win")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#sentence")).to_have_text("The round is over.")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#sentence")).not_to_have_text("The round is over.")
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_focused()

    repeat_last_round(159)
    page.goto(HISTORY)
    for name, lines in [("Download CSV", 161), ("Download written rounds", 160)]:
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert download.value.path().read_bytes().count(b"\n") == lines


def test_a_step_that_cannot_be_loaded_stops_the_replay_and_can_be_tried_again(
    new_page, player, alice, table, stack
):
    stack(table, "TS 9H 9D 9C")
    seated = player(alice, table).sit(4)
    seated.bet("25")
    seated.choose("stand")
    page = new_page(user=alice, expected_error="ERR_FAILED")
    page.goto(HISTORY)
    page.locator(".rounds tbody tr").click()
    intercept(page, "**/steps/3/", lambda route: route.abort())
    page.get_by_role("button", name="First step").click()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator(".position b")).to_have_text("2")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.unroute("**/steps/3/")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".position b")).to_have_text("3")
    expect(page.locator("#failure")).to_be_hidden()
