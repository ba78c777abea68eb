"""Figures are the reference values of those hands (Eric Farmer's analyser) on a bet of 100."""

import re

import pytest

from tables.live.management import change_table
from tests.pages import text_of
from tests.players import run_out_the_clock, set_balance


def coach(seated):
    return seated.client.get(f"{seated.url}coach/").text


def worths(seated):
    return dict(re.findall(r'<data value="(\w+)".*?>(.*?)<', coach(seated)))


@pytest.fixture
def dealt(player, alice, make_table, stack):
    def dealt(cards, **settings):
        table = make_table(**settings)
        stack(table, cards)
        lady = player(alice, table).sit()
        lady.bet("100")
        return lady

    return dealt


def test_each_action_has_its_value_and_the_best_comes_first(dealt):
    lady = dealt("TS TH 6D 9C")
    assert list(worths(lady).items()) == [
        ("surrender", "−50"),
        ("hit", "−53.47"),
        ("stand", "−54.10"),
        ("double", "−106.94"),
    ]
    assert "Coach: Surrender" in text_of(coach(lady))


def test_the_advice_is_the_same_whatever_the_hole_card(dealt, player, alice, make_table, stack):
    other = make_table("Other")
    stack(other, "TS TH 6D 5C 5H")
    there = player(alice, other).sit()
    there.bet("100")
    assert coach(there) == coach(dealt("TS TH 6D KC KH"))


def test_mistakes_are_priced_after_the_round_even_when_they_win(dealt):
    lady = dealt("TS TH 6D 6C KH")
    lady.choose("stand")
    assert lady.chips == 1100
    assert (
        text_of(coach(lady)) == "10♠ 6♦ against 10♥: Stand cost 4.10 on average. Best: Surrender."
    )


def test_good_play_is_told_so_and_a_watcher_is_told_nothing(dealt, player, bob):
    lady = dealt("TS TH 6D 9C")
    watcher = player(bob, lady.table)
    assert text_of(coach(watcher)) == ""
    lady.choose("surrender")
    assert "perfectly" in coach(lady)
    assert text_of(coach(watcher)) == ""


@pytest.mark.parametrize("chosen", [(), ("hit",)], ids=["all of it", "the end of it"])
def test_a_round_that_the_clock_played_well_is_not_praised(dealt, chosen):
    lady = dealt("6S 9H 2D 9C KH" if chosen else "TS 9H KD 9C")
    for action in chosen:
        lady.choose(action)
    run_out_the_clock(lady.table)
    assert lady.chips == (1000 if chosen else 1100)
    assert text_of(coach(lady)) == ""


def test_a_hand_that_stood_because_its_player_left_is_not_praised(dealt):
    lady = dealt("TS 9H KD 9C")
    lady.post("leave")
    assert lady.chips == 1100
    assert text_of(coach(lady)) == ""


def test_insurance_for_less_and_a_timeout_are_priced(dealt):
    lady = dealt("6S AH 5D 7C")
    # With 6, 5 and the ace seen, 96 of 309 cards are tens: 50 × (3 × 96/309 − 1).
    assert worths(lady) == {"no_insurance": "0", "insurance": "−3.40"}
    lady.choose("insurance", amount="25")
    run_out_the_clock(lady.table)
    review = text_of(coach(lady))
    assert "your mistakes cost 82.65 on average" in review
    assert "Insure 25 cost 1.70 on average. Best: No insurance." in review
    assert "Stand cost 80.95 on average. Best: Hit. (Time ran out.)" in review


@pytest.mark.parametrize(("odds", "best"), [("3:2", "no_even_money"), ("6:5", "even_money")])
def test_even_money_is_worth_taking_at_six_to_five(dealt, odds, best):
    assert next(iter(worths(dealt("AS AH KD 7C", blackjack_pays=odds)))) == best


def test_a_double_that_the_wallet_could_not_cover_is_no_mistake(dealt, alice):
    set_balance(alice, 150)
    lady = dealt("6S 9H 4D 9C KH")
    assert next(iter(worths(lady))) == "hit"
    lady.choose("hit", "stand")
    assert "perfectly" in coach(lady)


def test_a_table_can_forbid_the_coach(dealt):
    lady = dealt("TS TH 6D 9C")
    assert 'name="coach"' in lady.page
    change_table(lady.table.pk, {"allows_coach": False})
    assert 'name="coach"' not in lady.page
    assert lady.client.get(f"{lady.url}coach/").status_code == 404
