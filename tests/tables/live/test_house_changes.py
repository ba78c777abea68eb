"""What an admin does to a table, and what its players see of it."""

import re

from tables import defaults
from tables.blackjack.rules import Rules
from tables.houserules.models import RuleSet
from tables.houserules.versions import save_version
from tables.models import Round, Seat, Shoe, Table
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from tests.pages import text_of
from tests.players import accepted, quote_in, refusal_in


def edit(client, table, **changes):
    fields = {"name": table.name, "rule_set": table.rule_set_id, "is_open": "on"}
    fields |= {"bet_seconds": 600, "turn_seconds": 600, **changes}
    response = client.post(f"/admin/tables/table/{table.pk}/change/", fields)
    assert response.status_code == 302


def test_the_first_start_opens_three_tables_once():
    defaults.install()
    Table.objects.filter(name="Classic").update(name="Renamed")
    defaults.install()
    limits = {"min_bet": 5, "max_bet": 500}
    assert [(table.name, table.rules.house.rules) for table in Table.objects.all()] == [
        ("Renamed", Rules.from_mapping(limits)),
        ("Premium hands", Rules.from_mapping(limits | PREMIUMS)),
        ("Side bets", Rules.from_mapping(limits | {"side_bets": SIDE_BETS["side_bets"]})),
    ]


def test_an_idle_table_takes_new_rules_at_once(player, alice, table, stack):
    lady = player(alice, table).sit(4)
    seen, old_shoe = quote_in(lady.frame), table.shoe
    version = save_version(table.rule_set, house_with(blackjack_pays="6:5"))

    table.refresh_from_db()
    old_shoe.refresh_from_db()
    assert (table.rules, table.shoe.rules) == (version, version)
    assert old_shoe.retired_at
    assert "New house rules, and a new shoe · Blackjack pays 6:5" in lady.sees
    assert "moved on" in refusal_in(lady.post("bet", **seen, **{"bet-4": "100"}))

    stack(table, "AS 9H KD 7C")
    lady.bet("100")
    assert lady.chips == 1120
    assert "New house rules" not in lady.sees


def test_a_round_is_finished_under_the_rules_it_began_with(player, alice, bob, table, stack):
    stack(table, "AS 8S 9H KD 8D 9C")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("100")
    save_version(table.rule_set, house_with(blackjack_pays="6:5", surrender="none"))
    assert "The house rules change after this round." in lady.sees
    roller.bet("100")
    roller.choose("surrender")
    assert (lady.chips, roller.chips) == (1150, 950)
    assert "Blackjack pays 6:5 · No surrender" in lady.sees
    assert Round.objects.get().rules.number == 1


def test_players_are_told_of_a_rule_that_is_gone(player, alice, bob, make_table):
    table = make_table(five_under="1:1")
    lady = player(alice, table).sit()
    save_version(table.rule_set, house_with())
    assert "No longer: Five Under pays 1:1" in lady.sees
    assert "No longer" not in player(bob, table).sit().sees


def test_the_last_round_still_shows_after_the_chips_change(player, alice, table, stack):
    stack(table, "AS 9H KD 7C")
    lady = player(alice, table).sit()
    lady.bet("5")
    chips = [{"value": 100, "color": "#000000"}]
    yen = house_with(smallest_chip=100, min_bet=100, chips=chips)
    save_version(table.rule_set, yen)
    assert "Blackjack +7.50" in lady.sees


def test_a_round_whose_bets_were_all_taken_back_holds_nothing_up(player, alice, bob, table):
    lady, _ = player(alice, table).sit(), player(bob, table).sit()
    lady.bet("10")
    accepted(lady.post("take-back", **quote_in(lady.frame)))
    version = save_version(table.rule_set, house_with(decks=2))
    table.refresh_from_db()
    assert table.rules == version
    assert (Round.objects.get().status, lady.chips) == ("void", 1000)


def test_closing_lets_the_round_finish(player, sign_in, alice, bob, admin, table, stack):
    stack(table, "TS 9H TD 9C")
    lady, roller = player(alice, table).sit(), player(bob, table)
    lady.bet("100")
    edit(sign_in(admin), table, is_open="")
    assert "This table closes after this round." in lady.sees
    assert refusal_in(roller.post("sit")) == "This table is closed."
    assert table.name in lady.client.get("/tables/").text
    assert table.name not in roller.client.get("/tables/").text

    lady.choose("stand")
    assert lady.chips == 1100
    assert "This table is closed." in lady.sees
    assert refusal_in(lady.post("bet", window=2, turn=0)) == "This table is closed."
    assert not Seat.objects.exists()
    assert Shoe.objects.get().retired_at

    edit(sign_in(admin), table)
    assert lady.sit().mode == "betting"


def test_an_admin_opens_a_table_and_moves_it_to_other_rules(
    player, sign_in, alice, admin, make_rule_set
):
    client, first, second = sign_in(admin), make_rule_set(), make_rule_set("One deck", decks=1)
    assert client.get("/admin/tables/table/add/").status_code == 200
    fields = {"name": "Salon", "rule_set": first.pk, "is_open": "on"}
    client.post("/admin/tables/table/add/", fields | {"bet_seconds": 15, "turn_seconds": 20})
    table = Table.objects.get(name="Salon")
    lady = player(alice, table).sit()
    edit(client, table, rule_set=second.pk)
    assert "New house rules, and a new shoe · 1 deck" in lady.sees
    assert client.post(f"/admin/tables/table/{table.pk}/delete/").status_code == 403


def test_rounds_are_read_only_in_the_admin(player, sign_in, alice, admin, table, stack):
    stack(table, "TS 9H TD 9C")
    player(alice, table).sit().bet("100")
    client, stored = sign_in(admin), Round.objects.get()
    url = f"/admin/tables/round/{stored.pk}/"
    assert "Lady Luck: bets 100." in text_of(client.get(f"{url}change/").text)
    assert url in client.get("/admin/tables/round/", {"q": f"#{stored.pk}"}).text
    assert url not in client.get("/admin/tables/round/", {"q": "none"}).text
    assert client.post(f"{url}change/").status_code == 403
    assert client.post(f"{url}delete/").status_code == 403


def test_a_retired_rule_set_keeps_its_table_and_is_offered_nowhere(
    sign_in, admin, table, make_rule_set
):
    make_rule_set("Current")
    RuleSet.objects.filter(pk=table.rule_set_id).update(is_retired=True)
    client, name = sign_in(admin), table.rule_set.name
    for path in ("/tables/private/", "/trainer/", "/rules/", "/admin/tables/table/add/"):
        page = client.get(path).text
        assert ("Current" in page, name in page) == (True, False), path
    edit(client, table, name="Still open")
    assert "Still open" in client.get("/tables/").text


def test_the_first_tables_take_only_whole_bets(player, alice):
    defaults.install()
    assert {table.rules.house.bet_step for table in Table.objects.all()} == {100}
    player(alice, Table.objects.first()).sit().bet("7")
    assert Round.objects.get().inputs[0]["amount"] == 700


def test_the_first_side_bet_table_offers_only_whole_chips(player, alice):
    defaults.install()
    page = player(alice, Table.objects.get(name="Side bets")).sit().page
    assert re.findall(r'data-chip="(\d+)"', page) == ["100", "500", "2500", "10000", "50000"]
