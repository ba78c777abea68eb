"""Moves go by the socket, and by post when it fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.seat_page import SeatPage
from tests.trainer.shifts.dealers import HOUSE, moves_made, one_spot, right_moves, start_shift
from trainer.seat.dealing import Mode

DEBRIEF = re.compile("/debrief/$")
UNTIL_HEARD = """() => {
    const Real = WebSocket;
    window.heard = new Promise((resolve) => {
        window.WebSocket = class extends Real {
            constructor(url) {
                super(url);
                this.addEventListener("message", () => setTimeout(resolve));
            }
        };
    });
}"""


class Watched:
    """A seat whose socket is up. `posts` are the addresses that inputs were posted to."""

    def __init__(self, page, shift):
        self.posts = []
        page.on("request", lambda sent: "/inputs/" in sent.url and self.posts.append(sent.url))
        page.add_init_script(f"({UNTIL_HEARD})()")
        self.seat = SeatPage(page, HOUSE).open(f"/trainer/shifts/{shift.pk}/")
        page.evaluate("heard")


@pytest.fixture
def shift(server, monkeypatch, alice):
    return start_shift(monkeypatch, alice, one_spot(), Mode.GUIDED)


def test_a_round_needs_no_post_and_shows_what_a_reload_would(new_page, alice, shift):
    page, moves = new_page(user=alice), right_moves(shift)
    watched = Watched(page, shift)
    for made in moves[:9]:
        watched.seat.by_keys(made)
        watched.seat.settle()
    shown = page.locator("#seat-felt").aria_snapshot()
    page.reload()
    page.evaluate("heard")
    assert page.locator("#seat-felt").aria_snapshot() == shown
    watched.seat.by_keys(*moves[9:])
    expect(page).to_have_url(DEBRIEF)
    assert moves_made(shift) == moves
    assert not watched.posts


@pytest.mark.slow
def test_a_page_whose_socket_cannot_connect_deals_by_post(new_page, alice, shift):
    page, moves = new_page(user=alice), right_moves(shift)
    page.route_web_socket("**/socket/*", lambda socket: socket.close())
    SeatPage(page, HOUSE).open(f"/trainer/shifts/{shift.pk}/").by_keys(*moves)
    expect(page).to_have_url(DEBRIEF)
    assert moves_made(shift) == moves


@pytest.mark.slow
@pytest.mark.parametrize("is_delivered", [True, False])
def test_a_socket_that_falls_silent_is_told_and_its_move_made_once(
    new_page, alice, shift, is_delivered
):
    page, moves = new_page(user=alice), right_moves(shift)
    page.clock.install()
    watched = Watched(page, shift)
    page.evaluate(
        """isDelivered => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (message) {
                WebSocket.prototype.send = send;
                this.onmessage = null;
                if (isDelivered) send.call(this, message);
            };
        }""",
        is_delivered,
    )
    watched.seat.by_keys(*moves[:2])
    page.clock.run_for(3000)
    notices = page.locator("#seat-troubles p:visible")
    expect(notices).to_contain_text("No answer yet")
    page.clock.run_for(3000)
    watched.seat.settle()
    expect(notices).to_have_count(0)
    assert moves_made(shift) == moves[:2]
    assert "after=" not in watched.posts[0]
