import pytest
from playwright.sync_api import expect

from tables import defaults
from tables.models import Table
from tables.reports.audit import faults
from tests.accounts import fill_in_sign_up
from tests.browser.table_page import (
    balance,
    bet,
    cards_at,
    press,
    ready,
    set_speed,
    visit_table,
)
from tests.fixtures import PREMIUMS, SIDE_BETS


def sign_up_and_sit(page, display_name):
    set_speed(page, "fast")
    page.goto("/accounts/signup/")
    fill_in_sign_up(page, display_name)
    page.keyboard.press("Enter")
    page.locator(".listing", has_text="Test table").get_by_role("button", name="Sit down").click()
    expect(page.locator(".mine .plate")).to_have_text(display_name)
    return page


def test_two_players_sign_up_and_see_each_others_cards_arrive(new_page, table, stack):
    stack(table, "5S TS 9H 6D 9D 9C TH")
    first = sign_up_and_sit(new_page(), "Ace Ann")
    second = sign_up_and_sit(new_page(390, 844), "Big Ben")
    # Ann has the centre spot, and Ben the one before it, so he is dealt first.
    expect(first.locator('[data-spot="3"] .plate')).to_have_text("Big Ben")

    bet(first, 100)
    expect(second.locator('[data-spot="4"] .plate')).to_contain_text("100")
    bet(second, 25, 5)
    for page in (first, second):
        expect(cards_at(page, 3)).to_have_text(["5♠", "6♦"])
        expect(cards_at(page, 4)).to_have_text(["10♠", "9♦"])
        expect(page.locator(".calls p:visible")).to_have_text("No more bets")
    expect(first.locator(".prompt")).to_have_text("Waiting for Big Ben.")

    press(second, "double")
    expect(cards_at(first, 3)).to_have_text(["5♠", "6♦", "10♥"])
    press(first, "stand")
    expect(balance(first)).to_have_text("1,100")
    expect(balance(second)).to_have_text("1,060")
    expect(second.locator(".dealer .card:visible")).to_have_text(["9♥", "9♣"])
    assert list(faults()) == []


@pytest.mark.slow
def test_an_admin_changes_the_odds_and_the_next_blackjack_pays_them(new_page, alice, admin, stack):
    defaults.install()
    table = Table.objects.get(name="Classic")
    page = visit_table(new_page(user=alice), table, 4)
    stack(table, "AS 9H KD 7C")
    bet(page, 100)
    expect(balance(page)).to_have_text("1,150")
    page.locator("#bet-4").fill("100")

    office = new_page(user=admin)
    office.goto("/admin/")
    office.get_by_role("link", name="House rules").first.click()
    office.locator(f'a[href="/admin/rules/{table.rule_set_id}/"]').first.click()
    office.get_by_label("Blackjack pays").fill("6:5")
    office.get_by_role("button", name="Review and publish").click()
    office.get_by_role("button", name="Publish", exact=True).click()

    expect(page.locator("#notices")).to_contain_text("Blackjack pays 6:5")
    expect(page.locator(".arc-blackjack")).to_have_text("Blackjack pays 6:5")
    expect(page.locator("#bet-4")).to_have_value("100")
    expect(page.locator("#bet-4")).to_be_focused()
    stack(table, "AD 9S KH 7D")
    press(page, "place")
    expect(page.locator(".results")).to_have_text("Blackjack pays 6:5 +120")
    expect(balance(page)).to_have_text("1,270")


def test_a_reload_resumes_the_round(new_page, alice, table, stack):
    stack(table, "5S 9H 6D 9C TH")
    page = visit_table(new_page(user=alice), table, 4)
    bet(page, 25)
    page.reload()
    expect(cards_at(page, 4)).to_have_text(["5♠", "6♦"])
    press(page, "hit")
    expect(balance(page)).to_have_text("1,025")


def test_a_refused_bet_says_why_and_keeps_what_was_typed(new_page, alice, table):
    page = visit_table(new_page(user=alice, expected_error="409"), table, 4)
    page.locator("#bet-4").fill("７．２５")
    ready(page, "#place")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("not a multiple of the smallest chip")
    expect(page.locator("#bet-4")).to_have_value("７．２５")
    expect(balance(page)).to_have_text("1,000")


@pytest.mark.slow
def test_a_player_picks_several_spots_and_gives_one_up(new_page, alice, make_table, stack):
    table = make_table(**SIDE_BETS)
    stack(table, "TS TH 9H 9D 8D 9C")
    page = visit_table(new_page(390, 844, user=alice, expected_error="409"), table, 7, 1, 2)
    page.locator('.spot[data-spot="2"]').click()
    press(page, "give-up-spot")
    expect(page.locator("#sit-2")).to_be_visible()
    page.locator("#chip-100").click()
    page.locator("#next-spot").click()
    press(page, "place")
    expect(page.locator("#refusal")).to_contain_text("Spot 1: 1 is below the minimum")
    page.locator("#bet-1").fill("5")
    page.locator("#next-spot").click()
    bet(page, 25)
    expect(page.locator(".prompt")).to_have_text("Spot 1: Your turn. You have 19.")

    press(page, "stand")
    expect(page.locator(".prompt")).to_have_text("Spot 7: Your turn. You have 18.")
    press(page, "stand")
    page.get_by_text("This round +5").click()
    expect(page.locator(".results li:visible")).to_have_text(
        ["Spot 1: 19 against 18: Win pays 1:1 +5", "Spot 7: 18 against 18: Push"]
    )
    page.keyboard.press("Escape")
    expect(page.locator(".results li:visible")).to_have_count(0)


@pytest.mark.slow
def test_signing_out_in_another_tab_leads_to_the_sign_in_form(new_page, alice, table):
    page = visit_table(new_page(user=alice, expected_error="403"), table, 4)
    other = page.context.new_page()
    other.goto("/wallet/")
    other.locator(".site-menu summary").click()
    other.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


@pytest.mark.slow
def test_a_split_that_moves_to_the_middle_takes_its_name(
    new_page, player, alice, bob, table, stack
):
    stack(table, "8S 9H 8D 9C 8H 2C")
    roller = player(bob, table).sit(7)
    page = visit_table(new_page(390, 750, user=alice), table)
    roller.bet("10")
    roller.choose("split", "split")
    expect(page.locator(".whose")).to_have_text("7 · High Roller")
    expect(page.locator(".whose")).to_be_in_viewport(ratio=1)


def test_results_keep_to_one_line_when_a_notice_shrinks_the_felt(new_page, alice, table, stack):
    stack(table, "AS 9H KD 7C")
    page = visit_table(new_page(375, 553, user=alice), table, 4)
    bet(page, 25)
    label = page.locator(".spot .hand > em")
    expect(label).to_have_text("Blackjack +37.50")
    page.locator("#offline").evaluate("notice => notice.hidden = false")
    assert label.bounding_box()["height"] < 22
    assert label.locator("span").evaluate("word => word.scrollWidth <= word.clientWidth")


def test_a_phones_placard_opens_the_pay_tables(new_page, alice, make_table):
    alice.language = "ja"
    alice.save()
    page = visit_table(new_page(375, 553, user=alice, touch=True), make_table(**PREMIUMS))
    page.locator(".placard").tap()
    expect(page.get_by_role("dialog").locator("tr", has_text="6-7-8")).to_contain_text("2対1")
