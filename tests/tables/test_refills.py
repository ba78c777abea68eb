import pytest

from casino.accounts.models import User
from tables import refills
from tables.live.management import change_table
from tables.live.played import Played
from tests.players import set_balance, text_of


def ask(seated, **fields):
    return seated.client.post("/tables/refill/", fields, follow=True)


@pytest.mark.parametrize(("chips", "after"), [(0, 1000), (4.5, 1000), (5, 5)])
def test_a_refill_is_for_less_than_the_lowest_minimum(player, alice, make_table, chips, after):
    make_table("Low")
    set_balance(alice, chips)
    lady = player(alice, make_table("High", min_bet=100)).sit()
    assert lady.mode == "short"
    for markup in (lady.frame, lady.client.get("/tables/").text, lady.client.get("/wallet/").text):
        assert ("Get a free refill" in markup) == (after > chips)
    ask(lady)
    assert lady.chips == after


def test_a_closed_table_does_not_count_and_high_stakes_get_more(player, alice, make_table):
    change_table(make_table("Low").pk, {"is_open": False})
    lady = player(alice, make_table("High", min_bet=5000, max_bet=50000))
    assert "refilled to 100,000" in ask(lady).text


def test_chips_parked_on_a_table_earn_no_refill(player, alice, bob, table):
    set_balance(alice, 100)
    lady, _ = player(alice, table).sit(), player(bob, table).sit()
    lady.bet("100")
    assert "Get a free refill" not in lady.client.get("/tables/").text
    assert "You still have chips on a table." in text_of(ask(lady).text)
    assert lady.chips == 0


def test_a_refill_leads_back_only_to_this_site(player, alice, table):
    lady = player(alice, table)
    assert ask(lady, next=lady.url).redirect_chain[0][0] == lady.url
    assert ask(lady, next="//elsewhere.example/").redirect_chain[0][0] == "/tables/"


def test_a_hand_left_in_play_earns_no_refill(player, alice, bob, table, stack):
    set_balance(alice, 100)
    roller, lady = player(bob, table).sit(1), player(alice, table).sit(2)
    stack(table, "TS TH 9C 8S 7H TD")
    roller.bet("10")
    lady.bet("100")
    lady.post("leave")
    assert not table.seats.filter(user=alice).exists()
    assert "You still have chips on a table." in text_of(ask(lady).text)


def test_only_the_players_own_rounds_are_replayed(
    player, alice, bob, admin, make_table, django_assert_num_queries, monkeypatch
):
    tables = [make_table(name) for name in "abc"]
    for table in tables:
        player(admin, table).sit()
        player(bob, table).sit().bet("10")
    lady = player(alice, tables[1]).sit()
    player(User.objects.create_user("late", display_name="Late"), tables[1]).sit()
    lady.bet("10")
    replayed, replay = [], Played.replay
    monkeypatch.setattr(Played, "replay", lambda one: replayed.append(one.table_id) or replay(one))
    with django_assert_num_queries(1):
        assert not refills.is_due(alice.pk, 500)
    with django_assert_num_queries(4):
        assert refills.is_due(admin.pk, 0)
        assert not refills.is_due(alice.pk, 0)
    assert replayed == [tables[1].pk]
