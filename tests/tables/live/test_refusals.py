"""Bad input gets a clear message and changes nothing."""

import re
from contextlib import contextmanager

import pytest
from django.test import Client

from tables.models import Round, Seat, Table
from tables.wallets.models import Entry, Wallet
from tests.fixtures import SIDE_BETS
from tests.pages import HTMX
from tests.players import accepted, quote_in, refusal_in, set_balance


@contextmanager
def nothing_changes():
    def everything():
        return [list(model.objects.values()) for model in (Table, Seat, Round, Wallet, Entry)]

    before = everything()
    yield
    assert everything() == before


@pytest.mark.parametrize(
    ("amount", "message"),
    [
        ("", "Put some chips on a spot first."),
        ("-10", "Spot 4: The amount must be more than zero, not −10."),
        ("5.25", "Spot 4: 5.25 is not a multiple of the smallest chip, 0.50."),
        ("4.5", "Spot 4: 4.50 is below the minimum of 5."),
        ("500.5", "Spot 4: 500.50 is above the maximum of 500."),
        ("400", "That needs 400, and you have 300."),
        *(
            (junk, "Enter an amount in digits, with at most two decimals, such as 25 or 7.50.")
            for junk in ("ten", "NaN", "1e2", "10.001", "7,5", "9" * 5000, "1\x000", "<b>")
        ),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_bad_bet(player, alice, table, amount, message):
    set_balance(alice, 300)
    lady = player(alice, table).sit(4)
    with nothing_changes():
        assert refusal_in(lady.try_bet(amount)) == message


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"bet_1": "10", "bet_2": "4"}, "Spot 2: 4 is below the minimum of 5."),
        ({"bet_1": "200", "bet_2": "100", "pairs_2": "1"}, "That needs 301, and you have 300."),
        ({"bet_1": "10", "pairs_1": "51"}, "Spot 1, Pairs: 51 is above the maximum of 50."),
        ({"bet_1": "10", "pairs_2": "5"}, "A side bet needs a main bet on spot 2."),
        ({"bet_1": "10", "bet_3": "10"}, "That is not your spot."),
    ],
)
def test_one_bad_bet_stops_them_all(player, alice, make_table, fields, message):
    set_balance(alice, 300)
    lady = player(alice, make_table(**SIDE_BETS)).sit(1, 2)
    with nothing_changes():
        assert refusal_in(lady.try_bet("", **fields)) == message


def test_a_bet_cannot_be_covered_by_what_it_is_about_to_win(player, alice, table, stack):
    stack(table, "AS AD 9H KD KS 7C")
    set_balance(alice, 150)
    lady = player(alice, table).sit(1, 2)
    with nothing_changes():
        assert refusal_in(lady.try_bet("100")) == "That needs 200, and you have 150."


def test_a_side_bet_that_the_table_lacks(player, alice, table):
    lady = player(alice, table).sit(4)
    with nothing_changes():
        assert "no side bet" in refusal_in(lady.try_bet("10", pairs_4="5"))


@pytest.fixture
def dealt(player, alice, bob, table, stack):
    """It is Lady Luck's turn, with 2-2 against a 9."""
    stack(table, "2S 8S 9H 2D 8D 9C 3H 4H")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("100")
    roller.bet("100")
    return lady, roller


def test_a_move_out_of_turn(dealt):
    lady, roller = dealt
    quote = {**quote_in(lady.frame), "spot": 2}
    with nothing_changes():
        assert refusal_in(roller.post("choose", **quote, move="hit")) == "It is not spot 2’s turn."


def test_a_move_on_another_hand(dealt):
    lady, roller = dealt
    with nothing_changes():
        refused = roller.post("choose", **quote_in(lady.frame), move="hit")
        assert refusal_in(refused) == "That is not your hand."


def test_a_move_sent_twice(dealt):
    lady, _ = dealt
    seen = quote_in(lady.frame)
    accepted(lady.post("choose", **seen, move="hit"))
    with nothing_changes():
        refused = lady.post("choose", **seen, move="hit")
        assert "moved on" in refusal_in(refused)
        assert "You have 7." in refused.text


def test_a_move_from_a_tab_that_shows_the_round_before(dealt, table, stack):
    lady, roller = dealt
    seen = quote_in(lady.frame)
    lady.choose("stand")
    roller.choose("stand")
    stack(table, "2S 8S 9H 2D 8D 9C")
    lady.bet("10")
    roller.bet("10")
    assert quote_in(lady.frame)["turn"] == seen["turn"]
    with nothing_changes():
        assert "moved on" in refusal_in(lady.post("choose", **seen, move="hit"))


def test_a_bet_sent_again_after_its_round_is_over(player, alice, table, stack):
    stack(table, "AS 9H KD 7C")
    lady = player(alice, table).sit(4)
    bet = {**quote_in(lady.frame), "bet-4": "10"}
    accepted(lady.post("bet", **bet))
    with nothing_changes():
        assert "moved on" in refusal_in(lady.post("bet", **bet))


def test_a_bet_or_its_withdrawal_after_the_deal(dealt):
    lady, _ = dealt
    quote = {"window": quote_in(lady.frame)["window"], "turn": 1}
    with nothing_changes():
        assert "Betting is closed" in refusal_in(lady.post("bet", **quote, **{"bet-1": "10"}))
        assert "Betting is closed" in refusal_in(lady.post("take-back", **quote))


@pytest.mark.parametrize("move", ["double", "split"])
def test_a_stake_that_the_wallet_cannot_cover(dealt, move):
    lady, _ = dealt
    set_balance(lady.user, 99)
    with nothing_changes():
        assert refusal_in(lady.try_choose(move)) == "That needs 100, and you have 99."


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"move": "insurance"}, "Insurance is not on offer to this hand."),
        ({"move": "double", "amount": "50"}, "This stake must be exactly 100."),
        ({"move": "double", "amount": ""}, "Enter how much to stake."),
        ({"move": "hit", "amount": "5"}, "This move takes no amount."),
        ({"move": "fold"}, "That move could not be read. Reload the page and try again."),
        (
            {"move": "hit", "turn": "x"},
            "That move could not be read. Reload the page and try again.",
        ),
        (
            {"move": "hit", "spot": "8"},
            "That move could not be read. Reload the page and try again.",
        ),
    ],
)
def test_a_move_that_is_not_on_offer(dealt, fields, message):
    lady, _ = dealt
    with nothing_changes():
        assert refusal_in(lady.try_choose(**fields)) == message


def test_a_spot_that_is_taken(dealt):
    _, roller = dealt
    with nothing_changes():
        assert refusal_in(roller.post("sit", spot=1)) == "That spot is taken."
        assert refusal_in(roller.post("leave", spot=1)) == "That is not your spot."


def test_a_visitor_is_sent_to_sign_in(table):
    with nothing_changes():
        for action in ("sit", "leave", "bet", "take-back", "choose"):
            response = Client().post(f"/tables/{table.pk}/{action}/", headers=HTMX)
            assert response["HX-Redirect"].startswith("/accounts/login/")
        for path in ("/tables/", f"/tables/{table.pk}/", f"/tables/{table.pk}/frame/", "/wallet/"):
            assert Client().get(path).url.startswith("/accounts/login/")


@pytest.mark.parametrize("number", ["999", "9" * 30])
def test_a_table_that_does_not_exist(sign_in, alice, number):
    client = sign_in(alice)
    assert client.get(f"/tables/{number}/").status_code == 404
    assert client.post(f"/tables/{number}/sit/").status_code == 404


def test_a_bet_off_the_houses_step(player, alice, make_table):
    lady = player(alice, make_table(bet_step=5)).sit(4)
    with nothing_changes():
        assert refusal_in(lady.try_bet("12")) == "Spot 4: 12 is not a multiple of the bet step, 5."
    assert re.findall(r'data-chip="(\d+)"', lady.page) == ["500", "2500", "10000", "50000"]


@pytest.mark.parametrize("zero", ["0", "０", "0.00"])
def test_a_zero_is_no_bet(player, alice, make_table, stack, zero):
    table = make_table(**SIDE_BETS)
    stack(table, "TS 9H 9D 9C")
    lady = player(alice, table).sit(1, 2)
    assert refusal_in(lady.try_bet(zero)) == "Put some chips on a spot first."
    assert "needs a main bet" in refusal_in(lady.try_bet("10", bet_1=zero, pairs_1="5"))
    lady.bet("10", bet_1=zero, pairs_1=zero, pairs_2=zero)
    assert (lady.chips, lady.mode) == (990, "asked")
