"""What a table's page does as things happen around it."""

import pytest
from playwright.sync_api import expect

from tests.accounts import fill_in_sign_up
from tests.browser.table_page import balance, bet, cards_at, press, visit_table

# Notes each different picture that the page shows, and how often something was set moving.
WATCH = """() => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility());
  window.pictures = [];
  window.movements = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...options) {
    movements += 1;
    return animate.apply(this, options);
  };
  new MutationObserver(() => {
    const picture = [
      shown(".spot .card").length,
      shown(".dealer .card:not(.back)").length,
      shown(".spot em").map((result) => result.textContent).join(),
      document.querySelector("#balance b").textContent,
    ];
    if (String(picture) !== String(pictures.at(-1))) pictures.push(picture);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@pytest.mark.sample(1)
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_come_in_order_and_before_what_they_explain(new_page, alice, table, stack, motion):
    stack(table, "TS 6H 9D TC 8H")
    page = new_page(user=alice)
    page.emulate_media(reduced_motion=motion)
    visit_table(page, table, 4, speed="fast")
    page.evaluate(WATCH)
    bet(page, 100)
    press(page, "stand")
    expect(balance(page)).to_have_text("1,100")
    assert page.evaluate("pictures") == [
        [0, 0, "", "1,000"],
        [1, 0, "", "1,000"],
        [1, 1, "", "1,000"],
        [2, 1, "", "1,000"],
        [2, 1, "", "900"],
        [2, 2, "", "900"],
        [2, 3, "", "900"],
        [2, 3, "Win +100", "900"],
        [2, 3, "Win +100", "1,100"],
    ]
    assert (page.evaluate("movements") == 0) == (motion == "reduce")


def test_a_bet_is_built_with_chips_and_survives_other_players(
    new_page, player, alice, bob, table, stack
):
    stack(table, "TS 9H TD 9C")
    page = visit_table(new_page(user=alice), table, 4)
    field = page.locator("#bet-4")
    for control, value in [
        ("chip-2500", "25"),
        ("chip-250", "27.50"),
        ("twice", "55"),
        ("clear", ""),
        ("undo", "55"),
        ("undo", "27.50"),
    ]:
        page.locator(f"#{control}").click()
        expect(field).to_have_value(value)
    field.focus()

    roller = player(bob, table).sit(1)
    roller.bet("10")
    expect(page.locator('[data-spot="1"] .plate')).to_contain_text("10")
    expect(field).to_be_focused()
    page.locator("#sit-7").focus()
    roller.post("leave")
    expect(page.locator("#sit-1")).to_be_visible()
    expect(page.locator("#sit-7")).to_be_focused()
    expect(field).to_have_value("27.50")
    expect(page.locator(".mine .draft chip-stack")).to_be_visible()


@pytest.mark.slow
def test_insurance_being_typed_survives_another_answer(new_page, player, alice, bob, table, stack):
    stack(table, "TS 9S AH TD 9D 7C")
    page, roller = visit_table(new_page(user=alice), table, 4), player(bob, table).sit(1)
    roller.bet("10")
    bet(page, 100)
    page.locator("#less").fill("12")
    roller.choose("insurance")
    expect(page.get_by_role("log")).to_contain_text("High Roller: insures for 5.")
    expect(page.locator("#less")).to_be_focused()
    expect(page.locator("#less")).to_have_value("12")


@pytest.mark.slow
def test_two_tabs_agree(new_page, alice, table, stack):
    stack(table, "5S 9H 6D 9C TH")
    first = visit_table(new_page(user=alice), table, 4)
    second = visit_table(first.context.new_page(), table)
    bet(first, 25)
    press(second, "hit")
    for tab in (first, second):
        expect(balance(tab)).to_have_text("1,025")
        expect(cards_at(tab, 4)).to_have_text(["5♠", "6♦", "10♥"])


@pytest.mark.sample(1)
@pytest.mark.parametrize("close_code", [1000, 1012])
def test_a_cut_socket_is_shown_mends_itself_and_catches_up(
    new_page, player, alice, bob, table, stack, close_code
):
    stack(table, "5S TS 9H 6D 9D 9C 2H 8C")
    page, line = new_page(user=alice, expected_error="ERR_FAILED"), {"is_up": True}

    def connect(socket):
        if line["is_up"]:
            line["socket"] = socket
            socket.connect_to_server()
        else:
            socket.close(code=close_code)

    page.route_web_socket("**/socket/*", connect)
    # With asking cut off too, only the socket can bring the page up to date.
    page.route("**/frame/", lambda route: route.abort())
    visit_table(page, table, 4)
    roller = player(bob, table).sit(1)
    roller.bet("10")
    bet(page, 100)
    expect(cards_at(page, 1)).to_have_count(2)

    line["is_up"] = False
    line["socket"].close(code=close_code)
    expect(page.locator("#offline")).to_be_visible()
    roller.choose("hit", "hit")
    expect(cards_at(page, 1)).to_have_count(2)

    line["is_up"] = True
    expect(cards_at(page, 1)).to_have_text(["5♠", "6♦", "2♥", "8♣"])
    expect(page.locator("#offline")).to_be_hidden()
    press(page, "stand")
    expect(balance(page)).to_have_text("1,100")


@pytest.mark.slow
def test_a_newcomer_is_seated_with_one_tap_and_the_lobby_shows_it(new_page, alice, table):
    lobby = new_page(user=alice)
    lobby.goto("/tables/")
    lobby.locator("#new-private").focus()

    page = new_page(390, 844)
    page.goto("/accounts/signup/")
    fill_in_sign_up(page, "Newcomer")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Play now").click()
    expect(page.locator(".prompt")).to_have_text("Tap chips to build your bet.")
    expect(lobby.locator(".free")).to_have_text("6 spots free")
    expect(lobby.locator("#new-private")).to_be_focused()


@pytest.mark.slow
def test_a_friend_follows_an_invitation_and_signs_up(new_page, alice, table):
    host = new_page(user=alice)
    host.goto("/tables/private/")
    host.get_by_role("button", name="Open table").click()
    link = host.get_by_label("Anyone with this link").input_value()

    friend = new_page(390, 844)
    friend.goto(link)
    fill_in_sign_up(friend, "Fay")
    friend.keyboard.press("Enter")
    friend.get_by_role("button", name="Sit down").click()
    expect(host.locator(".plate")).to_have_text(["Fay", "Lady Luck"])


@pytest.mark.slow
def test_sounds_are_off_until_asked_for_and_settings_are_kept(new_page, alice, table, stack):
    stack(table, "TS 9H TD 9C")
    page = new_page(user=alice)
    page.add_init_script("""
      window.sounds = 0;
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (when) {
        sounds += 1;
        start.call(this, when);
      };
    """)
    page.goto(table.get_absolute_url())
    page.locator("#sit-4").click()
    page.locator("#chip-500").click()
    assert page.evaluate("sounds") == 0

    page.get_by_label("Sounds").check()
    page.get_by_label("Dealing speed").select_option("fast")
    page.get_by_label("Keyboard shortcuts").uncheck()
    page.reload()
    expect(page.get_by_label("Dealing speed")).to_have_value("fast")
    page.keyboard.press("4")
    expect(page.locator("#bet-4")).to_have_value("")
    bet(page, 5)
    expect(page.locator(".dock:not(.busy) #stand")).to_be_visible()
    assert page.evaluate("sounds") >= 4


def test_a_large_frame_comes_compressed_and_is_shown(
    new_page, player, alice, bob, table, monkeypatch
):
    monkeypatch.setattr("tables.play.consumers.MOST_BYTES_SENT_PLAIN", 0)
    page, sent = new_page(user=alice), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sent.append(data)))
    visit_table(page, table, 4)
    player(bob, table).sit(2)
    expect(page.locator('.spot[data-spot="2"] .plate')).to_have_text("High Roller")
    assert {type(data) for data in sent if data} == {bytes}
