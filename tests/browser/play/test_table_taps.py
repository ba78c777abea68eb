"""A second tap acts on nothing that the player has not seen, and no other tap is lost."""

import pytest
from playwright.sync_api import expect

from tables.lobby.private import open_private_table
from tests.browser.clock import stop_the_clock
from tests.browser.table_page import (
    balance,
    bet,
    cards_at,
    centre_of,
    moves_sent_by,
    phone_at,
    press,
    ready,
    visit_table,
)
from tests.players import run_out_the_clock

# Counts the clicks that get through to a control.
COUNT_CLICKS = """() => {
  window.clicks = 0;
  document.addEventListener("click", ({ target }) => (clicks += Boolean(target.closest("button, label"))));
}"""  # noqa: E501


def press_twice(page, first, second, until_shown, by="touch"):
    """Presses `second` 250 ms after `first`, and returns how many of the two were heard."""

    def press_once(control):
        if by == "touch":
            page.touchscreen.tap(*centre_of(control))
        else:
            page.keyboard.press(control.get_attribute("aria-keyshortcuts").lower())

    page.evaluate(COUNT_CLICKS)
    control = ready(page, first)
    stop_the_clock(page)
    press_once(control)
    page.clock.run_for(60)
    expect(page.locator(".prompt")).to_have_text(until_shown)
    page.clock.run_for(190)
    press_once(page.locator(second))
    page.clock.run_for(250)
    return page.evaluate("clicks")


TURN, BETTING = "Your turn. You have {}.", "Tap chips to build your bet."
DOUBLE_TAPS = {
    "the next card": ("TS 9H 2D 9C 7C", "#hit", "#hit", TURN.format(19)),
    "a split hand": ("8S 9H 8D 9C TH", "#split", "#stand", TURN.format(18)),
    "the hand after an offer": ("TS AH 6D 7C", "#no_insurance", "#stand", TURN.format(16)),
    "the next round": ("TS 9H 9D 9C", "#stand", "#rebet", BETTING),
}


@pytest.mark.sample(2)
@pytest.mark.parametrize("by", ["touch", "key"])
@pytest.mark.parametrize("case", DOUBLE_TAPS)
def test_a_second_press_does_not_act_on(new_page, alice, table, stack, case, by):
    cards, first, second, prompt = DOUBLE_TAPS[case]
    stack(table, cards)
    page = phone_at(new_page, alice, table, 4)
    bet(page, 25)
    assert press_twice(page, first, second, prompt, by) == 1
    expect(page.locator(".prompt")).to_have_text(prompt)


def test_a_double_tap_on_a_bet_does_not_answer_the_offer(new_page, alice, table, stack):
    stack(table, "TS AH 6D 7C")
    page = phone_at(new_page, alice, table, 4)
    ready(page, "#chip-2500").tap()
    assert press_twice(page, "#place", "#insurance", "Insure against a dealer blackjack?") == 1


@pytest.mark.slow
def test_a_double_tap_does_not_stand_on_the_next_spot(new_page, alice, table, stack):
    stack(table, "TS 5H 9H 9D 6D 9C")
    page = phone_at(new_page, alice, table, 1, 2)
    ready(page, "#chip-500").tap()
    page.locator("#next-spot").tap()
    bet(page, 5)
    assert press_twice(page, "#stand", "#stand", f"Spot 2: {TURN.format(11)}") == 1


def test_a_player_who_has_seen_the_card_hits_again_at_once(new_page, alice, table, stack):
    stack(table, "2S 9H 3D 9C 4C 5C")
    page = phone_at(new_page, alice, table, 4)
    bet(page, 25)
    press_twice(page, "#hit", "#hit", TURN.format(9))
    page.mouse.move(*centre_of(page.locator("#hit")))
    # Half a second after the first, which a browser still counts as a double click.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.clock.resume()
    expect(cards_at(page, 4)).to_have_text(["2♠", "3♦", "4♣", "5♣"])


def test_other_players_moves_swallow_no_tap(new_page, player, alice, bob, table, stack):
    stack(table, "TS 9S AH TD 9D 7C")
    page, roller = phone_at(new_page, alice, table, 4), player(bob, table).sit(1)
    ready(page, "#place")
    # Time stands still, so a control that is ignored at all stays so.
    stop_the_clock(page)
    roller.bet("10")
    expect(page.locator('[data-spot="1"] .plate')).to_contain_text("10")
    page.touchscreen.tap(*centre_of(page.locator("#chip-2500")))
    expect(page.locator("#bet-4")).to_have_value("25")
    page.touchscreen.tap(*centre_of(page.locator("#place")))
    page.clock.run_for(60)
    expect(page.locator("#no_insurance")).to_be_visible()
    page.clock.run_for(500)
    page.touchscreen.tap(*centre_of(page.locator("#no_insurance")))
    page.clock.run_for(60)
    expect(page.locator(".prompt")).to_have_text("Waiting for the others to answer.")
    page.clock.run_for(500)
    roller.choose("no_insurance", "stand")
    expect(page.locator("#stand")).to_be_visible()
    page.touchscreen.tap(*centre_of(page.locator("#stand")))
    page.clock.run_for(60)
    expect(balance(page)).to_have_text("1,000")


def test_a_frame_that_comes_during_a_click_does_not_lose_it(new_page, player, alice, bob, table):
    page = new_page(user=alice)
    page.add_init_script("""window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => {
          if (data.includes("High Roller")) document.body.dataset.heard = "";
        });
      }
    }""")
    visit_table(page, table)
    stop_the_clock(page)
    page.mouse.move(*centre_of(page.locator("#sit-4")))
    page.mouse.down()
    player(bob, table).sit(1)
    expect(page.locator("body[data-heard]")).to_be_attached()
    page.mouse.up()
    page.clock.resume()
    expect(page.locator(".plate")).to_have_text(["High Roller", "Lady Luck"])


@pytest.mark.slow
def test_leaving_asks_first_only_with_a_hand_in_play(new_page, alice, table, stack):
    stack(table, "TS 9H 9D 9C")
    page = phone_at(new_page, alice, table, 4)
    bet(page, 25)
    sent = moves_sent_by(page)
    page.locator("#leave").tap()
    page.locator("#stay").tap()
    expect(page.locator("#leaving")).to_be_hidden()
    assert sent == []
    page.locator("#leave").tap()
    page.locator("#leave-anyway").tap()
    expect(page.locator("#balance")).to_have_text("1,025")
    visit_table(page, table, 4).locator("#leave").tap()
    expect(page.locator("h1")).to_have_text("Tables")


@pytest.mark.slow
def test_closing_asks_first_and_lets_the_host_finish(new_page, alice, make_rule_set, stack):
    table = open_private_table(alice.pk, "Ours", make_rule_set())
    stack(table, "TS 9H 9D 9C")
    page = phone_at(new_page, alice, table, 4)
    bet(page, 25)
    sent = moves_sent_by(page)
    page.get_by_role("button", name="Invite").tap()
    page.get_by_role("button", name="Close this table").tap()
    expect(page.get_by_text("Close this table for everyone?")).to_be_visible()
    assert sent == []
    page.locator("#close-table").tap()
    expect(page.locator("#notices")).to_have_text("This table closes after this round.")
    press(page, "stand")
    expect(page.locator("#notices")).to_have_text("This table is closed.")


@pytest.mark.sample(1)
@pytest.mark.parametrize("size", [(375, 553), (844, 390), (820, 1100)])
def test_a_notice_covers_no_control_and_no_card(new_page, alice, table, stack, size):
    stack(table, "TS 9H 9D 9C")
    page = visit_table(new_page(*size, user=alice, touch=True), table, 4)
    bet(page, 25)
    run_out_the_clock(table)
    notice = page.locator("#notices p")
    expect(notice).to_contain_text("Your time ran out, so your hand stood.")
    expect(notice).to_be_in_viewport(ratio=0.99)
    here = notice.bounding_box()
    for other in (".table-bar", ".felt", ".dock"):
        there = page.locator(other).bounding_box()
        assert any(
            one[start] + one[length] <= two[start] + 1
            for one, two in [(here, there), (there, here)]
            for start, length in [("x", "width"), ("y", "height")]
        ), other
