from datetime import timedelta

import pytest
from django.utils import timezone

from casino.accounts.models import User
from tables.live.clock import sweep
from tables.lobby.private import open_private_table
from tables.models import Seat
from tests.players import accepted, refusal_in, run_out_the_clock


def spots_of(seated):
    return sorted(seated.table.seats.filter(user=seated.user).values_list("spot", flat=True))


def play_a_round(seated, **fields):
    seated.bet(fields.pop("amount", "5"), **fields)
    if seated.mode == "ready":
        run_out_the_clock(seated.table)
    seated.play_out()


def test_nobody_waits_for_a_player_who_sits_out(player, alice, bob, table, stack):
    stack(table, "TS 9H TD 9C")
    lady, roller = player(alice, table).sit(), player(bob, table).sit()
    lady.bet("10")
    accepted(roller.post("sit-out"))
    assert (lady.mode, roller.mode) == ("asked", "resting")
    lady.choose("stand")
    assert "High Roller out" in lady.sees
    assert (roller.sit().mode, len(spots_of(roller))) == ("betting", 1)


def test_sitting_out_takes_back_an_undealt_bet_but_not_a_hand(player, alice, bob, table, stack):
    stack(table, "TS 9H TD 9C")
    lady, roller = player(alice, table).sit(), player(bob, table).sit()
    roller.bet("10")
    accepted(roller.post("sit-out"))
    assert roller.chips == 1000
    lady.bet("10")
    accepted(lady.post("sit-out"))
    lady.choose("stand")
    assert (lady.mode, lady.chips) == ("resting", 1010)


@pytest.mark.parametrize(("sits_out", "rounds"), [(False, 3), (True, 10)])
def test_an_idle_player_is_warned_and_then_loses_the_spot(
    player, alice, bob, table, sits_out, rounds
):
    lady, roller = player(alice, table).sit(), player(bob, table).sit()
    assert "after 3 rounds without a bet (10 if you sit out)" in roller.page
    if sits_out:
        accepted(roller.post("sit-out"))
    for _ in range(rounds - 1):
        play_a_round(lady)
    assert "You lose your spot after 1 more round without a bet." in roller.sees
    play_a_round(lady)
    assert roller.mode == "watching"
    assert "it had no bet for several rounds" in roller.sees
    assert "You lost" not in roller.sit().sees


def test_a_bet_starts_the_count_again_and_a_round_joined_late_is_not_counted(
    player, alice, bob, table, stack
):
    stack(table, "TS 9H TD 9C")
    lady = player(alice, table).sit()
    lady.bet("5")
    roller = player(bob, table).sit()
    lady.choose("stand")
    for _ in range(2):
        play_a_round(lady)
        play_a_round(lady)
        play_a_round(roller)
    assert spots_of(roller)


def test_an_extra_spot_that_is_never_played_is_freed(player, alice, table):
    lady = player(alice, table).sit(1, 2)
    for _ in range(3):
        play_a_round(lady, amount="", bet_1="5")
    assert spots_of(lady) == [1]


def test_spots_are_freed_where_everyone_has_walked_away(player, alice, bob, admin, table):
    lady, roller, boss = (player(user, table).sit() for user in (alice, bob, admin))
    roller.bet("10")
    Seat.objects.exclude(user=admin).update(used_at=timezone.now() - timedelta(minutes=16))
    sweep.free_abandoned_spots()
    assert [seated.mode for seated in (lady, roller, boss)] == ["watching", "ready", "betting"]
    assert "you were away" in lady.sees


def test_a_public_table_always_has_room_for_a_newcomer(player, alice, table):
    lady = player(alice, table).sit(1, 2, 3, 4, 5, 6)
    assert "kept for a newcomer" in refusal_in(lady.post("sit", spot=7))
    newcomers = []
    for number in range(6):
        user = User.objects.create_user(f"new{number}", display_name=f"New {number}")
        newcomers.append(player(user, table).sit())
        for seated in (lady, *newcomers):
            seated.bet("5")
        while table.rounds.filter(status="open").exists():
            run_out_the_clock(table)
        assert ("to keep one open for a newcomer" in lady.sees) == (number < 5)
    assert spots_of(lady) == [1]
    eighth = player(User.objects.create_user("eighth", display_name="Eighth"), table)
    assert refusal_in(eighth.post("sit")) == "Every spot at this table is taken."


def test_a_private_table_lets_one_player_take_every_spot(player, alice, make_rule_set):
    table = open_private_table(alice.pk, "Mine", make_rule_set())
    lady = player(alice, table).sit(1, 2, 3, 4, 5, 6, 7)
    play_a_round(lady)
    assert len(spots_of(lady)) == 7
