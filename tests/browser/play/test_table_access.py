"""The table on every screen, in both languages, and without a pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table_page import balance, bet, cards_at, press, ready, set_speed, visit_table
from tests.full_table import CENTRE, CENTRE_MOVES, FullTable

pytestmark = pytest.mark.slow

IS_UNCOVERED = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + Math.min(width / 2, 4), top + Math.min(height / 2, 8)];
  return element.contains(document.elementFromPoint(x, y));
}"""


@pytest.mark.parametrize(
    ("width", "height", "language"),
    [(1440, 900, "en"), (1440, 900, "ja"), (390, 844, "en"), (390, 844, "ja"), (360, 640, "ja")],
)
def test_a_full_table_with_a_four_way_split(
    new_page, make_table, player, stack, width, height, language
):
    full = FullTable(make_table, player, stack, language)
    page = visit_table(new_page(width, height, user=full.centre_user), full.table, CENTRE)
    expect(page.locator("html")).to_have_attribute("lang", language)
    felt = page.locator(".felt").bounding_box()
    assert felt["y"] + felt["height"] <= page.locator(".dock").bounding_box()["y"]
    expect(page.locator("#place")).to_be_in_viewport(ratio=1)
    full.bet()
    page.locator("#pairs-4").fill("5")
    page.locator("#bet-4").focus()
    bet(page, 25, 25, 5)
    full.decline_even_money()
    press(page, "insurance")
    full.play_up_to_the_centre()
    for move in CENTRE_MOVES[:-1]:
        press(page, move)

    expect(page.locator(".mine .hand")).to_have_count(4)
    ready(page, "#stand")
    page.locator(".stage").evaluate("stage => stage.scrollIntoView({block: 'nearest'})")
    # Every total, and the corner of every upright card, can be seen without scrolling.
    seen = ".play .hand > b, .play :not(.doubled) > .cards > .card, .moves .button"
    assert set(page.locator(seen).evaluate_all(f"all => all.map({IS_UNCOVERED})")) == {True}
    assert page.locator(".felt").bounding_box()["height"] == felt["height"]
    assert_accessible(page)

    press(page, CENTRE_MOVES[-1])
    full.play_the_rest()
    expect(balance(page)).to_have_text("1,057.50")
    assert_accessible(page)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(("width", "height"), [(1440, 900), (390, 844)])
def test_the_pages_around_the_table(new_page, alice, table, width, height, language):
    alice.language = language
    alice.save()
    page = new_page(width, height, user=alice)
    for path in ("/", "/tables/", "/wallet/", "/trainer/", "/tables/private/"):
        page.goto(path)
        assert_accessible(page)
    page.locator("main .button.primary").click()
    expect(page.locator("#invitation")).to_be_visible()
    assert_accessible(page)


def tab_to(page, element_id):
    for _ in range(60):
        if page.evaluate("document.activeElement.id") == element_id:
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached #{element_id}")


def test_a_round_by_keyboard_alone(new_page, alice, table, stack):
    stack(table, "8S AH 8D 6C 3H 9S 2C TD")
    page = new_page(user=alice)
    set_speed(page, "fast")
    page.goto("/tables/")
    tab_to(page, "play-now")
    page.keyboard.press("Enter")

    def key(name, once_shown):
        ready(page, f"#{once_shown}")
        page.keyboard.press(name)

    for name in "554zx":
        key(name, "place")
    expect(page.locator("#bet-4")).to_have_value("100")
    key("b", "place")
    key("l", "insurance")
    page.keyboard.type("10")
    page.keyboard.press("Enter")
    key("p", "split")
    expect(cards_at(page, 4)).to_have_count(3)
    key("d", "double")
    expect(page.locator("#spoken-prompt")).to_have_text("Your turn. You have 10.")
    ready(page, "#hit")
    tab_to(page, "hit")
    page.keyboard.press("Enter")
    expect(page.locator("#spoken-prompt")).to_have_text("Your turn. You have 20.")
    expect(page.locator("#hit")).to_be_focused()
    key("s", "stand")

    expect(balance(page)).to_have_text("1,290")
    expect(page.get_by_role("log")).to_contain_text("Dealer: turns over 6♣.")
    key("r", "rebet")
    expect(page.locator("#bet-4")).to_have_value("100")


def test_the_first_visit_is_light_and_all_from_this_host(new_page, server, alice, table, stack):
    stack(table, "KS 9H QD 9C")
    page, requests = new_page(user=alice), []
    page.on("requestfinished", lambda request: requests.append(request))
    visit_table(page, table, 4)
    bet(page, 25)
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    transferred = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print("first visit:", transferred, "bytes in", len(requests), "requests")
    assert any(request.url.endswith("cards.svg") for request in requests)
    assert all(request.url.startswith(server) for request in requests)
    assert transferred <= 150_000


def test_a_phone_on_its_side_shows_the_felt_and_the_controls(new_page, alice, table):
    page = visit_table(new_page(844, 390, user=alice), table, 4)
    for selector in (".felt", "#place", "#leave"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
