"""The rules and side bets that only some houses have, at a live table."""

from tables.blackjack.formats.shoe_check import check
from tables.houserules.versions import save_version
from tables.models import Shoe
from tables.shoes.records import record_of
from tests.fixtures import FOUR_SIDE_BETS, house_with
from tests.pages import text_of
from tests.players import accepted, run_out_the_clock
from tests.tables.history.rounds import download

TITLE = "Dealer goes <over> the top, 100%"


def test_a_house_built_bet_waits_and_goes_by_its_title(player, alice, admin, make_table, stack):
    table = make_table(**FOUR_SIDE_BETS)
    lady = player(alice, table).sit(4)
    stack(table, "6S TH 5D 6C 9H KS")
    lady.bet("10", **{"side-double_4": "7", "side-bet_4": "5", "side-hand_4": "6"})
    assert lady.page.count('<chip-stack chips="5 1*2" class="circle-') == 1
    lady.choose("double")
    assert lady.chips == 1000 + 20 + 14 - 5 - 6
    assert "Over 21 pays 2:1 +14" in lady.sees
    statement = lady.client.get("/wallet/").text
    assert "<over>" not in statement
    for line in (f"Stake · {TITLE}", "Stake · Double", f"Settlement · {TITLE} · Win"):
        assert line in text_of(statement)
    assert f"{TITLE} +14" in text_of(lady.client.get("/tables/history/").text)
    assert "幸運の二十とクイーン lost" in download(lady.client, "rounds.csv")
    report = text_of(player(admin, table).client.get("/admin/tables/table/report/").text)
    assert f"{TITLE} 7 staked" in report and "Bet 10 staked" in report


def test_a_dealers_22_is_told_as_a_push(player, alice, make_table, stack):
    table = make_table(dealer_22="push")
    lady = player(alice, table).sit(4)
    stack(table, "TS TH TD 2C KS")
    lady.bet("10"), lady.choose("stand")
    assert "Dealer has 22: Push" in lady.sees and "bust" not in lady.sees.lower()
    assert lady.chips == 1000


def test_a_hand_that_must_hit_is_hit_by_the_clock_and_on_leaving(player, alice, make_table, stack):
    table = make_table(must_hit_11=True)
    lady = player(alice, table).sit(4)
    stack(table, "2S TH 3D 7C 2H 4S 9S")
    lady.bet("10")
    assert lady.buttons == ["hit", "double", "surrender"]
    run_out_the_clock(table)
    assert "your hand took a card" in lady.sees and lady.buttons == ["hit"]
    accepted(lady.post("leave"))
    assert lady.chips == 1010


def test_a_shuffler_gives_each_round_a_shoe_whose_hash_came_first(player, alice, make_table, stack):
    table = make_table(shuffler="continuous")
    lady = player(alice, table).sit(4)
    for _ in range(2):
        shoe = Shoe.objects.get(retired_at=None)
        assert shoe.seed_hash in lady.frame
        lady.bet("10"), lady.play_out()
        shoe.refresh_from_db()
        assert len(check(record_of(shoe), shoe.seed_hash).rounds) == 1
        assert f'id="last-shoe" href="/tables/shoes/{shoe.pk}/"' in lady.frame


def test_a_spot_that_new_rules_lack_is_played_out_first(player, alice, table, stack):
    lady = player(alice, table).sit(7)
    stack(table, "TS 9H TD 9C")
    lady.bet("10")
    save_version(table.rule_set, house_with(spots=3))
    frame = lady.choose("stand").text
    assert 'class="spot gone" data-spot=7' in frame and 'data-spots="2"' in frame
    assert 'id="sit-3"' in frame and 'id="sit-4"' not in frame and 'id="sit-7"' not in frame
    assert lady.chips == 1010
