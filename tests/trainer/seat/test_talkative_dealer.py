"""A true call and ordinary table procedure are never mistakes, and wrong moves are still caught."""

from dataclasses import replace
from random import Random

import pytest

from tables.blackjack.round import Stage
from tables.blackjack.steps import DEALER, Announce, Deal, OpenOffer, Peek, Reveal, Settlement
from tests.fixtures import house_with
from tests.trainer.seat.moves import as_sent, nets, wrong_moves
from tests.trainer.seat.plans import move, plan_of, random_round, up_to
from trainer.dealing.mistakes import MistakeClass
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.diagnosis import diagnose
from trainer.seat.incidents import INCIDENTS
from trainer.seat.moves import SEAT_CALLS, Move, Verb, call
from trainer.seat.places import Place
from trainer.seat.plan import Planted
from trainer.seat.position import Position
from trainer.seat.scene import scene_of

from .talkative import count, may_say_or_clear, true_calls

HOUSE = house_with()
NO_HOLE_CARD = house_with(hole_card="none")
SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(8, 240))]


def talking(dealing, rng, chance):
    """Each state with the move made in it. Before each duty comes whatever else may be done."""
    while not dealing.position.is_over:
        said = set()
        while not dealing.position.is_over:
            position = dealing.position
            # The move that starts a hand's turn, or closes the bets, waits for any incident.
            waits = [
                each for duty in position.ordinary_duties for each in duty.moves if position.planted
            ]
            left = [each for each in may_say_or_clear(position) if each not in {*said, *waits}]
            if not left:
                break
            said.add(each := rng.choice(left))
            if rng.random() < chance:
                dealing, graded = dealing.then(as_sent(position.house, each))
                yield dealing, graded
        if not dealing.position.is_over:
            dealing, graded = dealing.then(dealing.position.duties[0].move)
            yield dealing, graded


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dealer_who_says_all_that_is_true_and_clears_dead_hands_makes_no_mistake(seed):
    house, plan = random_round(seed, None if seed % 2 else list(INCIDENTS)[seed // 2 % 11])
    start = Dealing(Position.start(house, plan), list(Mode)[seed % 3])
    turns = list(talking(start, Random(seed), chance=1 if seed % 4 < 3 else 0.3))

    assert [graded for _after, graded in turns if graded.judgement.wrong] == []
    assert any(graded.judgement.verdict == "harmless" for _after, graded in turns)
    *_, (quiet, _graded) = talking(start, Random(seed), chance=0)
    assert nets(turns[-1][0].position.round) == nets(quiet.position.round)


def untrue_or_too_soon(round):
    true = true_calls(round)
    for name in ("dealer_blackjack", "dealer_busts", "no_blackjack", "insurance_closed", "void"):
        if call(name) not in true:
            yield call(name)
    for spot in round.spots:
        for index, hand in enumerate(spot.hands):
            place = Place(spot.number, str(index))
            # One too many on a split ace is 12, which is true of the pair that was just parted.
            is_split_ace = hand.is_split and count(hand.cards) == (1, 11)
            yield Move(Verb.ANNOUNCE, place, str(count(hand.cards)[1] + (2 if is_split_ace else 1)))
            if hand.is_open and hand.cards:
                yield Move(Verb.COLLECT, place)
    if round.hole_card_down and Peek() not in round.log:
        yield Move(Verb.ANNOUNCE, Place(DEALER), "blackjack")
    if round.dealer and round.staked:
        yield Move(Verb.COLLECT, Place(DEALER))


@pytest.mark.parametrize("seed", SEEDS[:120])
def test_a_talkative_dealers_wrong_moves_are_still_caught(seed):
    house, plan = random_round(seed)
    rng, start = Random(seed), Dealing(Position.start(house, plan), Mode.PRACTICE)
    states = [after for after, _graded in talking(start, rng, chance=0.5)][:-1]

    for dealing in rng.sample(states, 6):
        position = dealing.position
        for wrong, fault, overpaid in wrong_moves(position):
            mistake = dealing.then(wrong)[1].wrong
            assert (mistake.mistake_class, mistake.overpaid) == (fault, overpaid), wrong
        for wrong in untrue_or_too_soon(position.round):
            assert position.duty_done_by(wrong) or dealing.then(wrong)[1].wrong, wrong


def at(step_type, cards, bets, *decisions, house=HOUSE, mode=Mode.PRACTICE, **more):
    position = Position.start(house, plan_of(house, cards, bets, *decisions, **more))
    return Dealing(up_to(position, lambda duty: isinstance(duty.step, step_type)), mode)


def say(spot, words, part="0"):
    return move("announce", spot, part, words=words)


def pay(spot, amount, part="0"):
    return move("pay", spot, part, house=HOUSE, amount=amount)


def deal(dealing, *moves):
    """The dealing after them, and the class of each mistake."""
    faults = []
    for each in moves:
        dealing, graded = dealing.then(each)
        faults += [graded.wrong.mistake_class] if graded.wrong else []
    return dealing, faults


def ends_cleanly(dealing, *moves):
    dealing, faults = deal(dealing, *moves, move("collect", 0))
    return dealing.position.is_over and not faults


@pytest.mark.parametrize("order", [1, -1])
def test_22_and_dealer_busts_in_either_order(order):
    start = at(Reveal, "TS 6D 9H TC 6S", {1: 10})
    bust = [say(0, "22"), call("dealer_busts")][::order]
    drawing = move("reveal"), say(0, "16"), move("deal", 0)

    assert ends_cleanly(start, *drawing, *bust, pay(1, 10), move("collect", 1))


def test_blackjack_and_dealer_has_blackjack_with_no_hole_card():
    start = at(Announce, "TS KD 9H AC", {1: 10}, house=NO_HOLE_CARD)
    own = move("deal", 0), say(0, "blackjack"), call("dealer_blackjack")

    assert ends_cleanly(start, say(1, "19"), *own, move("take", 1), move("collect", 1))


def test_a_dealer_blackjack_called_at_the_peek_need_not_be_called_again():
    start = at(Peek, "TS KD 9H AC", {1: 10})
    own = move("peek"), call("dealer_blackjack"), move("reveal")

    assert ends_cleanly(start, *own, move("take", 1), move("collect", 1))


def test_a_blackjack_may_be_announced_before_its_even_money():
    start = at(Settlement, "AS AD KH 9C", {1: 10}, (1, "even_money"))

    assert deal(start, say(1, "blackjack"), pay(1, 10), move("collect", 1))[1] == []


def test_a_blackjack_called_as_it_is_dealt_need_not_be_called_again():
    start = at(Peek, "AS KD KH 9C", {1: 10})
    checking = move("peek"), call("no_blackjack")

    assert deal(start, say(1, "blackjack"), *checking, pay(1, 15))[1] == []


def test_a_bust_hand_of_a_split_is_cleared_alone():
    cards, plays = "8S 7D 8H TC 6S KD 9H", [(1, "split"), (1, "hit"), (1, "stand")]
    start = at(Settlement, cards, {1: 10}, *plays)
    cleared, faults = deal(start, move("take", 1), move("collect", 1))
    [spot] = [spot for spot in scene_of(cleared.position, {}).felt.spots if spot.number == 1]

    assert (faults, [len(hand.cards) for hand in spot.hands]) == ([], [0, 1])
    assert deal(start, move("collect", 1))[1] == [MistakeClass.MONEY]
    assert deal(cleared, move("collect", 1, "1"))[1] == [MistakeClass.PROCEDURE]
    own = move("reveal"), say(0, "17"), move("push", 1, "1"), move("collect", 1, "1")
    assert ends_cleanly(cleared, move("deal", 1, "1"), say(1, "17", "1"), *own)


def test_the_last_cards_are_still_collected_in_order():
    start = at(Settlement, "TS TH TD 9C 9S 9H 9D 9C", {1: 10, 2: 10, 3: 10})
    settled, _faults = deal(start, pay(3, 10), pay(2, 10), pay(1, 10))

    assert deal(settled, move("collect", 2))[1] == [MistakeClass.PROCEDURE]


@pytest.mark.parametrize("hole_card", ["9C", "AC"])
def test_a_player_who_hears_a_total_signals_and_a_card_before_the_peek_is_caught(hole_card):
    start = at(Peek, f"5S KD 4H {hole_card} TS", {1: 10}, (1, "hit"), mode=Mode.AUDITION)
    if hole_card == "AC":
        start = replace(
            start, position=replace(start.position, plan=replace(start.position.plan, decisions=()))
        )
    called, faults = deal(start, say(1, "9"))

    assert faults == []
    assert scene_of(called.position, {}).signals[Place(1)].gesture == "tap"
    assert deal(called, move("deal", 1))[1] == [MistakeClass.PROTECTION]


@pytest.mark.parametrize(("hits", "taught"), [(False, "17"), (True, "7/17")])
def test_the_dealers_soft_17_is_called_as_the_engine_calls_it(hits, taught):
    start = at(Reveal, "TS 6D 9H AC 2S", {1: 10}, house=house_with(dealer_hits_soft_17=hits))
    shown, _faults = deal(start, move("reveal"))

    assert shown.position.duties[0].move.words == taught
    assert deal(shown, say(0, "7/17"))[1] == []
    assert deal(shown, say(0, "17"))[1] == [MistakeClass.CALL] * hits


def test_the_floor_may_be_called_for_a_bet_at_the_maximum_but_not_for_nothing():
    most = HOUSE.limits.most // 100

    assert deal(at(Deal, "TS 6D 9H AC", {1: most}), call("floor"))[1] == []
    assert deal(at(Deal, "TS 6D 9H AC", {1: 10}), call("floor"))[1] == [MistakeClass.PROTECTION]


def test_no_call_tells_the_dealer_what_the_hole_card_is():
    verdicts = [
        [at(Peek, f"TS KD 9H {hole}", {1: 10}).judge(call(name)).verdict for name in SEAT_CALLS]
        for hole in ("AC", "9C")
    ]

    assert verdicts[0] == verdicts[1]


@pytest.mark.parametrize("cards_to_it", [1, 2])
def test_dealing_to_a_late_bet_is_one_mistake_and_names_the_late_bet(cards_to_it):
    late = Planted("late_bet", 7, Place(2), HOUSE.chips.stack(1000))
    position = Position.start(
        HOUSE, plan_of(HOUSE, "TS 9S 7D 9H 9D TC", {1: 10, 3: 10}, planted=late)
    )
    dealing = Dealing(up_to(position, lambda duty: duty.incident), Mode.AUDITION)
    dealing, _faults = deal(dealing, move("deal", 1))
    dealing, graded = dealing.then(move("deal", 2))
    rest = *[move("deal", 2)] * (cards_to_it - 1), move("deal", 3), move("deal", 0, "hole")

    assert (graded.wrong.due.incident, graded.wrong.mistake_class) == (
        "late_bet",
        MistakeClass.PROTECTION,
    )
    assert deal(dealing, *rest, say(1, "19"), say(3, "18"), move("reveal"))[1] == []


INSURED = (1, "insurance"), (2, "insurance"), (1, "hit"), (1, "stand"), (2, "stand")


@pytest.mark.parametrize(
    ("cards", "decisions", "moves"),
    [
        ("TS 9S AH 6D 9H 7C 3C", INSURED, [say(1, "16"), move("deal", 1), say(1, "19")]),
        ("TS 9S AH 9D 9H 7C", [(1, "stand"), (2, "stand")], [say(1, "19")]),
    ],
)
def test_an_overlooked_ace_is_one_mistake_of_protection(cards, decisions, moves):
    start = at(OpenOffer, cards, {1: 10, 2: 10}, *decisions, mode=Mode.AUDITION)
    dealing, faults = deal(start, *moves, say(2, "18"), move("reveal"), say(0, "18"))

    assert faults == [MistakeClass.PROTECTION]
    assert dealing.position.duties[0].move == move("push", 2)


def test_a_card_dealt_over_an_unseen_blackjack_brings_the_round_to_that_blackjack():
    start = at(OpenOffer, "TS AH 6D KC 3C", {1: 10}, mode=Mode.AUDITION)
    dealing, faults = deal(start, say(1, "16"), move("deal", 1))

    assert faults == [MistakeClass.PROTECTION]
    assert dealing.position.round.stage > Stage.PEEK


def test_a_card_for_a_signal_out_of_turn_is_not_said_to_have_had_no_signal():
    start = at(Peek, "5S KD 4H 9C TS", {1: 10}, (1, "hit"))
    called = deal(start, say(1, "9"))[0]
    mistake = called.then(move("deal", 1))[1].wrong

    assert (
        diagnose(called.position, mistake).text
        == "No hand is played yet, even if its player signals."
    )


def test_the_right_chips_in_the_wrong_order_are_one_mistake_of_procedure():
    cards, bets = "TS 9S 8S 7S 6S 6H TD TH TC JH JC KC 2C", dict.fromkeys(range(1, 6), 10)
    start = at(Settlement, cards, bets, mode=Mode.AUDITION)
    settling = [pay(1, 10), pay(2, 10), move("push", 3), move("take", 4), move("take", 5)]

    assert deal(start, *settling, move("collect", 5))[1] == [MistakeClass.PROCEDURE]
