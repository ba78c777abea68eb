"""What Guided teaches besides presses: gestures, sizing in, and words to say."""

from dataclasses import replace

import pytest

from tests.trainer.seat.plans import move, plan_of, up_to
from tests.trainer.shifts.dealers import HOUSE, one_spot, seven_spots
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.grading import ahead
from trainer.seat.moves import Move, Verb
from trainer.seat.plan import Planted
from trainer.seat.position import Position
from trainer.shifts.advice import advice_for


def advice_all_round(plan, house=HOUSE):
    start = Position.start(house, plan)
    tables = [start, *(later for _duty, later in ahead(start))]
    return [advice_for(Dealing(table, Mode.GUIDED)) for table in tables[:-1]]


def paths(plan):
    return [advice.gesture.path for advice in advice_all_round(plan) if advice.gesture]


def test_a_stroke_goes_as_far_as_the_dealers_card_and_a_sweep_ends_there():
    plan = plan_of(HOUSE, "TS 9H 9D TH 8S 9C", {2: "10", 5: "25"}, (2, "stand"), (5, "stand"))
    assert paths(plan) == [
        *("shoe 2:0 5:0 0:0", "shoe 5:0 0:0", "shoe 2:0 5:0 0:hole", "shoe 5:0 0:hole"),
        *("5:0 tray", "tray 2:0"),
        *("5:0 2:0 0:0", "2:0 0:0"),
    ]


def test_a_stroke_stops_short_of_a_card_that_is_face_up():
    plan = seven_spots()
    dealing = up_to(Position.start(HOUSE, plan), lambda duty: duty.move.verb is Verb.DEAL)
    planted = Planted("face_up_card", len(dealing.round.log) + 3)
    later = replace(dealing, plan=replace(plan, planted=planted))
    assert advice_for(Dealing(later, Mode.GUIDED)).gesture.path == "shoe 1:0 2:0 3:0"


@pytest.mark.parametrize(
    ("method", "bet", "with_pad", "without_pad"),
    [
        ("colour", "15", "; R E A", ""),
        ("colour", "20", "; R R A", ""),
        ("colour", "65", "; T R E A", ""),
        ("fewest", "20", "T R A", ""),
        ("fewest", "10", "3 R A", "R R R A"),
    ],
)
def test_a_blackjack_is_sized_in_by_the_houses_method(method, bet, with_pad, without_pad):
    house = replace(HOUSE, procedure=replace(HOUSE.procedure, pay_method=method))
    plan = plan_of(house, "AS 7D KH TC", {1: bet})
    [advice] = [each for each in advice_all_round(plan, house) if each.amount]
    assert " ".join(control.key for control in advice.presses) == with_pad
    assert " ".join(control.key for control in advice.presses_without_pad) == without_pad
    assert advice.gesture is None


def test_each_total_and_call_has_its_words():
    plan = plan_of(HOUSE, "AS 6D 7H TC KD", {1: "10"}, (1, "stand"), cut=3)
    assert [advice.say for advice in advice_all_round(plan) if advice.say] == [
        *("Place your bets", "No more bets", "8 or 18", "16", "Dealer busts", "Shuffle")
    ]


def test_practice_offers_misheard_until_the_next_move_that_counts():
    table = up_to(Position.start(HOUSE, one_spot()), lambda duty: duty.move.verb is Verb.ANNOUNCE)
    dealing, offers = Dealing(table, Mode.PRACTICE), []
    for made in (*(Move(Verb.SAY, words=n, is_spoken=True) for n in ("18", "19")), move("reveal")):
        dealing, _graded = dealing.then(made)
        offers.append((advice := advice_for(dealing)) and advice.may_be_misheard)
    assert offers == [True, True, None]
