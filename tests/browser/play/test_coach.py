import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.intercepting import intercept
from tests.browser.table_page import bet, press, visit_table
from tests.players import set_balance


@pytest.mark.slow
def test_the_coach_is_off_until_asked_then_advises_and_reviews(new_page, alice, table, stack):
    stack(table, "TS TH 6D 9C")
    page = visit_table(new_page(390, 844, user=alice), table, 4)
    bet(page, 100)
    expect(page.locator("#hit")).to_have_text("Hit")
    page.get_by_label("Coach").check()
    expect(page.locator("#hit .worth")).to_have_text("−53.47")
    expect(page.locator("#surrender .best")).to_have_text("−50")
    assert_accessible(page)
    press(page, "stand")
    expect(page.locator("#coach")).to_contain_text("Stand cost 4.10 on average.")
    page.locator("#chip-500").click()
    expect(page.locator("#coach p")).to_be_hidden()
    page.locator("#sit-1").click()
    expect(page.locator("#next-spot")).to_be_visible()
    expect(page.locator("#coach p")).to_have_attribute("hidden", "")
    page.get_by_label("Coach").uncheck()
    expect(page.locator("#coach")).to_be_empty()


def test_the_coach_explains_its_figures_and_reviews_a_last_round(new_page, alice, table, stack):
    stack(table, "TS TH 6D 9C")
    set_balance(alice, 100)
    page = visit_table(new_page(375, 553, user=alice), table, 4)
    page.get_by_label("Coach").check()
    bet(page, 100)
    # Each press may have scrolled the page.
    page.locator(".stage").evaluate("stage => stage.scrollIntoView()")
    expect(page.get_by_text("Figures are average chips won or lost.")).to_be_in_viewport(ratio=1)
    press(page, "stand")
    expect(page.locator("#refill")).to_be_visible()
    expect(page.locator("#coach p")).to_contain_text("Stand cost 4.10 on average.")
    expect(page.locator("#coach p")).to_be_in_viewport()


@pytest.mark.slow
def test_advice_that_was_lost_on_its_way_is_asked_for_again(new_page, alice, table, stack):
    stack(table, "TS TH 6D 9C")
    page = visit_table(new_page(user=alice, expected_error="ERR_FAILED"), table, 4)
    bet(page, 100)
    expect(page.locator("#hit")).to_be_visible()
    intercept(page, "**/coach/", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.get_by_label("Coach").check()
    expect(page.locator("#hit .worth")).to_have_text("−53.47")
