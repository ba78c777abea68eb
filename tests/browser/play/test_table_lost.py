"""A move whose request or reply is lost is made once, and the page tells the truth about it."""

import pytest
from playwright.sync_api import expect

from tables.live.sockets.viewers import TOO_MANY_SOCKETS
from tables.reports.audit import faults
from tables.wallets.models import Transfer
from tests.browser.table_page import balance, bet, cards_at, phone_at, press, ready, visit_table
from tests.players import run_out_the_clock, set_balance

# Notes each refusal that is ever on screen.
WATCH = """() => {
  window.refusals = [];
  const refusal = document.getElementById("refusal");
  const note = () => refusal.hidden || refusals.push(refusal.textContent);
  new MutationObserver(note).observe(refusal, { attributes: true, childList: true });
}"""


class Line:
    """A page's line to the server. With the socket down, only replies to moves bring frames."""

    def __init__(self, new_page, user, table, *, has_socket):
        self.page = page = new_page(390, 750, user=user, touch=True, expected_error="ERR_|409")
        self.held = self._fault = None
        if not has_socket:
            page.route_web_socket("**/socket/*", lambda socket: None)
        page.route(f"**{table.get_absolute_url()}*/", self._carry)
        visit_table(page, table)
        page.evaluate(WATCH)

    def _carry(self, route):
        if route.request.method != "POST" or self._fault is None:
            return route.continue_()
        fault, self._fault = self._fault, None
        if fault != "stalled request":
            route.fetch()
        self.held = route
        return route.abort() if fault == "lost reply" else None

    def tap(self, selector, fault):
        self._fault = fault
        ready(self.page, selector).tap()

    def assert_quiet(self):
        expect(self.page.locator("#no-answer")).to_be_hidden()
        assert self.page.evaluate("refusals") == []


@pytest.mark.sample(1)
@pytest.mark.parametrize("has_socket", [True, False], ids=["socket up", "socket down"])
def test_every_move_survives_a_lost_reply(new_page, alice, table, stack, has_socket):
    stack(table, "5S 9H 6D 9C 2H 7C")
    set_balance(alice, 1)
    line = Line(new_page, alice, table, has_socket=has_socket)
    page = line.page
    line.tap("#sit-4", "lost reply")
    line.tap("#refill", "lost reply")
    expect(balance(page)).to_have_text("1,000")
    line.tap("#sit-out", "lost reply")
    line.tap("#come-back", "lost reply")
    expect(page.locator("#place")).to_be_visible()
    line.tap("#sit-5", "lost reply")
    page.locator("#next-spot").tap()
    line.tap("#give-up-spot", "lost reply")
    expect(page.locator(".spot.mine")).to_have_count(1)

    page.locator("#chip-2500").tap()
    line.tap("#place", "lost reply")
    line.tap("#hit", "lost reply")
    expect(page.locator(".prompt")).to_have_text("Your turn. You have 13.")
    line.tap("#stand", "lost reply")
    expect(page.locator(".results")).to_contain_text("13 against 18")
    expect(page.locator("#bet-4")).to_have_value("")
    expect(balance(page)).to_have_text("975")
    line.assert_quiet()
    assert Transfer.objects.filter(kind="refill").count() == 1
    assert list(faults()) == []


def dealt_eleven(new_page, user, table, stack, *, has_socket):
    stack(table, "5S 9H 6D 9C 2H 7C")
    line = Line(new_page, user, table, has_socket=has_socket)
    line.page.locator("#sit-4").tap()
    bet(line.page, 25)
    return line


def test_a_stalled_reply_holds_nothing_up_once_the_socket_shows_the_move(
    new_page, alice, table, stack
):
    line = dealt_eleven(new_page, alice, table, stack, has_socket=True)
    line.tap("#hit", "stalled reply")
    expect(cards_at(line.page, 4)).to_have_count(3)
    press(line.page, "stand")
    expect(line.page.locator(".results")).to_contain_text("13 against 18")
    line.assert_quiet()
    line.held.abort()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "has_socket"),
    [("stalled request", True), ("stalled request", False), ("stalled reply", False)],
)
def test_a_stall_is_told_and_the_move_is_made_once(
    new_page, alice, table, stack, fault, has_socket
):
    line = dealt_eleven(new_page, alice, table, stack, has_socket=has_socket)
    page = line.page
    line.tap("#hit", fault)
    expect(page.locator("#no-answer")).to_have_text("No answer from the table yet. Still trying…")
    expect(page.locator("#no-answer")).to_be_visible()
    expect(page.locator(".prompt")).to_have_text("Your turn. You have 13.")
    line.assert_quiet()
    # The first copy gets through after all.
    assert line.held.fetch().status == 409
    line.held.abort()
    press(page, "stand")
    expect(cards_at(page, 4)).to_have_text(["5♠", "6♦", "2♥"])


@pytest.mark.slow
def test_a_stalled_poll_is_given_up_for_another(new_page, player, alice, bob, table):
    page, polls = new_page(user=alice, expected_error="ERR_"), []
    page.route_web_socket("**/socket/*", lambda socket: socket.close())
    page.route("**/frame/", lambda route: polls.append(route), times=1)
    visit_table(page, table)
    player(bob, table).sit(1)
    expect(page.locator(".plate")).to_have_text("High Roller")
    assert polls[0].request.failure
    polls[0].abort()


def test_a_silent_socket_is_replaced_and_a_refused_one_says_why(new_page, alice, table):
    page, sockets = new_page(user=alice), []
    page.route_web_socket("**/socket/*", lambda socket: sockets.append(socket))
    page.clock.install()
    offline = visit_table(page, table).locator("#offline")
    page.clock.run_for(20_000)
    expect(offline).to_be_hidden()
    page.clock.run_for(6000)
    expect(offline).to_contain_text("Connection lost")
    sockets[-1].send("")
    expect(offline).to_be_hidden()
    assert len(sockets) > 1
    sockets[-1].close(code=TOO_MANY_SOCKETS)
    expect(offline).to_be_visible()
    expect(offline).to_contain_text("too many tables")


@pytest.mark.slow
def test_a_player_who_was_cut_off_is_told_what_they_missed(
    new_page, player, alice, bob, table, stack
):
    stack(table, "5S TS 9H 6D 9D 9C 2H")
    page, line = new_page(390, 750, user=alice, expected_error="ERR_"), {"is_up": True}

    def connect(socket):
        if line["is_up"]:
            line["socket"] = socket
            socket.connect_to_server()
        else:
            socket.close()

    page.route("**/frame/", lambda route: route.continue_() if line["is_up"] else route.abort())
    page.route_web_socket("**/socket/*", connect)
    visit_table(page, table, 4)
    roller = player(bob, table).sit(1)
    roller.bet("10")
    bet(page, 25)
    line["is_up"] = False
    line["socket"].close()
    expect(page.locator("#offline")).to_be_visible()
    roller.choose("hit", "stand")
    run_out_the_clock(table)
    line["is_up"] = True
    expect(page.locator("#notices")).to_contain_text("Your time ran out, so your hand stood.")
    story = [text for text in roller.client.get(f"{roller.url}story/").json().popitem()[1] if text]
    assert {"High Roller: bets 10.", "High Roller: gets 2♥."} < set(story)
    expect(page.locator("#story p")).to_have_text(story)
    page.get_by_role("link", name="See the round").click()
    expect(page.locator("h1")).to_contain_text("Round")


@pytest.mark.slow
def test_the_log_has_every_players_bet(new_page, player, alice, bob, table, stack):
    stack(table, "5S TS 9H 6D 9D 9C")
    page = phone_at(new_page, alice, table, 4)
    player(bob, table).sit(1).bet("10")
    bet(page, 25)
    expect(page.locator("#story p", has_text=": bets")).to_have_text(
        ["High Roller: bets 10.", "Lady Luck: bets 25."]
    )
