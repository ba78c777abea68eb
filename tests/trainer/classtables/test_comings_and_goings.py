import pytest
from django.urls import reverse
from django.utils import timezone

from tables.live import dealers
from tables.live.management import change_table
from tables.models import Table
from tests.pages import text_of
from tests.players import run_out_the_clock
from trainer.classtables.models import DealtRound, Mistake, Stint

from .dealer import Dealer


@pytest.fixture
def listed(teacher, table):
    return lambda: text_of(teacher.get(reverse("trainer:class_news", args=[table.pk])).text)


def _endings():
    return list(DealtRound.objects.values_list("stint__user__username", "ending"))


def test_a_round_is_finished_by_its_dealer_not_by_the_next(table, dealer, bettor, bob, listed):
    dealer.deal_on()
    dealers.pass_the_shoe(table.pk, bob.pk)
    bettor.choose("stand")
    dealer.deal_on()
    assert _endings() == [("carol", "finished")]
    assert "1 round finished" in listed()


@pytest.mark.sample(3)
@pytest.mark.parametrize("is_dealt", [False, True])
@pytest.mark.parametrize("reason", ["out of time", "left", "relieved by you"])
def test_a_round_taken_over_is_counted_once(table, dealer, bettor, listed, reason, is_dealt):
    if is_dealt:
        dealer.deal_on()
        bettor.choose("stand")
    if reason == "out of time":
        run_out_the_clock(table)
    elif reason == "left":
        dealer.client.post(f"{dealer.url}leave/")
    dealers.take_the_shoe(table.pk)
    if not is_dealt:
        bettor.choose("stand")
    assert len(_endings()) == 1
    assert f"0 rounds finished 1 round taken over ({reason})" in listed()


def test_an_ordinary_change_of_dealer_counts_against_nobody(table, bettor, bob):
    dealers.pass_the_shoe(table.pk, bob.pk)
    bettor.post("leave")
    dealers.step_down(table.pk, bob.pk)
    assert _endings() == []


def test_the_shoe_is_not_passed_to_one_who_left(table, bettor, teacher, listed, alice, carol):
    passing = reverse("trainer:class_pass", args=[table.pk])
    assert "Lady Luck Seated Pass the shoe" in listed()
    bettor.post("leave")
    assert "Lady Luck Left the table" in listed()
    assert "Left the table Pass the shoe" not in listed()
    assert "has left the table" in teacher.post(passing, {"trainee": alice.pk}, follow=True).text
    assert Table.objects.get(pk=table.pk).dealer == carol
    bettor.client.get(bettor.url)
    assert "Lady Luck Not seated Pass the shoe" in listed()
    teacher.post(passing, {"trainee": alice.pk})
    assert Table.objects.get(pk=table.pk).dealer == alice


def test_one_who_leaves_does_not_deal_next(table, dealer, bettor, alice, carol):
    dealer.deal_on()
    dealers.pass_the_shoe(table.pk, alice.pk)
    bettor.post("leave")
    dealer.deal_on()
    assert Table.objects.get(pk=table.pk, round=None).dealer == carol


def test_a_new_dealer_sees_their_result_but_not_the_round_they_deal(table, dealer, bettor, alice):
    dealer.deal_on()
    dealers.pass_the_shoe(table.pk, alice.pk)
    bettor.choose("stand")
    dealer.deal_on()
    assert "data-dealer" in bettor.frame
    assert "19 against 18" in bettor.frame
    Dealer(bettor.client, table).deal_on()
    assert "data-dealer" in bettor.frame
    assert 'id="play"' not in bettor.frame


def test_everyone_is_told_of_closing(table, dealer, bettor):
    assert "closes after" not in dealer.make()["html"]
    change_table(table.pk, {"is_open": False})
    assert "This table closes after this round." in dealer.deal_on()["html"]
    bettor.choose("stand")
    dealer.deal_on()
    assert "Play has ended at this table." in bettor.sees
    assert "data-closed" in bettor.frame


def test_the_name_offered_is_in_no_language(teacher, instructor):
    form = teacher.get(reverse("trainer:class_tables")).context["form"]
    assert form.initial["name"] == f"{instructor.display_name} {timezone.localdate()}"


def test_a_round_that_breaks_down_is_not_held_against_its_dealer(table, dealer, bettor, listed):
    dealer.deal_on()
    stint = Stint.objects.get()
    mistake = {"at": 3, "move": {}, "fault": "x", "were_bets_checked": True}
    Mistake.objects.create(stint=stint, round=table.rounds.get(), made_at=timezone.now(), **mistake)
    table.rounds.update(format=99)
    run_out_the_clock(table)
    assert (bettor.chips, _endings()) == (1000, [])
    assert "Carol" in listed()
