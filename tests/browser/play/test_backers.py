import pytest
from playwright.sync_api import expect

from tables.houserules.presets import preset
from tables.houserules.versions import create_rule_set
from tables.live.management import open_table
from tables.models import Table
from tables.reports.audit import faults
from tests.browser.access import assert_accessible
from tests.browser.table_page import balance, bet, phone_at, press, ready, visit_table
from tests.fixtures import FOUR_SIDE_BETS
from tests.players import accepted, set_balance

BOXES = """selector => [...document.querySelectorAll(selector)]
  .filter(part => part.checkVisibility()).map(part => part.getBoundingClientRect().toJSON())"""
IS_UNCOVERED = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def overlaps(page, these, those):
    def meet(a, b):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1

    others = page.evaluate(BOXES, those)
    return [a for a in page.evaluate(BOXES, these) if any(meet(a, b) for b in others)]


def is_whole(page, selector):
    """None of them is cut short, or has anything that sticks out."""
    fits = "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 3"
    return set(page.locator(selector).evaluate_all(f"all => all.map({fits})")) == {True}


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


@pytest.mark.long
def test_a_backer_sees_the_hands_and_the_result_when_the_owner_has_left(
    new_page, alice, bob, make_table, player, stack
):
    table = make_table(bettors_per_spot=3)
    stack(table, "8S 6D 8H TC 8D TD 9D TH 5H")
    owner, backer = player(alice, table).sit(3), player(bob, table).stand_behind(3)
    page = phone_at(new_page, bob, table)
    backer.bet("25"), owner.bet("10")
    for _twice in range(2):
        owner.choose("split"), backer.choose("match")
    accepted(owner.post("leave"))

    assert ready(page, "#results").evaluate(IS_UNCOVERED)
    expect(page.locator("#results")).to_have_text("This round −75")
    expect(page.locator("#notices")).to_contain_text("Behind spot 3: The owner has gone")
    expect(page.locator(".spot .card:visible")).to_have_count(6)
    expect(page.locator(".behind.mine em:visible")).to_have_text("−75")
    page.locator("#sit-3").tap()
    expect(page.locator(".spot .card:visible")).to_have_count(0)


@pytest.mark.long
def test_a_full_table_of_large_bets_behind_fits_a_phone(new_page, alice, bob, admin, player, stack):
    bob.language, bob.display_name = "ja", "山田花子"
    bob.save()
    rule_set = create_rule_set("Japan", preset("japan").house)
    table = open_table(Table(name="Japan", rule_set=rule_set, bet_seconds=600, turn_seconds=600))
    spots = range(1, 7)
    owner = player(alice, table).sit(*spots)
    backers = [player(user, table).stand_behind(*spots) for user in (bob, admin)]
    for user in (alice, bob, admin):
        set_balance(user, 2_000_000)
    stack(table, "8S 9S TS 7S KS QS 6D 8H 9H TH 7H KH QH 8D TD 9D JD 4C 9C")
    for each in (owner, *backers):
        each.bet("100000", **{f"pairs_{spot}": "10000" for spot in spots})
    owner.choose("split")
    page = phone_at(new_page, bob, table)

    ready(page, "#match")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert is_whole(page, ".behind, .behind em")
    assert not overlaps(page, ".behind em, .behind b", ".behind bdi")
    assert not overlaps(page, ".prompt", ".moves .button, .felt")

    for each in backers:
        each.choose("match")
    owner.choose("split")
    for each in backers:
        each.choose("match")
    owner.play_out()
    ready(page, "#place")
    page.locator("#offline").evaluate("notice => notice.hidden = false")
    assert is_whole(page, ".behind, .behind.mine bdi")
    assert not overlaps(page, ".hands:not(.many) :is(.card, b)", ".behind")
    assert not overlaps(page, ".many em", ".many :is(.riding, .card)")
