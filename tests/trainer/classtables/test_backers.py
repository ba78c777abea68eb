"""A trainee deals to classmates who bet behind, with the house's conduct."""

from tables.live import dealers
from tests.pages import text_of
from tests.trainer.classtables.dealer import Dealer, due_moves, seat_of
from tests.trainer.seat.backed import published
from tests.trainer.seat.plans import move
from trainer.classtables.marks import guests_of, mistakes_in_words
from trainer.classtables.models import ClassTable
from trainer.seat.moves import Move, Verb, call
from trainer.seat.places import Place


def test_real_backers_are_waited_for_by_name_and_paid_apart(
    make_class, sign_in, stack, player, alice, bob, carol
):
    table = make_class(bettors_per_spot=2, side_bets=published("dealer_bust"))
    dealer, class_table = Dealer(sign_in(carol), table), ClassTable.objects.get(pk=table.pk)
    stack(table, "8S 6D 8H TH TC TD 9S")
    owner, backer = player(alice, table).sit(4), player(bob, table).stand_behind(4)
    chips = owner.chips, backer.chips
    dealer.deal_on()
    owner.bet("25")
    assert f"Yet to bet: {bob.display_name}" in text_of(dealer.make()["html"])
    assert {guest.user_id for guest in guests_of(class_table, table) if guest.is_seated} == {
        alice.pk,
        bob.pk,
    }
    backer.bet("10", **{"side-dealer_bust_4": "5"})
    dealer.deal_on()

    owner.choose("split")
    assert f"Waiting for {bob.display_name}." in text_of(dealer.make(move("deal", 4))["html"])
    backer.choose("second")
    assert "Second hand" in dealer.make()["html"]
    for _hand in range(2):
        dealer.deal_on()
        owner.choose("stand")
    moves = due_moves(table)
    behind = next(each for each in moves if each.place == Place(4, "1", 1))
    dealer.make(*moves[: moves.index(behind)], Move(Verb.TAKE, behind.place))
    dealer.deal_on()

    assert (owner.chips - chips[0], backer.chips - chips[1]) == (50, 10 + 10)
    taken, too_soon = (told.words for told in mistakes_in_words(class_table))
    assert taken.due == "Pay 10 to hand 2 of spot 4 (backer 1)"
    assert too_soon.due == "Wait for the players"


def test_a_new_dealer_burns_a_card_and_feeds_the_shuffler(
    make_class, sign_in, player, alice, bob, carol
):
    table = make_class(shuffler="continuous", insurance=False, procedure={"burn_at_relief": True})
    dealer, bettor = Dealer(sign_in(carol), table), player(alice, table).sit(4)
    assert due_moves(table) == [move("burn"), call("place_your_bets")]
    dealer.deal_on()
    bettor.bet("25")
    made = []
    while move("shuffle") not in made:
        moves = due_moves(table)
        dealer.make(*moves)
        made += moves
        if seat_of(table).round.choices:
            bettor.play_out()
    assert made[-2:] == [move("collect", 0), move("shuffle")]
    assert due_moves(table) == [call("place_your_bets")]

    dealers.pass_the_shoe(table.pk, bob.pk)
    assert due_moves(table) == [move("burn"), call("place_your_bets")]
    assert not list(mistakes_in_words(ClassTable.objects.get(pk=table.pk)))
