"""Rounds at a live table, through HTTP."""

import pytest

from tables.models import Round, Shoe
from tests.fixtures import PREMIUMS, SIDE_BETS
from tests.pages import text_of
from tests.players import accepted, quote_in, set_balance


def test_a_lone_player_is_dealt_at_once_and_paid(player, alice, table, stack):
    stack(table, "TS 9H TD 9C")
    lady = player(alice, table).sit()
    lady.bet("100")
    assert lady.chips == 900
    assert lady.buttons == ["hit", "stand", "double", "split", "surrender"]
    assert "No more bets" in lady.sees

    lady.choose("stand")
    assert lady.chips == 1100
    assert "20 against 18: Win pays 1:1 +100" in lady.sees
    assert "Place your bets" in lady.sees
    assert lady.mode == "betting"


def test_betting_stays_open_until_everyone_seated_is_ready(player, alice, bob, table, stack):
    stack(table, "TS 8S 9H TD 8D 9C")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("10")
    assert (lady.mode, roller.mode) == ("ready", "betting")
    roller.bet("20")
    assert (lady.mode, roller.mode) == ("asked", "waiting")
    assert "Waiting for Lady Luck." in roller.sees


def test_two_bets_built_on_the_same_screenful_both_count(player, alice, bob, table, stack):
    stack(table, "TS 8S 9H TD 8D 9C")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    seen_by_roller = quote_in(roller.frame)
    lady.bet("10")
    accepted(lady.post("take-back", **quote_in(lady.frame)))
    assert lady.chips == 1000
    lady.bet("15")
    accepted(roller.post("bet", **seen_by_roller, **{"bet-2": "20"}))
    assert (lady.chips, roller.chips) == (985, 980)


def test_players_answer_insurance_in_any_order(player, alice, bob, table, stack):
    stack(table, "TS 8S AH TD 8D KC")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("100")
    roller.bet("100")
    seen_by_lady = quote_in(lady.frame)
    roller.choose("insurance", amount="20")
    accepted(lady.post("choose", **seen_by_lady, move="insurance"))
    assert (lady.chips, roller.chips) == (1000, 940)


def test_one_player_plays_several_spots_and_may_leave_one_empty(player, alice, table, stack):
    stack(table, "TS 7S 9H TD 9D 9C")
    lady = player(alice, table).sit(2, 4, 6)
    lady.bet("", bet_2="10", bet_6="50")
    assert "Spot 2: Your turn. You have 20." in lady.sees
    lady.choose("stand", "stand")
    assert lady.chips == 1000 + 10 - 50


@pytest.mark.parametrize(
    ("settings", "cards", "moves", "net"),
    [
        ({}, "AS 9H KD 7C", [], 150),
        ({"blackjack_pays": "6:5"}, "AS 9H KD 7C", [], 120),
        ({}, "AS AH KD QC", ["even_money"], 100),
        ({}, "AS AH KD QC", ["no_even_money", "no_insurance"], 0),
        ({}, "TS TH 6D 9C", ["surrender"], -50),
        ({"surrender": "early"}, "TS TH 6D AC", ["early_surrender"], -50),
        ({"surrender": "early"}, "TS TH 6D AC", ["no_early_surrender"], -100),
        ({}, "8S 6H 8D TC 3H TS TC 9D", ["split", "double", "stand"], 300),
        ({"resplit_aces": True}, "AS 6H AD TC AH 9S 8C 7D TS", ["split", "split"], 300),
        (PREMIUMS, "2S TH 3D TC 2H 4S 3C", ["hit"] * 3, 100),
        (PREMIUMS, "6S 5H 7D TC 8H", ["double"], 400),
        (PREMIUMS, "7S TH 7D TC 7H", ["hit"], 300),
        ({"hole_card": "none"}, "6S TH 5D 9C AH", ["double"], -200),
        ({"hole_card": "none", "blackjack_takes": "original"}, "6S TH 5D 9C AH", ["double"], -100),
    ],
)
def test_the_wallet_gets_what_the_rules_pay(
    player, alice, make_table, stack, settings, cards, moves, net
):
    table = make_table(**settings)
    stack(table, cards)
    lady = player(alice, table).sit()
    lady.bet("100")
    for move in moves:
        assert move in lady.buttons
        lady.choose(move)
    assert (lady.mode, lady.chips) == ("betting", 1000 + net)


def test_side_bets_are_settled_after_the_deal(player, alice, make_table, stack):
    table = make_table(**SIDE_BETS)
    stack(table, "9H TS 9H TH")
    lady = player(alice, table).sit(4)
    lady.bet("100", pairs_4="5", three_card_4="2")
    assert lady.chips == 1000 - 100 + 125 - 2
    lady.choose("stand")
    assert "Suited pair pays 25:1 +125" in lady.sees
    assert "21+3 lost −2" in lady.sees


def test_a_double_for_less(player, alice, make_table, stack):
    table = make_table(double_for_less=True)
    stack(table, "6S 6H 5D TC 9H TS")
    lady = player(alice, table).sit()
    lady.bet("100")
    lady.choose("double", amount="４０")
    assert lady.chips == 1140


@pytest.mark.parametrize(
    ("settings", "cards", "left", "buttons"),
    [
        ({}, "8S 6H 8D TC", 100, ["hit", "stand", "double", "split", "surrender"]),
        ({}, "8S 6H 8D TC", 99.5, ["hit", "stand", "surrender"]),
        ({"double_for_less": True}, "8S 6H 8D TC", 3, ["hit", "stand", "surrender", "for-less"]),
        ({"double_for_less": True}, "8S 6H 8D TC", 0, ["hit", "stand", "surrender"]),
        ({}, "8S AH 9D 6C", 50, ["insurance", "no_insurance", "for-less"]),
        ({}, "8S AH 9D 6C", 49.5, ["no_insurance", "for-less"]),
        ({}, "8S AH 9D 6C", 0, ["hit", "stand", "surrender"]),
    ],
)
def test_only_what_the_wallet_covers_is_offered(
    player, alice, make_table, stack, settings, cards, left, buttons
):
    table = make_table(**settings)
    stack(table, cards)
    set_balance(alice, 100 + left)
    lady = player(alice, table).sit()
    lady.bet("100")
    assert lady.buttons == buttons


def test_leaving_before_the_deal_returns_the_bet(player, alice, bob, table):
    lady, roller = player(alice, table).sit(), player(bob, table).sit()
    lady.bet("100")
    accepted(lady.post("leave"))
    assert (lady.mode, lady.chips, roller.mode) == ("watching", 1000, "betting")


def test_the_last_player_not_ready_leaves_and_the_rest_are_dealt(player, alice, bob, table, stack):
    stack(table, "TS 9H TD 9C")
    lady, roller = player(alice, table).sit(), player(bob, table).sit()
    lady.bet("100")
    accepted(roller.post("leave"))
    assert lady.mode == "asked"


def test_a_hand_whose_player_left_stands_and_is_paid(player, alice, bob, table, stack):
    stack(table, "8S TS 9H 8D TD 9C")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("10")
    roller.bet("100")
    accepted(roller.post("leave"))
    assert lady.post("sit", spot=2).status_code == 409
    lady.choose("stand")
    assert (lady.mode, roller.chips) == ("betting", 1100)


def test_a_new_session_resumes_the_round(player, alice, table, stack):
    stack(table, "5S 9H 6D 9C 2H")
    player(alice, table).sit().bet("100")
    player(alice, table).choose("hit")
    page = text_of(player(alice, table).page)
    assert "5♠ 6♦ 2♥" in page
    assert "Your turn. You have 13." in page


def test_a_table_shows_display_names_and_no_usernames(player, alice, bob, table):
    player(alice, table).sit().bet("10")
    page = player(bob, table).page
    assert "Lady Luck" in page
    assert "alice" not in page


def test_a_name_stays_text(player, alice, bob, make_table, stack):
    alice.display_name = "<img src=x>"
    alice.save()
    table = make_table(name="<script>t</script>")
    stack(table, "TS 9H TD 9C")
    player(alice, table).sit().bet("10")
    roller = player(bob, table).sit()
    for markup in (roller.page, roller.frame, roller.client.get("/tables/").text):
        assert "<img src=x>" not in markup
        assert "<script>t" not in markup
    assert "&lt;img src=x&gt;" in roller.frame


def test_the_shoe_is_changed_after_the_round_with_the_cut_card(player, alice, make_table):
    table = make_table(decks=1, penetration=25, burn=2)
    lady = player(alice, table).sit()
    while Shoe.objects.count() == 1:
        lady.bet("5")
        lady.play_out()
    first, second = Shoe.objects.order_by("pk")
    assert first.rounds.latest("pk").position <= 13 < first.position
    assert first.retired_at
    assert first.seed != second.seed
    assert "the cut card is out" in lady.sees
    lady.bet("5")
    assert text_of(lady.page).count("burns a card") == 2


def test_a_round_that_runs_out_of_cards_is_void(player, alice, make_table, stack):
    """Six spots split one deck's tens and nines, then hit its small cards until none is left."""
    table = make_table(decks=1, burn=5, surrender="none")
    stack(table, "TS JS QS KS 9S 8S 7C TH JH QH KH 9H 8H 6C")
    lady = player(alice, table).sit(1, 2, 3, 4, 5, 6)
    lady.bet("5")
    for _ in range(200):
        if not (buttons := lady.buttons):
            break
        lady.choose(next(move for move in ("split", "hit", "stand") if move in buttons))
    stored = Round.objects.get()
    assert stored.status == "void"
    assert "The round is void." in lady.sees
    assert Shoe.objects.count() == 2
