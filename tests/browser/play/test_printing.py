"""The cloth with the most that can be printed on it."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import visit_table
from tests.tables.felt.printed import FULLEST

# The first letter of the top arc, and its last, are its highest points.
CLASHES = """() => {
  const arc = document.querySelector(".arc-blackjack");
  const letters = [0, arc.getNumberOfChars() - 1].map(at => {
    const {x, y, width, height} = arc.getExtentOfChar(at);
    const corner = new DOMPoint(x, y).matrixTransform(arc.getScreenCTM());
    const far = new DOMPoint(x + width, y + height).matrixTransform(arc.getScreenCTM());
    return {left: corner.x, top: corner.y + 4, right: far.x, bottom: far.y};
  });
  const boxes = [...document.querySelectorAll("#cloth :is(.placard, table, .chip-tray)")]
    .filter(part => part.checkVisibility())
    .map(part => part.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.filter(a => [...boxes, ...letters].some(b => a !== b && meet(a, b))).length;
}"""


@pytest.mark.slow
def test_nothing_is_printed_over_anything_else(new_page, alice, make_table):
    alice.language = "ja"
    alice.save()
    page = visit_table(new_page(user=alice), make_table(**FULLEST))
    expect(page.locator("#cloth .premiums")).to_be_visible()
    assert page.evaluate(CLASHES) == 0

    page.locator(".opens-pays").click()
    expect(page.locator("#pays-title")).to_be_in_viewport()
    expect(page.locator("#pays .side-bets tr:visible")).to_have_count(3 * 12 + 1)
