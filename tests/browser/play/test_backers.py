import pytest
from playwright.sync_api import expect

from tables.reports.audit import faults
from tests.browser.access import assert_accessible
from tests.browser.table_page import balance, bet, phone_at, press, ready, visit_table
from tests.fixtures import FOUR_SIDE_BETS


@pytest.mark.long
def test_an_owner_and_two_backers_play_a_split_and_a_double(
    new_page, alice, bob, admin, make_table, stack
):
    table = make_table(bettors_per_spot=3, double_for_less=True, **FOUR_SIDE_BETS)
    stack(table, "8S 6D 8H TC 3C TD 8D AH")
    owner = visit_table(new_page(user=alice), table, 4)
    first, second = phone_at(new_page, bob, table), visit_table(new_page(user=admin), table)
    expect(owner.locator("#behind-4")).to_be_hidden()
    first.locator("#behind-4").tap()
    expect(first.locator(".behind.mine")).to_have_text("High Roller")
    assert_accessible(second)
    second.locator("#behind-4").click()

    ready(first, "#chip-2500").tap()
    expect(first.locator(".behind.mine .draft")).to_have_text("25")
    first.locator("#pairs-4").fill("5")
    assert_accessible(first)
    press(first, "place")
    expect(first.locator(".prompt")).to_have_text("Your bet goes down when Lady Luck bets.")
    expect(owner.locator(".behind .waiting")).to_have_text("25(5)")
    bet(owner, 5, 5)
    bet(second, 100)

    press(owner, "split")
    expect(first.locator(".moves .button")).to_have_text(
        ["Match25", "First hand 8♠", "Second hand 8♥"]
    )
    assert_accessible(first)
    press(first, "match")
    press(second, "second")
    expect(owner.locator(".riding")).to_have_text(["1", "12"])
    press(owner, "double")
    expect(second.locator(".prompt")).to_have_text("Waiting for High Roller.")
    ready(first, "#less").fill("10")
    press(first, "for-less")
    press(owner, "stand")

    for page, chips in ((owner, "1,010"), (first, "1,065"), (second, "900")):
        expect(balance(page)).to_have_text(chips)
        expect(page.locator(".behind em")).to_have_text(["+65", "−100"])
    ready(second, "#give-up-spot").click()
    expect(second.locator("#behind-4")).to_be_visible()
    assert list(faults()) == []
