import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tables.blackjack.side_bets.published import PUBLISHED
from tables.blackjack.side_bets.written import SIDE_BET_TABLES
from tables.houserules.models import RuleSet
from tables.houserules.presets import preset
from tables.houserules.versions import save_version
from tests.browser.access import assert_accessible
from tests.browser.intercepting import intercept
from tests.fixtures import SIDE_BETS
from tests.waiting import until


@pytest.mark.slow
def test_five_under_shows_a_player_edge_and_needs_confirming(new_page, admin, make_table):
    for width, height in (1440, 900), (390, 844):
        rule_set = make_table(f"Table {width}", **SIDE_BETS).rule_set
        page = new_page(width, height, user=admin)
        page.goto(f"/admin/rules/{rule_set.pk}/")
        edge = page.locator("#edge .main dd")
        expect(page.locator("#strategy")).to_contain_text("0 plays differ")

        page.get_by_role("checkbox", name="Five Under").check()
        expect(edge).to_have_text(re.compile(r"−1\.\d{3}%"))
        expect(edge).to_be_in_viewport()
        expect(page.locator("#odds")).to_contain_text("These rules favour the player")
        expect(page.locator("td.differs").first).to_be_visible()
        assert_accessible(page)

        odds = page.locator("#id_five_under")
        odds.fill("2:")
        expect(page.locator("#verdict")).to_contain_text("The figures are out of date")
        page.keyboard.type("1")
        expect(page.locator(".felt-text")).to_contain_text("Five Under pays 2:1")
        expect(page.locator("#verdict")).not_to_contain_text("out of date")
        expect(odds).to_be_focused()

        page.get_by_role("button", name="Review and publish").click()
        expect(page.locator("main")).to_contain_text(f"Tables that will change Table {width}")
        assert_accessible(page)
        page.get_by_role("button", name="Publish").click()
        expect(page.get_by_label("I understand")).to_be_focused()
        assert rule_set.versions.count() == 1
        page.get_by_label("I understand").check()
        page.get_by_role("button", name="Publish").click()
        expect(page.locator(".messages")).to_contain_text("saved as version 2")
        assert RuleSet.objects.get(pk=rule_set.pk).current.document["five_under"] == "2:1"


def test_an_answer_about_an_earlier_form_is_never_shown(new_page, admin):
    page = new_page(user=admin)
    page.goto("/admin/rules/new/")
    felt = page.locator(".felt-text")
    expect(felt).to_contain_text("Blackjack pays 3:2")
    held = []
    intercept(page, "**/figures/", lambda route: held.append(route))

    with page.expect_request("**/figures/"):
        page.get_by_label("Blackjack pays").fill("6:5")
    until(lambda: held, page)
    page.get_by_label("Blackjack pays").fill("7:5")
    with page.expect_request("**/figures/"):
        held[0].fulfill(response=held[0].fetch())
    # The page asks again only once it has dealt with the first answer.
    until(lambda: len(held) == 2, page)
    assert "Blackjack pays 3:2" in felt.text_content()
    held[1].continue_()
    expect(felt).to_contain_text("Blackjack pays 7:5")


def test_the_chart_starts_above_the_fold(new_page, admin):
    page = new_page(1440, 900, user=admin)
    page.goto("/admin/rules/new/?preset=japan")
    expect(page.locator("#strategy td").first).to_be_in_viewport()
    expect(page.get_by_label("Note")).to_have_value(re.compile("2024-04-01"))


@pytest.mark.slow
def test_the_rules_card_of_four_side_bets_fits_one_page(new_page, alice, make_rule_set):
    built = SIDE_BET_TABLES.write({name: PUBLISHED[name] for name in ("twenty", "dealer_bust")})
    rule_set = make_rule_set(side_bets=SIDE_BETS["side_bets"] | built)
    alice.language = "ja"
    alice.save()
    page = new_page(360, 740, "ja", alice)
    page.goto(f"/admin/rules/versions/{rule_set.newest_id}/rules-card/")
    expect(page.locator(".card-parts h2")).to_have_count(6)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


@pytest.mark.slow
def test_the_fullest_cards_fit_one_page(new_page, alice, make_rule_set):
    premiums = {"five_under": "10:1", "six_seven_eight": "20:1", "triple_seven": "30:1"}
    rule_set = make_rule_set("W" * 60, premiums_on="original", **premiums, **SIDE_BETS)
    with translation.override("ja"):
        # As long as a preset's, which is itself left out under other rules.
        note = str(preset("japan").note).replace("。", "．")
    version = save_version(rule_set, rule_set.current.house, note=note)
    # Japanese has the longer lines and the taller letters.
    alice.language = "ja"
    alice.save()
    page = new_page(360, 740, "ja", alice)
    for card in "rules-card", "strategy-card":
        page.goto(f"/admin/rules/versions/{version.pk}/{card}/")
        assert ("2024" in page.inner_text("main")) == (card == "rules-card")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    assert_accessible(page)
