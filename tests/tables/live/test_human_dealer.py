from datetime import timedelta

import pytest
from django.utils import timezone

from tables.blackjack.errors import IllegalError
from tables.blackjack.formats.shoe_check import check
from tables.blackjack.steps import Peek, Step
from tables.houserules.versions import save_version
from tables.live import dealers
from tables.live.clock import sweep
from tables.live.game import playing
from tables.live.inputs import decision_to_make
from tables.live.management import change_table
from tables.live.refusals import RefusalError
from tables.live.state import TableState
from tables.models import Round, Shoe, Table
from tables.reports.audit import faults
from tables.shoes.records import record_of
from tables.shoes.verdict import verdict_on
from tests.fixtures import house_with
from tests.players import fire_deadlines, refusal_in, run_out_the_clock


@pytest.fixture
def table(make_table, alice, bob, instructor):
    """The instructor deals."""
    table = make_table(burn=3)
    table.guests.add(alice, bob, instructor)
    dealers.pass_the_shoe(table.pk, instructor.pk)
    return table


def deal(table, steps=100):
    """Make due steps, up to a number, until the players are waited for or the round is over."""
    with playing(table.pk) as game:
        for _ in range(steps):
            due = [due for due in game.round_in_play().round.due if isinstance(due, Step)]
            if not due:
                break
            game.record(decision_to_make(due[0]), game.table.dealer_id)


def seconds_left(table):
    table.refresh_from_db()
    return table.deadline and (table.deadline - timezone.now()).total_seconds()


def makers(stored):
    return {made["by"] for made in stored.inputs if made["move"] == "step"}


@pytest.fixture
def bettor(table, stack, player, alice):
    """Alice has bet 25, and will hold 19 against 18."""
    stack(table, "TS 9H 9D 9C")
    alice = player(alice, table).sit(4)
    deal(table)
    alice.bet("25")
    return alice


def test_a_round_moves_only_by_its_dealers_steps(table, stack, player, alice, instructor):
    stack(table, "TS 9H 9D 9C")
    alice, name = player(alice, table).sit(4), instructor.display_name
    assert f"Waiting for {name} to open the bets." in alice.sees
    assert "Place your bets" not in alice.sees
    assert "not opened" in refusal_in(alice.post("bet", window=1, turn=0, **{"bet-4": "25"}))
    deal(table)
    before = alice.chips
    alice.bet("25")
    assert f"Waiting for {name} to close the bets." in alice.sees
    assert "data-left" not in alice.frame
    deal(table, 5)
    assert f"{name} is dealing." in alice.sees
    assert "r9 sC" not in alice.frame
    assert "r9 sH" in alice.frame
    assert alice.buttons == []
    assert alice.client.get(f"{alice.url}coach/").status_code == 200
    deal(table)
    assert seconds_left(table) > 590
    assert "data-left" in alice.frame
    alice.choose("stand")
    assert 50 < seconds_left(table) <= 60
    assert alice.chips == before - 25
    assert list(faults()) == []
    deal(table)
    assert alice.chips == before + 25
    stored = Round.objects.get()
    assert (stored.format, stored.status, makers(stored)) == (2, "settled", {instructor.pk})
    assert [made.get("step", made["move"]) for made in stored.inputs] == [
        *["burn"] * 3,
        *("place_your_bets", "bet", "no_more_bets"),
        *["deal"] * 4,
        *("announce", "stand", "reveal", "announce", "pay", "collect", "collect"),
    ]
    assert alice.client.get(f"/tables/history/{stored.pk}/?step=5").status_code == 200
    written = alice.client.get(f"/tables/history/{stored.pk}/round.jsonl")
    assert b"TS 9H 9D 9C" in written.getvalue()


def test_a_step_that_is_not_due_changes_nothing(table, bettor, instructor):
    with pytest.raises(IllegalError), playing(table.pk) as game:
        game.record(decision_to_make(Peek()), instructor.pk)
    assert len(Round.objects.get().inputs) == 5


def test_the_dealer_cannot_sit_and_is_sent_no_felt(table, player, instructor):
    dealer = player(instructor, table)
    assert refusal_in(dealer.post("sit")) == "The dealer holds no spot."
    assert dealer.sees == ""


def test_only_a_guest_can_be_given_the_shoe(table, admin):
    with pytest.raises(RefusalError):
        dealers.pass_the_shoe(table.pk, admin.pk)


def test_no_clock_runs_while_nobody_has_bet(table, bettor):
    assert seconds_left(table)
    bettor.post("take-back", window=1, turn=1)
    assert seconds_left(table) is None


@pytest.mark.parametrize("steps", [0, 3])
def test_a_stalled_round_is_finished_and_the_dealer_deals_the_next(table, bettor, steps):
    before = bettor.chips
    deal(table, steps)
    run_out_the_clock(table)
    assert "The automatic dealer took over" in bettor.sees
    assert seconds_left(table) > 590
    bettor.choose("stand")
    assert bettor.chips == before + 50
    assert makers(Round.objects.get()) == {table.dealer_id, "dealer"}
    assert "to open the bets" in bettor.sees
    deal(table)
    assert bettor.mode == "betting"
    assert "took over" not in bettor.sees


def test_a_late_player_costs_the_dealer_nothing(table, bettor):
    deal(table)
    run_out_the_clock(table)
    assert TableState.read(table.pk).awaits_dealer
    assert 50 < seconds_left(table) <= 60


def test_a_players_clock_starts_with_the_offer_and_no_answer_extends_it(
    table, stack, player, alice, bob
):
    stack(table, "TS TD AH 9D 9S 9C")
    alice, bob = player(alice, table).sit(1), player(bob, table).sit(2)
    deal(table)
    alice.bet("25"), bob.bet("25")
    deal(table, 7)
    deal(table)
    assert seconds_left(table) > 590
    deadline = table.deadline
    alice.choose("no_insurance")
    assert Table.objects.get(pk=table.pk).deadline == deadline


def test_a_restart_gives_the_dealer_their_time_again(table, bettor):
    deal(table, 3)
    Table.objects.update(deadline=timezone.now() - timedelta(hours=1))
    sweep.resume()
    fire_deadlines()
    assert 55 < seconds_left(table) < 65
    assert not table.is_taken_over


def test_the_shoe_passes_when_the_round_is_over(table, bettor, player, bob, instructor):
    player(bob, table).sit(5)
    deal(table)
    assert dealers.pass_the_shoe(table.pk, bob.pk).dealer == instructor.pk
    bettor.choose("stand")
    deal(table)
    state = TableState.read(table.pk)
    assert (state.table.dealer_id, list(state.seats)) == (bob.pk, [4])
    assert makers(Round.objects.get()) == {instructor.pk}


def test_a_new_dealer_gets_an_undealt_bet_back(table, bettor, alice):
    before = bettor.chips
    assert dealers.pass_the_shoe(table.pk, alice.pk).seats == {}
    assert bettor.chips == before + 25
    assert seconds_left(table) is None


def test_nobody_deals_to_their_own_hand(table, bettor, alice, instructor):
    deal(table, 3)
    dealers.pass_the_shoe(table.pk, alice.pk, at_once=True)
    stored = Round.objects.get()
    assert (stored.status, makers(stored)) == ("settled", {instructor.pk, "dealer"})


def test_when_the_dealer_leaves_the_table_deals_on_by_itself(table, bettor, instructor):
    dealers.step_down(table.pk, instructor.pk)
    bettor.choose("stand")
    bettor.bet("25")
    assert [stored.format for stored in Round.objects.order_by("pk")] == [2, 1]


def test_bets_that_the_automatic_dealer_opened_are_its_to_deal(table, stack, player, alice, bob):
    dealers.take_the_shoe(table.pk)
    stack(table, "TS 9H 9D 9C")
    alice, _ = player(alice, table).sit(4), player(bob, table).sit(5)
    alice.bet("25")
    assert dealers.pass_the_shoe(table.pk, bob.pk).dealer is None
    run_out_the_clock(table)
    alice.choose("stand")
    assert TableState.read(table.pk).table.dealer_id == bob.pk


@pytest.mark.parametrize("change", ["close", "rules"])
def test_a_shoe_retired_during_its_burn_still_checks(table, change):
    deal(table, 1)
    if change == "close":
        change_table(table.pk, {"is_open": False})
    else:
        save_version(table.rule_set, house_with(decks=2))
    assert Round.objects.get().status == "void"
    assert verdict_on(record_of(Shoe.objects.earliest("pk"))).rebuilt


def test_each_new_dealer_burns_a_card_and_the_shoe_still_checks(
    make_table, player, stack, alice, bob, instructor
):
    table = make_table("Relieved", procedure={"burn_at_relief": True})
    table.guests.add(alice, bob, instructor)
    lady = player(alice, table).sit(4)

    def play(*, by_hand, before_the_deal=lambda: None):
        stack(table, "TS 9H 9D 9C")
        if by_hand:
            deal(table)
        lady.bet("10")
        before_the_deal()
        if by_hand:
            deal(table)
        lady.choose("stand")
        if by_hand:
            deal(table)

    play(by_hand=False)
    dealers.pass_the_shoe(table.pk, instructor.pk)
    play(by_hand=True)
    # With a bet down, it is too late to burn, so the shoe passes after the round.
    play(by_hand=True, before_the_deal=lambda: dealers.pass_the_shoe(table.pk, bob.pk))
    assert makers(table.rounds.latest("pk")) == {instructor.pk}
    deal(table)
    # Bets that are open but empty are opened again by the next dealer.
    dealers.take_the_shoe(table.pk)
    play(by_hand=False)
    assert list(
        table.rounds.order_by("pk").values_list("position", "has_new_dealer", "status")
    ) == [
        (0, False, "settled"),
        (5, True, "settled"),
        (10, False, "settled"),
        (14, True, "void"),
        (15, True, "settled"),
    ]
    assert lady.chips == 1040
    change_table(table.pk, {"is_open": False})
    assert len(check(record_of(table.shoes.get())).rounds) == 5


def test_a_backer_who_is_given_the_shoe_has_their_bet_back(
    make_table, player, alice, bob, instructor
):
    table = make_table("Backed", bettors_per_spot=2)
    table.guests.add(alice, bob, instructor)
    dealers.pass_the_shoe(table.pk, instructor.pk)
    lady, roller = player(alice, table).sit(4), player(bob, table).stand_behind(4)
    deal(table)
    lady.bet("10"), roller.bet("20")
    dealers.pass_the_shoe(table.pk, bob.pk)
    assert (roller.chips, table.backers.count()) == (1000, 0)
    assert "dealer holds no spot" in refusal_in(roller.post("behind", spot=4))
