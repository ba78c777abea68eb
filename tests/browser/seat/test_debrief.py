import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.trainer.debrief.shifts import moves_of_a_round, start, three_mistakes, two_spots

from ..access import assert_accessible
from ..seat_page import SeatPage


@pytest.mark.slow
def test_an_auditions_debrief_shows_just_its_three_mistakes(
    server, new_page, alice, make_rule_set, monkeypatch
):
    rule_set = make_rule_set()
    house = rule_set.current.house
    shift = start(monkeypatch, alice, rule_set, two_spots(house))
    page = new_page(user=alice)
    seat = SeatPage(page, house).open(server + reverse("trainer:shift", args=[shift.pk]))
    seat.by_keys(*moves_of_a_round(shift, three_mistakes(house)))
    page.wait_for_url("**/debrief/")

    mistakes = page.locator(".debrief-mistakes > li")
    expect(mistakes.locator(".badge")).to_have_text(["Money", "Call", "Procedure"])
    expect(mistakes.locator("dd.loss")).to_have_text(
        ["Pay 20 to spot 1", "Announce 17 on spot 2", "Burn a card"]
    )
    expect(mistakes.locator("dd.gain")).to_have_text(
        ["Pay 15 to spot 1", "Announce 18 on spot 2", "Collect the cards from spot 2"]
    )
    expect(page.locator("#overpaid")).to_have_text("5")
    expect(page.locator("#underpaid")).to_have_text("0")
    assert_accessible(page)

    mistakes.first.get_by_role("link", name="See it on the felt").click()
    verdict = page.locator("#replay-verdict")
    expect(verdict).to_contain_text("Pay 20 to spot 1")
    expect(page.locator("#seat-felt .cards .card")).to_have_count(6)
    assert_accessible(page)
    for key in ("n", "n", "p", "ArrowLeft"):
        page.keyboard.press(key)
    expect(verdict).to_contain_text("Deal a card to spot 2")
    page.get_by_role("link", name="Next move").click()
    expect(verdict).to_contain_text("Announce 17 on spot 2")
    expect(page.locator("#seat-felt .cards .card")).to_have_count(7)
    page.wait_for_url(f"**/replay/1/{page.locator('[aria-current=step] .muted').inner_text()}/")
