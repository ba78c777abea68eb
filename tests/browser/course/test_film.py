"""The film of a round: when it plays, its controls, and what it prints."""

import pytest
from playwright.sync_api import expect

from tests.fixtures import PREMIUMS

A_WHOLE_FILM = 30_000


@pytest.fixture
def watch(new_page, alice, make_rule_set):
    def watch(**media):
        page = new_page(390, 844, user=alice, touch=True)
        page.emulate_media(**media)
        page.clock.install()
        page.goto(f"/trainer/{make_rule_set().id}/game-protection/?level=1")
        return page

    return watch


def caption(page):
    return page.locator("round-film").last.locator(".film-captions .showing")


def places(page):
    return [spot.bounding_box() for spot in page.locator(".film-screen .film-spot").all()]


def test_it_plays_by_itself_and_obeys_touch_and_keys(watch):
    page = watch()
    expect(caption(page)).to_be_visible()
    at_first = places(page)
    page.clock.run_for(A_WHOLE_FILM)
    expect(caption(page)).to_have_text("Every bet is settled")
    assert places(page) == at_first

    page.get_by_label("One frame back").tap()
    expect(caption(page)).to_contain_text("The dealer settles")
    page.keyboard.type("rp")
    page.clock.run_for(A_WHOLE_FILM)
    expect(caption(page)).to_have_text("“No more bets”")
    page.keyboard.press("n")
    expect(caption(page)).to_have_text("The cards are dealt")


def test_with_reduced_motion_it_waits_to_be_played(watch):
    page = watch(reduced_motion="reduce")
    expect(caption(page)).to_be_visible()
    page.clock.run_for(A_WHOLE_FILM)
    expect(caption(page)).to_have_text("“No more bets”")
    page.get_by_label("Play or pause").tap()
    page.clock.run_for(A_WHOLE_FILM)
    expect(caption(page)).to_have_text("Every bet is settled")


def test_after_a_miss_the_next_film_waits_for_continue(watch):
    page = watch()
    while not page.locator("#go-on").count():
        page.locator("#turn").evaluate("turn => turn.dataset.answered = true")
        page.get_by_role("button", name="Spot 1: mispaid").tap()
        expect(page.locator("#turn[data-answered]")).to_have_count(0)
    page.clock.run_for(A_WHOLE_FILM)
    page.get_by_role("button", name="Continue").tap()
    expect(caption(page)).to_have_text("“No more bets”")
    page.clock.run_for(A_WHOLE_FILM)
    expect(caption(page)).to_have_text("Every bet is settled")


def test_it_prints_as_a_strip(watch):
    page = watch(media="print")
    expect(page.locator(".film-screen")).to_be_hidden()
    expect(page.locator(".film-strip > li:visible")).to_have_count(3)


@pytest.mark.sample(1)
@pytest.mark.parametrize("skill", ["game-protection", "count-tray", "premium-hands"])
def test_the_tallest_questions_fit_a_short_phone(new_page, alice, make_rule_set, skill):
    page = new_page(390, 664, user=alice, touch=True)
    page.goto(f"/trainer/{make_rule_set(**PREMIUMS).id}/{skill}/?level=3")
    expect(page.locator("#question")).to_be_in_viewport(ratio=1)
    expect(page.locator("#answer-form button:visible").last).to_be_in_viewport(ratio=1)
