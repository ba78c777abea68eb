import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.blackjack.rules import SPOTS
from tables.live import service
from tables.live.management import open_table
from tables.models import Seat, Table
from tests.players import set_balance


@pytest.fixture
def tables(make_rule_set, bob):
    """Twelve: the first two have high limits, and the first six are full."""
    high, low = make_rule_set("High", min_bet=100), make_rule_set("Low")
    tables = [open_table(Table(name=f"T{n}", rule_set=low if n > 1 else high)) for n in range(12)]
    now = timezone.now()
    Seat.objects.bulk_create(
        Seat(table=table, spot=spot, user=bob, taken_at=now, used_at=now)
        for table in tables[:6]
        for spot in SPOTS
    )
    return tables


def names_in(response):
    return re.findall(r'id="table-\d+"><bdi>(.*?)<', response.text)


def poll_in(response):
    return html.unescape(re.search(r'hx-get="(.*?)"', response.text)[1])


def test_own_tables_come_first_and_then_each_game_where_there_is_room(sign_in, alice, tables):
    service.sit(tables[10].pk, alice.pk)
    client = sign_in(alice)
    client.post("/tables/private/", {"name": "Ours", "rule_set": tables[0].rule_set_id})
    client.post(f"/tables/{Table.objects.last().pk}/leave/")
    lobby = client.get("/tables/")
    assert names_in(lobby) == ["T10", "Ours", "T6", "T7", "T0"]
    assert "Showing 5 of 13 tables" in lobby.text
    whole = client.get("/tables/?all")
    assert names_in(whole) == ["T10", "Ours", *(f"T{n}" for n in range(12) if n != 10)]
    assert whole.text.count(">Sit down<") == 6


def test_a_poll_is_answered_only_for_a_change_that_shows(sign_in, alice, bob, tables):
    client = sign_in(alice)
    short, whole = (poll_in(client.get(path)) for path in ("/tables/", "/tables/?all"))
    service.sit(tables[11].pk, bob.pk)
    assert client.get(short).status_code == 204
    assert len(names_in(client.get(whole))) == 12
    service.sit(tables[6].pk, bob.pk, 7)
    assert '"6"></i><i data-place="7" class="taken"></i></div>' in client.get(short).text


def test_the_queries_are_few_however_many_the_tables(sign_in, alice, tables):
    def queries_for(path):
        with CaptureQueriesContext(connection) as made:
            client.get(path)
        return [q["sql"] for q in made if re.search("(tables|wallets|houserules)_", q["sql"])]

    client = sign_in(alice)
    poll = queries_for(poll_in(client.get("/tables/")))
    assert (len(poll), "houserules" in str(poll)) == (2, False)
    assert (len(queries_for("/tables/")), len(queries_for("/tables/?all"))) == (5, 4)


def test_play_now_tries_no_full_table(sign_in, alice, tables, monkeypatch):
    tried = []
    monkeypatch.setattr(service, "sit", lambda table_id, user_id: tried.append(table_id))
    sign_in(alice).post("/tables/play/")
    assert tried == [tables[6].pk]


def test_each_language_gets_its_own_words_for_the_rules(sign_in, alice, bob, table):
    bob.language = "ja"
    bob.save()
    pages = [sign_in(user).get("/tables/").text for user in (alice, bob, alice)]
    assert ["Blackjack pays 3:2" in page for page in pages] == [True, False, True]


def test_losing_a_last_stake_brings_the_refill_to_an_open_lobby(player, alice, table, stack):
    set_balance(alice, 100)
    lady = player(alice, table).sit()
    stack(table, "TS 9H 7D TC")
    lady.bet("100")
    poll = poll_in(lady.client.get("/tables/"))
    assert lady.client.get(poll).status_code == 204
    lady.choose("stand")
    offer = lady.client.get(poll)
    assert "Get a free refill" in offer.text
    assert lady.client.get(poll_in(offer)).status_code == 204
