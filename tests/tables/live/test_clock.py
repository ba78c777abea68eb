from datetime import timedelta

from django.utils import timezone

from tables.live.clock import sweep
from tables.live.management import change_table
from tables.models import Round, Table
from tests.players import accepted, fire_deadlines, quote_in, run_out_the_clock, set_balance


def deadline(table):
    table.refresh_from_db()
    return table.deadline


def test_the_clock_runs_only_while_there_is_a_bet(player, alice, bob, table):
    lady, _ = player(alice, table).sit(), player(bob, table).sit()
    assert deadline(table) is None
    lady.bet("10")
    assert deadline(table) > timezone.now()
    accepted(lady.post("take-back", **quote_in(lady.frame)))
    assert deadline(table) is None


def test_the_clock_closes_the_bets(player, alice, bob, table, stack):
    stack(table, "TS 9H TD 9C")
    lady, roller = player(alice, table).sit(), player(bob, table).sit()
    lady.bet("10")
    run_out_the_clock(table)
    assert lady.mode == "asked"
    assert "You can bet when this round is over." in roller.sees


def test_a_player_who_times_out_declines_then_stands_and_is_paid(player, alice, table, stack):
    stack(table, "TS AH TD 7C")
    lady = player(alice, table).sit()
    lady.bet("100")
    run_out_the_clock(table)
    assert (lady.chips, lady.buttons[0]) == (900, "hit")
    run_out_the_clock(table)
    assert lady.chips == 1100
    assert "Lady Luck: stands. (Time ran out.)" in lady.sees
    assert [(made["move"], made["by"]) for made in Round.objects.get().inputs] == [
        ("bet", alice.pk),
        ("no_more_bets", "dealer"),
        ("insurance", "clock"),
        ("stand", "clock"),
    ]
    assert deadline(table) is None


def test_a_deadline_fires_once_and_never_early(player, alice, table, stack):
    stack(table, "TS 8S 9H TD 8D 9C")
    lady = player(alice, table).sit(1, 2)
    lady.bet("10")
    sweep.time_out(table.pk)
    assert "Spot 1: Your turn" in lady.sees
    run_out_the_clock(table)
    sweep.time_out(table.pk)
    assert "Spot 2: Your turn" in lady.sees


def test_only_a_new_question_restarts_the_clock(player, alice, bob, admin, table, stack):
    stack(table, "2S 8S AH 2D 8D 7C 2H")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("10")
    roller.bet("10")
    offered = deadline(table)
    player(admin, table).sit()
    roller.choose("no_insurance")
    assert deadline(table) == offered

    lady.choose("no_insurance")
    soon = timezone.now() + timedelta(seconds=60)
    Table.objects.update(deadline=soon)
    lady.choose("hit")
    assert deadline(table) > soon


def test_time_while_the_server_was_down_does_not_count(player, alice, table, stack):
    stack(table, "5S 9H 6D 9C")
    lady = player(alice, table).sit()
    lady.bet("10")
    Table.objects.update(deadline=timezone.now() - timedelta(hours=1))
    sweep.resume()
    fire_deadlines()
    assert lady.mode == "asked"


def test_a_broken_table_holds_up_no_other(player, alice, make_table, stack, caplog):
    broken, sound = make_table("Broken"), make_table("Sound")
    for table in (broken, sound):
        stack(table, "TS 9H TD 9C")
        player(alice, table).sit().bet("10")
    broken.rounds.update(format=99)
    Table.objects.filter(pk=broken.pk).update(deadline=timezone.now() - timedelta(hours=1))
    run_out_the_clock(sound)
    assert sound.rounds.get().status == "settled"
    assert f"Table {broken.pk} was taken out of play" in caplog.text
    assert deadline(broken) is None


def test_a_restarted_clock_is_that_of_the_stage(player, alice, table, stack):
    change_table(table.pk, {"bet_seconds": 600, "turn_seconds": 100})
    stack(table, "5S 9H 6D 9C")
    player(alice, table).sit().bet("10")
    sweep.resume()
    assert deadline(table) < timezone.now() + timedelta(seconds=110)


def test_the_betting_clock_waits_until_the_last_round_has_been_shown(
    player, alice, bob, table, stack
):
    stack(table, "AS AD 9H KD KS 7C")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("10")
    roller.bet("10")
    lady.bet("10")
    ended = Round.objects.get(status="settled").ended_at
    assert deadline(table) > ended + timedelta(seconds=table.bet_seconds + 6)


def test_nobody_waits_for_a_player_who_cannot_make_the_minimum(player, alice, bob, table, stack):
    stack(table, "5S 9H 6D 9C")
    set_balance(bob, 4)
    lady, _ = player(alice, table).sit(), player(bob, table).sit()
    lady.bet("10")
    assert lady.mode == "asked"


def test_a_table_without_clocks_of_its_own_follows_the_house(player, alice, make_table, stack):
    table = make_table(turn_seconds=77)
    change_table(table.pk, {"turn_seconds": None})
    stack(table, "5S 9H 6D 9C")
    assert "data-seconds=77" in player(alice, table).sit().bet("10").text
