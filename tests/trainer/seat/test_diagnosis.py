import pytest

from tests.fixtures import house_with
from tests.trainer.seat.plans import move, plan_of, up_to
from trainer.seat.grading import ahead, wrong_move_of
from trainer.seat.mistake_words import mistake_words
from trainer.seat.moves import Verb
from trainer.seat.position import Position

HOUSE = house_with()
PAY = move("pay", 1, house=HOUSE, amount="10")
STAND, REVEAL = (1, "stand"), move("reveal")


def table_of(cards, *decisions):
    return Position.start(HOUSE, plan_of(HOUSE, cards, {1: "10"}, *decisions))


@pytest.mark.parametrize(
    ("cards", "right", "wrong", "begins"),
    [
        ("TS 9H 8D TC", REVEAL, move("deal", 1), "That player stood on 18"),
        ("TS 9H 8D TC", REVEAL, move("deal", 2), "That spot has no bet"),
        ("TS 9H 8D TC", Verb.ANNOUNCE, move("deal", 1), "That player has not signalled"),
        ("TS 9H 8D TC", Verb.ANNOUNCE, REVEAL, "That would have exposed your hole card"),
        ("TS 9H 8D TC", move("deal", 0, "hole"), move("deal", 0), "Dealt face up"),
        ("TS 9H 8D TC", Verb.TAKE, PAY, "That bet lost"),
        ("TS 9H TD 8C", PAY, move("deal", 0), "You drew on 17"),
        ("TS 9H TD 8C", PAY, move("collect", 1), "You left a winner unpaid: spot 1."),
    ],
)
def test_the_error_is_told_first(cards, right, wrong, begins):
    position = up_to(table_of(cards, STAND), lambda duty: right in (duty.move, duty.move.verb))
    assert mistake_words(position, wrong_move_of(position, wrong)).why.startswith(begins)


def test_standing_on_16():
    turned = up_to(table_of("TS 9H TD 7C 2C", STAND), lambda duty: duty.move == REVEAL)
    position = up_to(turned, lambda duty: duty.move == move("deal", 0))
    assert mistake_words(position, wrong_move_of(position, PAY)).why.startswith("You stood on 16")


@pytest.mark.parametrize(
    ("cards", "decisions", "told"),
    [
        ("AS 9H AD TC KD 5D", [(1, "split")], "Announce 21 on hand 1 of spot 1"),
        ("AS 9H 6D TC", [STAND], "Announce 7 or 17 on spot 1"),
        ("TS 8H TD AC", [STAND], "Announce your total, 19"),
        ("TS 9H TD 7C 8C", [STAND], "Announce 24, or call “Dealer busts”"),
    ],
)
def test_the_words_name_the_total_that_is_typed(cards, decisions, told):
    assert told in [duty.words().instruction for duty, _ in ahead(table_of(cards, *decisions))]
