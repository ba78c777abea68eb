"""Worked examples of what is right, what is harmless, and how an audition carries on."""

import pytest

from tables.blackjack.steps import Announce, Deal, Peek, Settlement
from tests.fixtures import house_with
from tests.trainer.seat.plans import move, plan_of, up_to
from trainer.dealing.mistakes import MistakeClass
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.moves import BadMoveError, Move, call
from trainer.seat.places import Place
from trainer.seat.plan import Planted
from trainer.seat.planning.planting import played_out
from trainer.seat.position import Position

HOUSE = house_with()
# Spot 1 has a soft 18, spot 2 has 20, spot 3 has 17, and the dealer 19 with a ten up.
CARDS = "AS TS 9S TH 7D KD 8D 9H"
BETS = {1: 10, 2: 25, 3: 5}


def dealing_at(step_type, mode=Mode.AUDITION, house=HOUSE, **more):
    position = Position.start(house, plan_of(house, CARDS, BETS, **more))
    return Dealing(up_to(position, lambda duty: isinstance(duty.step, step_type)), mode)


def faults(dealing, *moves):
    found = []
    for each in moves:
        dealing, graded = dealing.then(each)
        found.append(graded.wrong and graded.wrong.mistake_class)
    return dealing, found


@pytest.mark.parametrize("order", [1, -1])
def test_the_bets_may_be_checked_before_or_after_they_are_closed(order):
    start = Dealing(Position.start(HOUSE, plan_of(HOUSE, CARDS, BETS)), Mode.PRACTICE)
    either = [move("check_bets"), call("no_more_bets")][::order]

    assert faults(start, call("place_your_bets"), *either, move("deal", 1))[1] == [None] * 4
    assert faults(start, call("place_your_bets"), call("no_more_bets"), move("deal", 1))[1] == [
        None,
        None,
        MistakeClass.PROCEDURE,
    ]


@pytest.mark.parametrize(
    ("words", "fault"), [("8/18", None), ("18", MistakeClass.CALL), ("8", MistakeClass.CALL)]
)
def test_a_soft_hand_that_may_draw_is_called_both_ways(words, fault):
    assert faults(dealing_at(Announce), move("announce", 1, words=words))[1] == [fault]


def test_a_true_total_may_be_said_again():
    dealing = dealing_at(Settlement)

    assert faults(dealing, move("announce", 3, words="17")) == (dealing, [None])


def test_two_cards_dealt_in_each_others_order_are_one_mistake():
    dealing, found = faults(dealing_at(Deal), move("deal", 2), move("deal", 1), move("deal", 3))

    assert found == [MistakeClass.PROCEDURE, None, None]
    assert [len(spot.hands[0].cards) for spot in dealing.position.round.spots] == [1, 1, 1]


def test_a_stray_move_does_not_make_the_next_one_wrong():
    moves = move("burn"), move("deal", 1), move("deal", 2)

    assert faults(dealing_at(Deal), *moves)[1] == [MistakeClass.PROCEDURE, None, None]


def test_a_peek_left_out_is_one_mistake_of_game_protection():
    totals = [move("announce", n, words=total) for n, total in enumerate(["8/18", "20", "17"], 1)]
    own = move("reveal"), move("announce", 0, words="19")

    assert faults(dealing_at(Peek), *totals, *own)[1] == [None] * 3 + [
        MistakeClass.PROTECTION,
        None,
    ]


def test_passing_over_a_signal_for_a_card_is_a_mistake():
    plan = plan_of(HOUSE, f"{CARDS} 2C", BETS, (1, "hit"))
    position = up_to(Position.start(HOUSE, plan), lambda duty: isinstance(duty.step, Announce))
    moves = move("announce", 1, words="8/18"), move("announce", 2, words="20"), move("deal", 2)

    assert faults(Dealing(position, Mode.PRACTICE), *moves)[1] == [
        None,
        None,
        MistakeClass.PROCEDURE,
    ]


def test_a_blackjack_that_is_paid_late_is_one_mistake():
    plan = plan_of(HOUSE, "AS TH 7D KD 8C TC", {1: 35, 2: 20})
    position = up_to(Position.start(HOUSE, plan), lambda duty: isinstance(duty.step, Settlement))
    dealing, _graded = Dealing(position, Mode.AUDITION).then(move("announce", 2, words="18"))
    dealing, graded = dealing.then(move("reveal"))
    later = move("announce", 0, words="17"), move("pay", 1, house=HOUSE, amount="52.5")

    assert (graded.wrong.mistake_class, graded.wrong.overpaid) == (MistakeClass.MONEY, -5250)
    assert faults(dealing, *later)[1] == [None, None]


def test_topping_up_a_short_payout_is_no_second_mistake():
    short, rest = (move("pay", 2, house=HOUSE, amount=amount) for amount in (20, 5))
    found = faults(dealing_at(Settlement), move("take", 3), short, rest, rest)[1]

    assert found == [None, MistakeClass.MONEY, None, MistakeClass.MONEY]


def test_a_dealers_card_too_many_or_too_few_is_a_mistake_of_procedure():
    on_16 = plan_of(HOUSE, "TS TH 9D 6C 2C", {1: 10})
    position = up_to(Position.start(HOUSE, on_16), lambda duty: duty.move.words == "16")
    too_few = move("announce", 0, words="16"), move("push", 1)

    assert faults(Dealing(position, Mode.PRACTICE), *too_few)[1] == [None, MistakeClass.PROCEDURE]
    assert faults(dealing_at(Settlement), move("deal", 0))[1] == [MistakeClass.PROCEDURE]


def test_practice_counts_one_mistake_however_many_tries_it_takes():
    start = dealing_at(Settlement, Mode.PRACTICE)
    dealing, found = faults(start, move("push", 3), move("pay", 3, house=HOUSE, amount=5))

    assert found == [MistakeClass.MONEY, None]
    assert dealing.position == start.position
    assert faults(dealing, move("take", 3))[0].stopped_at is None


@pytest.mark.parametrize(
    ("order", "fault"), [("in_turn", MistakeClass.PROCEDURE), ("losers_first", None)]
)
def test_the_house_sets_the_order_of_take_and_pay(order, fault):
    dealing = dealing_at(Settlement, house=house_with(procedure={"pay_order": order}))

    assert faults(dealing, move("take", 3), move("take", 1))[1] == [None, fault]


@pytest.mark.parametrize(
    ("procedure", "remedy", "nets"),
    [
        ({"remedy_set": "japan", "mended_by": "dealer"}, ["give_back"], [-1000, 2500, -500]),
        ({"remedy_set": "south_dakota"}, ["call", "give_back"], [-1000, 2500, -500]),
        ({"remedies": {"bet_changed": "void_hand"}}, ["call", "give_back"], [-1000, 0, -500]),
        ({"remedies": {"bet_changed": "void_round"}}, ["call", "call"], [0, 0, 0]),
    ],
)
def test_a_capped_bet_gets_the_houses_remedy(procedure, remedy, nets):
    house = house_with(procedure=procedure)
    at = len(dealing_at(Announce).position.round.log)
    capped = Planted("capped", at, Place(2), house.chips.stack(5000))
    position = played_out(dealing_at(Announce, house=house, planted=capped).position)

    assert [duty.move.verb for duty in position.remedy] == remedy
    assert [spot.net for spot in position.round.spots] == nets


@pytest.mark.parametrize(
    "sent",
    [
        None,
        {"verb": "next"},
        {"verb": "deal"},
        {"verb": "deal", "place": "8:0"},
        {"verb": "call", "words": "hello"},
        {"verb": "announce", "place": "1:0", "words": 17},
        {"verb": "pay", "place": "1:0", "chips": [{"chip": "7", "count": 1}]},
        {"verb": "pay", "place": "1:0", "chips": [{"chip": "5", "count": -1}]},
        {"verb": "pay", "place": "1:0", "chips": [{"chip": "5", "count": 1.5}]},
    ],
)
def test_what_the_controls_cannot_send_is_refused(sent):
    with pytest.raises(BadMoveError):
        Move.from_json(HOUSE, sent)
