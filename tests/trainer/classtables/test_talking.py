"""A dealer who says more than is due, at a table of real players."""

from random import Random

import pytest

from tables.models import Round
from tests.trainer.seat.plans import move
from tests.trainer.seat.talkative import may_say_or_clear
from trainer.classtables.marks import mistakes_in_words
from trainer.classtables.models import ClassTable, Mistake, Stint
from trainer.classtables.standing import Standing
from trainer.seat import dealing
from trainer.seat.moves import call

from .dealer import Dealer, due_moves, seat_of


def test_place_your_bets_may_be_repeated_while_the_table_waits(table, dealer):
    dealer.deal_on()
    kept = len(Stint.objects.get().moves)
    dealer.make(*[call("place_your_bets"), move("check_bets")] * 10)

    assert not Mistake.objects.exists()
    assert len(Stint.objects.get().moves) == kept + 1


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("rules", "cards", "choices", "nets"),
    [
        ({}, "AS TS AD KH 6S 9C TH", ["even_money", "no_insurance", "hit"], [10, -10]),
        ({}, "AS TS KD KH 6S 9C 5H", ["hit"], [15, 10]),
        ({}, "9S TS KD KH 6S AC", [], [-10, -10]),
        ({"hole_card": "none"}, "AS TS 6D KH 6S TH 8C", ["surrender"], [15, -5]),
    ],
)
def test_a_talkative_dealer_makes_no_mistake(
    make_class, sign_in, stack, player, alice, bob, carol, rules, cards, choices, nets
):
    table, rng, choices = make_class(**rules), Random(1), list(choices)
    stack(table, cards)
    dealer = Dealer(sign_in(carol), table)
    players = [player(alice, table).sit(1), player(bob, table).sit(2)]
    dealer.deal_on()
    before = [each.chips for each in players]
    for each in players:
        each.bet("10")

    while Round.objects.get().status == Round.Status.OPEN:
        said = may_say_or_clear(seat_of(table))
        dealer.make(rng.choice(said), *[each for each in said if each.words == "blackjack"][:1])
        dealer.make(*[each for each in may_say_or_clear(seat_of(table)) if each.verb == "collect"])
        if due := due_moves(table):
            dealer.make(due[0])
        else:
            players[seat_of(table).round.choices[0].spot - 1].choose(choices.pop(0))

    assert not Mistake.objects.exists()
    assert [each.chips - had for each, had in zip(players, before, strict=True)] == nets


def test_a_blackjack_that_was_called_counts_when_a_players_answer_brings_it_up(
    make_class, sign_in, stack, player, alice, carol
):
    table = make_class(hole_card="none", insurance=False)
    stack(table, "AS AD KH 9C")
    dealer, alice = Dealer(sign_in(carol), table), player(alice, table).sit(1)
    dealer.deal_on()
    alice.bet("10")
    dealer.deal_on()
    dealer.make(move("announce", 1, words="blackjack"))
    alice.choose("no_even_money")
    dealer.make(move("deal", 0))

    assert not Mistake.objects.exists()
    assert len(seat_of(table).round.dealer) == 2


def test_a_tables_rounds_count_from_one_and_its_mistakes_keep_their_verdicts(
    make_table, table, dealer, stack, player, alice, bob, monkeypatch
):
    elsewhere = player(bob, make_table(name="Another")).sit(1)
    alice = player(alice, table).sit(4)
    for _ in range(2):
        elsewhere.bet("10")
        elsewhere.play_out()
        dealer.deal_on()
        alice.bet("10")
        dealer.make(move("reveal"))
        while Round.objects.filter(table=table, status=Round.Status.OPEN).exists():
            dealer.deal_on()
            alice.play_out()
    monkeypatch.setattr(dealing, "wrong_move_of", None)
    monkeypatch.setattr("trainer.seat.first_format.wrong_move_of", None)
    told = list(mistakes_in_words(ClassTable.objects.get()))

    assert [(each.round, each.words.mistake_class) for each in told] == [
        (2, "Game protection"),
        (1, "Game protection"),
    ]
    monkeypatch.undo()
    Mistake.objects.update(verdict=None)
    assert list(mistakes_in_words(ClassTable.objects.get())) == told


def test_a_total_called_before_its_turn_is_asked_for_again(
    table, dealer, stack, player, alice, bob
):
    stack(table, "TS 9S 7D 9H 9D TC")
    alice, bob = player(alice, table).sit(1), player(bob, table).sit(2)
    dealer.deal_on()
    alice.bet("10")
    bob.bet("10")
    dealer.deal_on()
    dealer.make(move("announce", 2, words="18"), move("announce", 1, words="19"))
    alice.choose("stand")

    assert "Call their total again" in Standing.read(ClassTable.objects.get()).news
    dealer.make(move("announce", 2, words="18"))
    assert "Waiting for" in Standing.read(ClassTable.objects.get()).news
    assert not Mistake.objects.exists()
