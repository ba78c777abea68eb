"""What a player is told of things that they did not see, or do not know."""

import pytest

from tables.live import dealers
from tables.lobby.private import open_private_table
from tests.fixtures import PREMIUMS, SIDE_BETS
from tests.pages import text_of
from tests.players import accepted, run_out_the_clock

STOOD = "Your time ran out, so your hand stood."


def test_the_clocks_play_is_told_until_the_player_moves_again(player, alice, bob, table, stack):
    stack(table, "TS 9S 9H 6D 9D 9C")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("10")
    roller.bet("10")
    run_out_the_clock(table)
    replay = f"/tables/history/{table.rounds.get().pk}/"
    assert (STOOD in lady.sees, replay in lady.frame, STOOD in roller.sees) == (True, False, False)
    roller.choose("stand")

    # The others play on until she has lost her spot, and she comes back by the lobby.
    while table.seats.filter(user=alice).exists():
        roller.bet("10")
        run_out_the_clock(table)
        roller.play_out()
    page = lady.client.post("/tables/play/", follow=True).text
    assert f'{STOOD} <a href="{replay}">' in page
    accepted(lady.client.get(replay))
    lady.bet("10")
    assert STOOD not in lady.sees


def test_an_offer_that_the_clock_declined_is_told(player, alice, table, stack):
    stack(table, "TS AH 6D 7C")
    lady = player(alice, table).sit()
    lady.bet("10")
    run_out_the_clock(table)
    assert "Your time ran out, so the offer was declined." in lady.sees
    assert "Your time ran out" not in lady.choose("stand").text


@pytest.mark.parametrize(
    ("action", "fields"),
    [("sit", {}), ("sit", {"spot": 3}), ("sit-out", {}), ("leave", {"spot": 2})],
)
def test_a_change_of_seat_that_is_sent_twice_is_made_once(player, alice, table, action, fields):
    lady = player(alice, table).sit(1, 2)

    def seats_after_sending():
        accepted(lady.post(action, **fields))
        return list(table.seats.order_by("spot").values_list("spot", "is_resting"))

    first = seats_after_sending()
    assert seats_after_sending() == first


def test_a_dealer_is_not_sent_the_story(player, alice, instructor, table, stack):
    stack(table, "TS 9H 9D 9C")
    lady, teacher = player(alice, table).sit(), player(instructor, table)
    lady.bet("10")
    lady.choose("stand")
    (story,) = teacher.client.get(f"{lady.url}story/").json().values()
    assert "Lady Luck: has 19." in story
    table.guests.add(instructor)
    dealers.pass_the_shoe(table.pk, instructor.pk)
    assert teacher.client.get(f"{lady.url}story/").json() == {}


def test_the_table_says_what_its_premiums_and_side_bets_are(player, alice, make_table, stack):
    table = make_table(**PREMIUMS, **SIDE_BETS)
    stack(table, "2S 9H 3D 9C 2H 3C 4D")
    lady = player(alice, table).sit()
    page = text_of(lady.page)
    assert "Five Under 1:1 Five cards, 21 or less" in page
    assert "Five Under Five cards that total 21 or less." in page
    assert "Flush Three cards of one suit." in page
    lady.bet("10")
    lady.choose("hit", "hit", "hit")
    assert "Five cards, 21 or less: Five Under pays 1:1 +10" in lady.sees


def test_a_host_who_closes_the_table_stays_to_play_their_hand(player, alice, make_rule_set, stack):
    table = open_private_table(alice.pk, "Ours", make_rule_set())
    stack(table, "TS 9H 9D 9C")
    lady = player(alice, table).sit()
    lady.bet("10")
    assert lady.post("close").url == lady.url
    lady.choose("stand")
    assert (lady.chips, lady.post("close").url) == (1010, "/tables/")
