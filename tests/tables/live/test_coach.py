"""Figures are the reference values of those hands (Eric Farmer's analyser) on a bet of 100."""

import re
from decimal import Decimal

import pytest

from tables.live.management import change_table
from tests.pages import text_of
from tests.players import quote_in, run_out_the_clock, set_balance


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


@pytest.mark.parametrize("takes", ["all", "one_bet"])
def test_a_blackjack_that_no_peek_has_found_changes_no_advice(
    dealt, player, alice, make_table, stack, takes
):
    settings = {"peek_under": "ace", "blackjack_takes": takes}
    other = make_table("Other", **settings)
    stack(other, "6S TH 5D AC")
    there = player(alice, other).sit()
    there.bet("100")
    assert "double" in worths(there)
    assert coach(there) == coach(dealt("6S TH 5D 7C", **settings))


def test_a_hand_that_must_hit_is_given_no_value_for_standing(dealt):
    lady = dealt("2S 6H 4D 9C 5H", must_hit_11=True, double_cards=3)
    assert set(worths(lady)) == {"hit", "double", "surrender"}
    lady.choose("hit")
    assert list(worths(lady)) == ["double", "hit"]


@pytest.fixture
def backed(player, alice, bob, make_table, stack):
    def backed(cards, **settings):
        table = make_table(bettors_per_spot=2, **settings)
        stack(table, cards)
        owner, backer = player(alice, table).sit(4), player(bob, table).stand_behind(4)
        owner.bet("10")
        backer.bet("100")
        return owner, backer

    return backed


def test_a_backer_is_advised_on_their_own_insurance_and_even_money(backed):
    owner, backer = backed("AS AH KD 7C", blackjack_pays="6:5", insurance_limit="full")
    # 95 of the 309 cards unseen are tens.
    assert worths(backer) == {"even_money": "+100", "no_even_money": "+83.11"}
    backer.choose("no_even_money")
    assert worths(backer) == {}
    owner.choose("even_money")
    assert worths(backer) == {"no_insurance": "0", "insurance": "−7.77"}
    backer.choose("no_insurance")
    assert "No even money cost 16.89 on average" in text_of(coach(backer))
    assert "perfectly" in coach(owner)


def test_a_backer_follows_one_hand_of_a_losing_split_and_matches_a_good_double(backed):
    owner, backer = backed("8S TH 8D 9C 3C TD TS", max_split_hands=2, double_for_less=True)
    assert worths(backer) == {}
    owner.choose("split")
    split = {move: Decimal(worth.replace("−", "-")) for move, worth in worths(backer).items()}
    assert list(split)[-1] == "match"
    assert split["first"] == split["second"]
    assert abs(split["match"] - 2 * split["first"]) <= Decimal("0.01")
    assert 'data-about="{window} {turn} {spot}"'.format(**quote_in(backer.frame)) in coach(backer)
    backer.choose("match")
    owner.choose("double")
    match, decline = map(Decimal, worths(backer).values())
    assert (list(worths(backer)), match > 0) == (["match", "decline"], True)
    backer.choose("match", amount="50")
    owner.choose("stand")
    review = text_of(coach(backer))
    assert (
        f"8♠ 8♦ against 10♥: Match cost {-split['first']} on average. Best: First hand." in review
    )
    assert f"8♠ 3♣ against 10♥: Match 50 cost {decline / 2:.2f} on average. Best: Match." in review
