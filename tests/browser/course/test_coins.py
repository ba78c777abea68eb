"""Coins are counted by their seams, so nothing else may be drawn on their sides."""

import pytest
from playwright.sync_api import expect

from tables.houserules.versions import create_rule_set
from tests.fixtures import house_with

FILLS = "shapes => [...new Set(shapes.map(shape => shape.getAttribute('fill')))]"


@pytest.mark.slow
def test_a_stack_of_coins_is_one_plain_colour_with_a_seam_for_each(new_page, alice):
    house = house_with()
    page = new_page(390, 750, user=alice, touch=True)
    page.goto(f"/trainer/{create_rule_set('Rules', house).pk}/blackjack-payout/?level=3")
    page.locator('.tray [data-value="0.5"] [data-adds="5"]').tap()

    expect(page.locator(".built path[stroke]")).to_have_count(5)
    fills = page.locator(".built :is(path, circle)").evaluate_all(FILLS)
    assert set(fills) == {house.chips.chips[0].color, "url(#shade)", "none"}
