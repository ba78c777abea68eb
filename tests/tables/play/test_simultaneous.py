"""Requests that arrive together, at a real server."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tables.reports.audit import faults
from tables.wallets.models import Transfer
from tests.pages import HTMX
from tests.players import quote_in, set_balance

TOKEN = "x" * 32


@pytest.fixture
def all_at_once(server):
    def all_at_once(*requests):
        gate = threading.Barrier(len(requests))

        def send(request):
            seated, path, fields = request
            cookies = {"sessionid": seated.client.cookies["sessionid"].value, "csrftoken": TOKEN}
            headers = {**HTMX, "X-CSRFToken": TOKEN}
            with httpx.Client(
                cookies=cookies, timeout=120, verify=False, trust_env=False
            ) as client:
                gate.wait()
                return client.post(server + path, data=fields, headers=headers).status_code

        with ThreadPoolExecutor(len(requests)) as pool:
            return Counter(pool.map(send, requests))

    return all_at_once


def bet_request(seated, amount):
    return seated, f"{seated.url}bet/", {**quote_in(seated.frame), "bet-4": amount}


@pytest.mark.sample(1)
@pytest.mark.parametrize("cards", ["TS 9H TD 9C", "AS TH KD AC"], ids=["goes on", "ends at once"])
def test_twenty_copies_of_a_bet_stake_it_once(all_at_once, player, alice, table, stack, cards):
    stack(table, cards)
    lady = player(alice, table).sit(4)
    assert all_at_once(*[bet_request(lady, "100")] * 20) == {200: 1, 409: 19}
    assert Transfer.objects.filter(kind="stake").count() == 1
    assert list(faults()) == []


def test_twenty_copies_of_a_hit_draw_one_card(all_at_once, player, alice, table, stack):
    stack(table, "2S 9H 3D 9C 2H 2C 2D")
    lady = player(alice, table).sit(4)
    lady.bet("100")
    hit = lady, f"{lady.url}choose/", {**quote_in(lady.frame), "move": "hit"}
    assert all_at_once(*[hit] * 20) == {200: 1, 409: 19}
    assert "You have 7." in lady.sees


def test_one_wallet_at_many_tables_cannot_overdraw(all_at_once, player, alice, make_table, stack):
    set_balance(alice, 700)
    seats = [player(alice, make_table(f"Table {number}")).sit(4) for number in range(6)]
    for seated in seats:
        stack(seated.table, "TS 9H TD 9C")
    assert all_at_once(*(bet_request(seated, "400") for seated in seats)) == {200: 1, 409: 5}
    assert seats[0].chips == 300
    assert list(faults()) == []


def test_two_players_cannot_take_one_spot(all_at_once, player, alice, bob, table):
    rivals = [player(alice, table), player(bob, table)]
    sits = [(seated, f"{seated.url}sit/", {"spot": 4}) for seated in rivals]
    assert all_at_once(*sits) == {200: 1, 409: 1}


def test_a_refill_asked_for_many_times_is_given_once(all_at_once, player, alice, table):
    set_balance(alice, 1)
    lady = player(alice, table)
    all_at_once(*[(lady, "/tables/refill/", {}), (lady, f"{lady.url}refill/", {})] * 5)
    assert lady.chips == 1000
    assert Transfer.objects.filter(kind="refill").count() == 1


def test_backers_who_ask_at_once_fill_the_places_and_no_more(
    all_at_once, player, alice, bob, admin, instructor, make_table
):
    table = make_table(bettors_per_spot=3)
    player(alice, table).sit(4)
    backers = [player(user, table) for user in (bob, admin, instructor)]
    asked = all_at_once(*[(each, f"{each.url}behind/", {"spot": 4}) for each in backers])
    assert asked == {200: 2, 409: 1}
    assert sorted(table.backers.values_list("number", flat=True)) == [1, 2]
