import pytest

from casino.accounts.models import User
from tables.live import dealers, refills
from tables.live.management import change_table
from tables.live.played import Played
from tables.lobby.private import open_private_table
from tables.reports.audit import faults
from tables.wallets.models import Transfer
from tests.pages import text_of
from tests.players import accepted, refusal_in, set_balance


def ask(seated, **fields):
    return seated.client.post("/tables/refill/", fields, follow=True)


@pytest.mark.parametrize(("chips", "after"), [(0, 1000), (5, 1000), (19.5, 1000), (20, 20)])
def test_away_from_a_table_a_refill_goes_by_the_lowest_minimum(
    player, alice, make_table, chips, after
):
    make_table("Low")
    set_balance(alice, chips)
    lady = player(alice, make_table("High", min_bet=100))
    for page in ("/tables/", "/wallet/"):
        assert ("Get a free refill" in lady.client.get(page).text) == (after > chips)
    ask(lady)
    assert "enough to play" in ask(lady).text
    assert lady.chips == after


@pytest.mark.sample(3)
@pytest.mark.parametrize("is_private", [False, True])
@pytest.mark.parametrize("chips", [0, 500, 1001, 3999])
def test_anyone_at_a_table_can_afford_a_split_and_its_doubles(
    player, alice, table, make_table, stack, chips, is_private
):
    high = make_table("High", min_bet=1000, max_bet=5000)
    if is_private:
        high = open_private_table(alice.pk, "Ours", high.rule_set)
    set_balance(alice, chips)
    lady = player(alice, high).sit()
    assert lady.frame.count("Get a free refill") == 1
    for _ in range(2):
        assert "Get a free refill" not in accepted(lady.post("refill")).text
    assert lady.chips == 20_000
    stack(high, "8S 9H 8D TC 3S TS 3D TD")
    lady.bet("1000")
    lady.choose("split", "double", "double")
    assert lady.chips == 24_000
    assert Transfer.objects.filter(kind="refill").count() == 1
    assert list(faults()) == []


def test_a_refill_is_offered_while_a_person_has_yet_to_open_the_bets(
    player, alice, instructor, table, make_rule_set
):
    ours = open_private_table(instructor.pk, "Class", make_rule_set(min_bet=500))
    ours.guests.add(alice)
    dealers.pass_the_shoe(ours.pk, instructor.pk)
    lady = player(alice, ours).sit()
    assert (lady.mode, "Get a free refill" in lady.frame) == ("waiting", True)
    accepted(lady.post("refill"))
    assert lady.chips == 10_000


def test_a_table_gives_no_refill_to_those_who_need_none_or_cannot_sit(
    player, alice, bob, make_rule_set
):
    ours = open_private_table(alice.pk, "Ours", make_rule_set(min_bet=500))
    set_balance(alice, 2000)
    lady, stranger = player(alice, ours).sit(), player(bob, ours)
    assert "Get a free refill" not in accepted(lady.post("refill")).text
    assert stranger.post("refill").status_code == 404
    assert (lady.chips, stranger.chips) == (2000, 1000)
    set_balance(alice, 1)
    change_table(ours.pk, {"is_open": False})
    assert refusal_in(lady.post("refill")) == "This table is closed."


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
    assert "You still have chips on a table." in refusal_in(lady.post("refill"))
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
        assert not refills.is_due(alice.pk, 2000)
    with django_assert_num_queries(4):
        assert refills.is_due(admin.pk, 0)
        assert not refills.is_due(alice.pk, 0)
    assert replayed == [tables[1].pk]
