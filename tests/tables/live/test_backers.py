"""Betting behind: an owner at spot 4, and two backers."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tables.houserules.versions import save_version
from tables.live.clock import sweep
from tables.live.management import change_table
from tables.models import Backer, Breakdown, Round, Table
from tables.wallets.models import Entry, Transfer
from tests.fixtures import FOUR_SIDE_BETS, house_with
from tests.pages import text_of
from tests.players import accepted, quote_in, refusal_in, run_out_the_clock, set_balance
from tests.tables.history.rounds import call_off, download

SETTINGS = {"bettors_per_spot": 3, "double_for_less": True, **FOUR_SIDE_BETS}
# Eights against a 6: the first hand makes 21 with a double, the second 16, and the dealer 17.
SPLIT_AND_DOUBLE = "8S 6D 8H TC 3C TD 8D AH"
A_WIN = "TS 9H TD 9C"


@pytest.fixture
def table(make_table):
    return make_table(**SETTINGS)


@pytest.fixture
def trio(player, table, alice, bob, admin):
    owner = player(alice, table).sit(4)
    return owner, player(bob, table).stand_behind(4), player(admin, table).stand_behind(4)


@pytest.fixture
def dealt(trio, table, stack):
    def dealt(cards):
        stack(table, cards)
        for each, amount in zip(trio, ("10", "20", "40"), strict=True):
            each.bet(amount)
        return trio

    return dealt


def seconds_left(table):
    return round((Table.objects.get(pk=table.pk).deadline - timezone.now()).total_seconds(), -2)


def chips(players):
    return [each.chips for each in players]


def test_each_backer_answers_a_split_and_a_double_and_is_paid_apart(dealt, table):
    owner, first, second = trio = dealt(SPLIT_AND_DOUBLE)
    assert "owner plays" in refusal_in(first.post("choose", window=1, turn=1, spot=4, move="hit"))
    owner.choose("split")
    assert first.buttons == second.buttons == ["match", "first", "second"]
    assert "The owner splits" in first.sees and "Waiting for High Roller" in owner.sees
    deadline, seen = Table.objects.get().deadline, quote_in(second.frame)
    assert seconds_left(table) == 200
    first.choose("match")
    assert Table.objects.get().deadline == deadline
    accepted(second.post("choose", **seen, move="second"))
    assert seconds_left(table) == 600
    assert "moved on" in refusal_in(second.post("choose", **seen, move="second"))
    owner.choose("double")
    assert (first.buttons, second.buttons) == (["match", "decline", "for-less"], [])
    assert "above the maximum of 20" in refusal_in(first.try_choose("match", amount="25"))
    first.choose("match", amount="5")
    owner.choose("stand")
    assert chips(trio) == [1010, 1005, 960]
    assert "This round +5" in first.sees and "High Roller 45 +5" in text_of(owner.page)

    assert "Bet behind: Lose" in text_of(second.client.get("/tables/history/").text)
    assert "Bet behind: Win pays 1:1 / Bet behind: Lose" in download(first.client, "rounds.csv")
    assert "you played spot 1 (backer 2)" in download(second.client, "rounds.jsonl")
    replay = first.client.get(f"/tables/history/{Round.objects.get().pk}/").text
    assert 'data-own-spots="4-1"' in replay
    assert "High Roller (behind spot 4): matches with 5." in text_of(replay)
    statement = text_of(first.client.get("/wallet/").text)
    assert all(f"Bet behind · {word}" in statement for word in ("Split", "Double", "Win"))


def test_a_round_without_backers_is_stored_as_ever(player, alice, table, stack):
    stack(table, "8S AD 8H 9C")
    lady = player(alice, table).sit(4)
    lady.bet("10", pairs_4="5"), lady.choose("insurance", "stand")
    stored = Round.objects.get()
    assert [made.keys() - {"move", "at", "by"} for made in stored.inputs] == [
        {"spot", "amount", "side_bets"},
        set(),
        {"spot", "accept", "amount"},
        {"spot", "amount"},
    ]
    transfers = Transfer.objects.filter(round_number=stored.pk).order_by("pk")
    assert [(each.key.split(":", 2)[2], each.detail) for each in transfers] == [
        ("input:1:hand", "hand"),
        ("input:1:pairs", "pairs"),
        ("spot:4:pairs:0", "pairs win"),
        ("input:3:insurance", "insurance"),
        ("spot:4:insurance:0", "insurance lose"),
        ("spot:4:hand:0", "hand lose"),
    ]


def test_who_may_take_a_place(trio, player, instructor, table, make_table):
    owner, first, _second = trio
    late = player(instructor, table)
    first.stand_behind(4)
    assert sorted(table.backers.values_list("number", flat=True)) == [1, 2]
    assert 'id="behind-4"' not in late.frame
    assert "Every place behind" in refusal_in(late.post("behind", spot=4))
    assert "Nobody sits" in refusal_in(late.post("behind", spot=3))
    assert "your own spot" in refusal_in(owner.post("behind", spot=4))
    assert "Back to your seat" in first.client.get("/tables/").text
    for _twice in range(2):
        accepted(first.post("leave", spot=4))
    assert 'id="behind-4"' in late.frame and "bet behind a player" in late.sees
    elsewhere = player(instructor, make_table("Plain"))
    assert "no betting behind" in refusal_in(elsewhere.post("behind", spot=4))


@pytest.mark.parametrize("has_owner_bet", [False, True])
def test_a_bad_stake_is_refused_by_name_and_changes_nothing(trio, has_owner_bet):
    owner, first, _second = trio
    set_balance(first.user, 100)
    if has_owner_bet:
        owner.bet("10")
    before = [list(model.objects.values()) for model in (Table, Backer, Round, Entry)]
    for amount, sides, why in [
        ("4", {}, "Behind spot 4: 4 is below the minimum of 5."),
        ("5.25", {}, "Behind spot 4: 5.25 is not a multiple"),
        ("10", {"side-double_4": "1"}, "Behind spot 4, Dealer goes <over> the top, 100%: 1 is"),
        ("10", {"side-hand_4": "-5"}, "must be more than zero"),
        ("10", {"side-other_4": "5"}, "no side bet 'other'"),
        ("90", {"pairs_4": "20"}, "That needs 110, and you have 100."),
    ]:
        assert why in refusal_in(first.try_bet(amount, **sides))
    assert before == [list(model.objects.values()) for model in (Table, Backer, Round, Entry)]


def test_a_bet_waits_for_the_owners_and_follows_it_back(trio, table, stack):
    owner, first, second = trio
    stack(table, A_WIN)
    seen = quote_in(first.frame)
    first.bet("20", pairs_4="5")
    assert "goes down when Lady Luck bets" in first.sees and first.chips == 1000
    first.take_back()
    assert "moved on" in refusal_in(first.post("bet", **seen, **{"bet-4": "20"}))
    first.bet("20", pairs_4="5"), owner.bet("10")
    assert (first.chips, first.mode, seconds_left(table)) == (975, "ready", 200)
    owner.take_back()
    assert first.chips == 1000 and "owner’s bet was taken back" in first.sees
    second.bet("500")
    set_balance(second.user, 4)
    owner.bet("10")
    assert "no longer covered" in second.sees
    owner.choose("stand")
    assert chips(trio) == [1010, 1000 + 20 + 55, 4]


def test_a_bet_does_not_play_if_the_owner_sits_the_round_out(trio, table, stack):
    owner, first, second = trio
    stack(table, A_WIN)
    accepted(second.post("leave"))
    first.bet("20"), second.sit(1).bet("10")
    assert seconds_left(table) == 600
    accepted(owner.post("sit-out"))
    assert "The owner did not bet" in first.sees
    assert "closed" in refusal_in(first.post("bet", window=1, turn=1, **{"bet-4": "20"}))
    second.choose("stand")
    assert (first.mode, first.chips) == ("betting", 1000)


def test_a_notice_names_each_spot_that_it_is_about(player, table, alice, bob, admin, stack):
    lady, third = player(alice, table).sit(3, 4), player(admin, table).sit(5)
    backer = player(bob, table).sit(1).stand_behind(3, 4, 5)
    stack(table, "TS JS 9H TD JD 9C")
    backer.bet("20"), lady.bet("10"), lady.take_back(), third.bet("10")
    assert "Behind spots 3, 4: The owner’s bet was taken back" in backer.sees
    accepted(lady.post("leave", spot=3)), accepted(lady.post("sit-out"))
    assert "Behind spot 3: The owner has gone" in backer.sees
    assert "Behind spot 4: The owner did not bet" in backer.sees
    assert "taken back" not in backer.sees


def test_a_warning_leaves_the_panel_to_the_result(player, table, alice, bob, stack):
    owner, backer = player(alice, table).sit(4), player(bob, table).sit(2).stand_behind(4)
    stack(table, A_WIN)
    backer.bet("10", bet_2=""), owner.bet("10"), owner.choose("stand")
    above, panel = backer.frame.split('id="panel"')
    assert "You lose your spot after 2 more" in above and "You lose" not in panel
    assert "20 against 18" in panel


def test_a_backer_who_can_match_only_part_of_a_double_is_told_why(dealt):
    owner, first, second = dealt("6S 6D 5H TC")
    set_balance(first.user, 5)
    owner.choose("double")
    assert first.buttons == ["decline", "for-less"]
    assert "too few chips to match in full" in first.sees and "Match your bet?" in second.sees


def test_an_owner_who_leaves_takes_the_places_along(trio):
    owner, first, _second = trio
    owner.bet("10"), first.bet("20")
    accepted(owner.post("leave"))
    assert (first.mode, first.chips, Backer.objects.count()) == ("watching", 1000, 0)
    assert "The owner has gone" in first.sees


def test_backers_have_their_own_offers_even_on_a_hand_that_was_left(dealt, table):
    owner, first, second = trio = dealt("AS AH KD KC")
    first.choose("even_money")
    assert seconds_left(table) == 600
    accepted(owner.post("leave"))
    assert seconds_left(table) == 200
    second.choose("no_even_money", "insurance")
    assert chips(trio) == [1000, 1020, 1040]
    assert not Backer.objects.exists()


def test_the_slow_the_absent_and_the_broke_hold_nobody_up(dealt, table):
    owner, first, second = trio = dealt(SPLIT_AND_DOUBLE)
    set_balance(first.user, 0)
    assert "chips on a table" in refusal_in(first.post("refill"))
    accepted(second.post("leave"))
    owner.choose("split")
    assert first.buttons == ["first", "second"]
    assert "too few chips to match, so pick a hand" in first.sees
    run_out_the_clock(table)
    assert "stayed with the first hand" in first.sees
    owner.choose("double", "stand")
    assert chips(trio) == [1010, 40, 1040]


def test_a_place_that_is_not_used_is_freed(trio, table, stack):
    owner, first, second = trio
    for cards in (A_WIN, "JS 9D JD 9S", "QS 8H QD KC"):
        stack(table, cards)
        first.bet("5"), owner.bet("10")
        run_out_the_clock(table)
        owner.choose("stand")
    assert "lost a place behind" in second.sees
    Backer.objects.update(used_at=timezone.now() - timedelta(minutes=16))
    sweep.free_abandoned_spots()
    assert "you were away" in first.sees and not Backer.objects.exists()


def test_new_rules_move_or_release_those_who_no_longer_fit(trio, table):
    owner, first, second = trio
    first.bet("20"), second.bet("20")
    save_version(table.rule_set, house_with(bettors_per_spot=2, spots=2))
    assert list(table.backers.values_list("spot", "number", "waiting")) == [(2, 1, None)]
    assert "you were moved" in owner.sees and "no room for your place" in second.sees
    assert first.mode == "betting" and "1 spot free" in second.client.get("/tables/").text
    assert "no spot 3" in refusal_in(second.post("sit", spot=3))
    second.sit(1)
    save_version(table.rule_set, house_with(spots=1))
    assert "the table has fewer" in owner.sees and "Every spot is taken" in first.sees


def test_a_void_and_a_closing_return_and_release_everything(dealt, table):
    owner, first, _second = trio = dealt(SPLIT_AND_DOUBLE)
    owner.choose("split"), first.choose("match")
    change_table(table.pk, {"is_open": False})
    call_off(table)
    assert chips(trio) == [1000] * 3 and not Backer.objects.exists()


def test_a_broken_round_returns_each_bettor_what_they_had_not_lost(dealt, table):
    owner, first, second = trio = dealt("8S 6D 8H TC TD KD 2C")
    owner.choose("split"), first.choose("match"), second.choose("first"), owner.choose("hit")
    Round.objects.update(inputs=7)
    run_out_the_clock(table)
    assert chips(trio) == [990, 980, 960]
    assert Breakdown.objects.get().returned == 3000 and not Backer.objects.exists()


def test_a_replay_leaves_out_a_bet_behind_that_was_taken_back(trio, table, stack):
    owner, first, second = trio
    stack(table, A_WIN)
    owner.bet("10"), first.bet("20")
    accepted(first.post("leave"))
    second.bet("40"), owner.choose("stand")
    url = f"/tables/history/{Round.objects.get().pk}/"
    assert first.client.get(url).status_code == 404
    assert all(
        "High Roller" not in accepted(owner.client.get(url, {"step": n})).text for n in range(1, 5)
    )
    assert "you played spot 1 (backer 1)" in download(second.client, "rounds.jsonl")
