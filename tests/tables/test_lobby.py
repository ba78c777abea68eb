import re

from django.test import Client

from casino.accounts.models import User
from tables.live.management import change_table
from tables.models import Table
from tests.accounts import PASSWORD
from tests.fixtures import PREMIUMS
from tests.pages import text_of


def test_the_lobby_shows_limits_rules_and_free_spots(player, alice, bob, make_table):
    table = make_table(min_bet=25, max_bet=2000, blackjack_pays="6:5", **PREMIUMS)
    player(bob, table).sit(1, 2)
    lobby = text_of(player(alice, table).client.get("/tables/").text)
    for shown in ("25–2,000", "Blackjack pays 6:5", "Five Under pays 1:1", "5 spots free"):
        assert shown in lobby


def test_the_lobby_is_sent_again_only_when_it_has_changed(player, alice, bob, table):
    client = player(alice, table).client
    refresh = re.search(r'hx-get="(.*?)"', client.get("/tables/").text)[1]
    assert client.get(refresh).status_code == 204
    player(bob, table).sit()
    assert "6 spots free" in client.get(refresh).text


def test_play_now_finds_the_cheapest_table_with_room(player, sign_in, alice, make_table):
    dear, full, cheap = make_table("Dear", min_bet=100), make_table("Full"), make_table("Cheap")
    for number in range(7):
        player(User.objects.create_user(f"u{number}", display_name="Regular"), full).sit()
    client = sign_in(alice)
    for _ in range(2):
        assert client.post("/tables/play/").url == cheap.get_absolute_url()
    assert cheap.seats.count() == 1
    for table in (dear, cheap):
        change_table(table.pk, {"is_open": False})
    assert "No public table has a free spot." in client.post("/tables/play/", follow=True).text


def open_private(client, rule_set, name="Friday <night>"):
    return client.post("/tables/private/", {"name": name, "rule_set": rule_set.pk}, follow=True)


def invitation_in(response):
    return re.search(r'value="http://testserver(/tables/join/.*?)"', response.text)[1]


def test_an_invitation_survives_signing_up(sign_in, alice, make_rule_set):
    make_rule_set()
    chosen = make_rule_set("Six to five", blackjack_pays="6:5")
    link, friend = invitation_in(open_private(sign_in(alice), chosen)), Client()
    form = friend.get(link, follow=True)
    assert "You are invited to “Friday &lt;night&gt;”" in form.text
    account = {"username": "fay", "display_name": "Fay", "next": form.context["next"]}
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    table_page = friend.post("/accounts/signup/", account | passwords, follow=True)
    assert "Blackjack pays 6:5" in table_page.text
    assert "Lady Luck" in table_page.text
    assert "Close this table" not in table_page.text
    assert "Friday" in friend.get("/tables/").text


def test_a_private_table_is_hidden_from_those_not_invited(
    player, sign_in, alice, bob, admin, make_rule_set
):
    open_private(sign_in(alice), make_rule_set())
    stranger = player(bob, Table.objects.get())
    assert "Friday" not in stranger.client.get("/tables/").text
    assert stranger.client.post("/tables/play/").url == "/tables/"
    for path in ("", "frame/"):
        assert stranger.client.get(stranger.url + path).status_code == 404
    for action in ("sit", "bet", "choose", "leave", "sit-out", "take-back", "close"):
        assert stranger.post(action).status_code == 404
    assert sign_in(admin).get(stranger.url).status_code == 200


def test_only_the_host_closes_a_table_and_that_ends_its_invitation(
    player, sign_in, alice, bob, make_rule_set
):
    link = invitation_in(open_private(sign_in(alice), make_rule_set()))
    host, guest = player(alice, Table.objects.get()), player(bob, Table.objects.get())
    guest.client.get(link)
    assert guest.post("close").status_code == 404
    host.post("close")
    for ended in (link, "/tables/join/nonsense/"):
        response = guest.client.get(ended)
        assert (response.status_code, "invitation has ended" in response.text) == (404, True)


def test_a_host_has_few_tables_and_a_form_sent_twice_opens_one(sign_in, alice, make_rule_set):
    client, rule_set = sign_in(alice), make_rule_set()
    for name in "aabc":
        open_private(client, rule_set, name)
    assert "You have 3 private tables open." in open_private(client, rule_set, "d").text
    assert Table.objects.count() == 3


def test_the_lobby_shows_each_tables_edge(sign_in, alice, make_table):
    make_table("Plain")
    make_table("Generous", five_under="1:1", max_split_hands=2)
    lobby = text_of(sign_in(alice).get("/tables/").text)
    assert "House edge 0.33% with best play" in lobby
    assert "Player’s edge 1.14% with best play" in lobby
