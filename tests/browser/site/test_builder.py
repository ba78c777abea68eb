import re

import pytest
from playwright.sync_api import expect

from tables.blackjack.side_bets.published import PUBLISHED
from tables.houserules.models import RuleSet
from tests.browser.access import assert_accessible


def test_an_admin_builds_a_dealer_bust_bet_and_publishes_it(new_page, admin, table):
    page = new_page(390, 844, user=admin)
    page.goto(f"/admin/rules/{table.rule_set_id}/")
    page.get_by_role("button", name="Build a side bet").click()
    bet = page.locator(".built-bet")
    bet.get_by_label("Title").fill("Big bust")
    bet.get_by_label("The dealer’s finished hand").check()

    sizes = [("8", "13"), ("7", ""), ("6", ""), ("5", ""), ("3", "4")]
    for number, (published, (least, most)) in enumerate(
        zip(PUBLISHED["dealer_bust"].lines, sizes, strict=True)
    ):
        if number:
            bet.get_by_role("button", name="Add a line").click()
        line = bet.locator(".pay-line").nth(number)
        line.get_by_role("button", name="Bust").click()
        line.get_by_text("Add a condition").click()
        line.get_by_role("button", name="Number of cards").click()
        count = line.locator('.condition[data-key="count"] select')
        count.first.select_option(least)
        count.last.select_option(most)
        line.get_by_label("Odds").fill(str(published.pays))

    odds, edge = line.get_by_label("Odds"), line.locator(".edge-beside")
    odds.fill("3:1")
    expect(edge).to_contain_text("House edge on this bet −")
    odds.fill("2:")
    expect(line).to_contain_text("'2:' is not odds")
    page.keyboard.type("1")
    expect(edge).to_have_text(re.compile(r"House edge on this bet \d\.\d{3}%"))
    expect(edge).to_be_in_viewport()
    expect(odds).to_be_focused()
    expect(line.locator(".line-name")).to_have_text("Total 22 or more, 3–4 cards")
    expect(line.locator(".chance")).to_contain_text("1 in 3.")
    expect(line.locator(".example .card")).to_have_count(3)
    # axe counts a control that has scrolled half under the sticky bar as too small.
    page.evaluate("scrollTo(0, 0)")
    assert_accessible(page)

    page.get_by_role("button", name="Review and publish").click()
    expect(page.locator("main")).to_contain_text("Big bust, “Total 22 or more, 7 cards”: 50:1")
    page.get_by_role("button", name="Publish").click()
    expect(page.locator(".messages")).to_contain_text("saved as version 2")
    built = RuleSet.objects.get(pk=table.rule_set_id).current.house.rules.side_bets["big_bust"]
    assert (built.cards, built.lines) == ("dealer", PUBLISHED["dealer_bust"].lines)


@pytest.mark.slow
def test_a_starting_point_is_reordered_and_a_removal_undone(new_page, admin, table):
    page = new_page(user=admin)
    page.goto(f"/admin/rules/{table.rule_set_id}/")
    page.get_by_role("button", name="Any twenty").dblclick()
    bet = page.locator(".built-bet")
    expect(bet).to_have_count(1)
    lines = bet.locator(".pay-line")
    expect(lines.last.locator(".line-name")).to_have_text("Total 20")

    lines.last.locator(".line-name").click()
    lines.last.get_by_role("button", name="Move up").click()
    lines.first.locator(".line-name").click()
    lines.first.get_by_role("button", name="Remove this line").click()
    bet.get_by_role("button", name="Remove this bet").click()
    page.get_by_role("button", name="Undo").click()
    for name in "Pairs", "21+3":
        page.get_by_role("checkbox", name=name).check()
    page.get_by_role("button", name="Dealer bust").click()
    expect(page.get_by_role("button", name="Build a side bet")).to_be_disabled()

    page.get_by_role("button", name="Keep as draft").click()
    expect(page.locator(".messages")).to_contain_text("The draft is kept")
    page.get_by_role("button", name="Review and publish").click()
    page.get_by_role("button", name="Publish").click()
    expect(page.locator(".messages")).to_contain_text("saved as version 2")
    bets = RuleSet.objects.get(pk=table.rule_set_id).current.house.rules.side_bets
    assert list(bets) == ["pairs", "three_card", "any_twenty", "dealer_bust"]
    assert [str(line.pays) for line in bets["any_twenty"].lines] == ["125:1", "19:1", "4:1", "9:1"]


@pytest.mark.slow
def test_a_folded_setting_is_found_in_either_language(new_page, admin):
    page = new_page(390, 844, user=admin)
    page.goto("/admin/rules/new/")
    search, decks = page.get_by_label("Find a setting"), page.get_by_label("Decks")
    pushes, full = (
        page.get_by_label("Pushes every open hand"),
        page.get_by_label("The whole bet", exact=True),
    )
    expect(pushes).to_be_hidden()

    search.fill("いんしゅらんす")
    expect(full).to_be_visible()
    expect(decks).to_be_hidden()
    search.fill("roulette")
    expect(page.get_by_text("No setting matches")).to_be_visible()
    search.fill("Dealer ２２")
    search.press("Enter")
    pushes.check()
    assert_accessible(page)

    search.fill("")
    expect(decks).to_be_visible()
    expect(pushes).to_be_visible()
    expect(full).to_be_hidden()
    page.get_by_label("Smallest chip", exact=True).fill("5")
    expect(page.locator("#id_chips-1-value")).to_be_visible()
