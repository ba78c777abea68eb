import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.seat_page import SeatPage
from tests.trainer.shifts.dealers import right_moves
from trainer.models import Exercise, Shift
from trainer.school.teaching.shelf import Shelf


def settle(page):
    expect(page.locator("#exercise:not([data-waiting])")).to_be_attached()
    expect(page.locator("[data-unseen]")).to_have_count(0)


def tap(page, *ids):
    for each in ids:
        settle(page)
        page.tap(f"#{each}")
    settle(page)


@pytest.mark.slow
def test_rounds_are_composed_by_touch_and_by_keys_and_then_dealt(
    new_page, admin, alice, make_rule_set
):
    rule_set = make_rule_set()
    page = new_page(390, 780, user=admin, touch=True)
    page.goto(Shelf(rule_set).url("new_exercise"))
    page.fill("#id_title", "分割と保険")
    page.fill("#stake-1-0", "25")
    tap(page, "suit-S", "rank-8", "rank-6")
    page.dblclick("#rank-8")
    expect(page.locator("#picker-prompt")).to_have_text("The dealer’s hole card")
    tap(page, "rank-T", "option-split", "rank-4", "undo", "rank-3")
    assert_accessible(page)

    page.click("#save")
    expect(page.locator("#faults")).to_contain_text("Round 1 is not finished")
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("#restored")).to_be_visible()
    tap(page, "option-double", "rank-9", "rank-K", "option-stand", "rank-Q")
    expect(page.locator("#composer-results li")).to_have_count(2)
    page.get_by_role("button", name="English").click()
    expect(page.locator("#picker-prompt")).to_have_text("The round is complete.")

    page.keyboard.type("n0a9hky")
    expect(page.locator("#round-2")).to_contain_text("Insurance")
    page.reload()
    settle(page)
    page.dblclick("#save")
    page.wait_for_url(re.compile("/exercises/$"))
    split, insured = Exercise.objects.get(title="分割と保険").rounds
    assert split["cards"].startswith("8S") and split["cards"][::3] == "868T39KQ"
    assert split["spots"] == [{"bet": "25", "actions": ["split", "double", "stand"]}]
    assert insured["cards"].endswith("KH") and insured["spots"][0]["insurance"] == "12.5"
    page.goto(Shelf(rule_set).url("new_exercise"))
    expect(page.locator("#id_title")).to_have_value("")

    seat = SeatPage(new_page(user=alice), rule_set.current.house)
    seat.page.goto(f"/trainer/{rule_set.pk}/seat/")
    seat.page.get_by_role("button", name="Deal it").click()
    for _round in range(2):
        seat.settle()
        seat.by_keys(*right_moves(Shift.objects.get()))
    seat.page.wait_for_url("**/debrief/")
    expect(seat.page.locator("#stakes")).to_have_text("4 / 4 · 100%")
