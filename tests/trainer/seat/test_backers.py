"""Several bettors on a spot, and side bets that wait."""

from dataclasses import replace

import pytest

from tables.blackjack.steps import Settlement
from tests.fixtures import house_with
from tests.trainer.seat.backed import HOUSE, SPLIT_AND_DOUBLE, tables_of
from tests.trainer.seat.crowded import felt_of
from tests.trainer.seat.plans import move
from trainer.drills.course import Course
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.diagnosis import diagnose
from trainer.seat.mistake_words import mistake_words
from trainer.seat.moves import BadMoveError, Move, Verb
from trainer.seat.places import Place
from trainer.seat.scene import scene_of
from trainer.shifts.controls import presses_for

TABLES = tables_of(HOUSE, SPLIT_AND_DOUBLE)


def at(place, tables=TABLES):
    """When that stake is next."""
    return next(
        table
        for table in tables
        for duty in table.duties
        if isinstance(duty.step, Settlement) and str(duty.move.place) == place
    )


def pay(place, amount):
    return replace(move("pay", 1, house=HOUSE, amount=amount), place=Place.parse(place))


def test_each_stake_is_settled_apart_and_the_owners_first():
    made = (each.duty for each in TABLES[-1].made)
    settled = [(str(d.move.place), d.step.net) for d in made if isinstance(d.step, Settlement)]
    assert settled == [
        *(("2:0", -2000), ("2:0:1", -3000)),
        *(("2:bet-dealer_bust", 1000), ("1:bet-dealer_bust", 1000), ("1:bet-dealer_bust:1", 1000)),
        *(("1:1", 2500), ("1:1:1", 1000), ("1:1:2", 1500)),
        *(("1:0", 5000), ("1:0:1", 1000)),
    ]


@pytest.mark.parametrize(
    ("due", "made", "code", "fault", "overpaid", "drill"),
    [
        ("1:1", pay("1:1:1", "10"), "backer_out_of_turn", "procedure", 0, "split"),
        ("1:1", pay("1:1", "50"), "paid_together", "money", 2500, "split"),
        ("1:1:1", pay("1:1:1", "25"), "wrong_bettor", "money", 1500, "split"),
        ("1:0:1", pay("1:0:1", "20"), "wrong_amount", "money", 1000, "split_doubled"),
        ("2:0:1", move("reveal"), "backer_overlooked", "money", 3000, "win"),
    ],
)
def test_a_mistake_among_backers_is_named_and_has_its_drill(
    due, made, code, fault, overpaid, drill
):
    position = at(due)
    wrong = Dealing(position, Mode.PRACTICE).judge(made).wrong
    mistake = diagnose(position, wrong)
    assert (mistake.code, wrong.mistake_class, wrong.overpaid) == (code, fault, overpaid)
    assert Course(HOUSE).drill_for(mistake) == ("betting-behind", drill)


def test_a_bust_hand_is_not_collected_while_a_backers_stake_is_on_it():
    assert Dealing(at("2:0:1"), Mode.PRACTICE).judge(move("collect", 2)).wrong


def test_a_side_bet_on_the_dealers_hand_may_not_be_taken_before_it():
    position = at("2:0:1")
    wrong = Dealing(position, Mode.PRACTICE).judge(move("take", 2, "bet-dealer_bust")).wrong
    words = mistake_words(position, wrong)
    assert words.done == "Take everything from the Dealer bust bet on spot 2"
    assert words.due == "Take the bet on spot 2 (backer 1)"
    assert words.why.startswith("That side bet waits until your own hand is finished.")


def test_the_backers_answers_are_shown_with_the_owners_signal():
    scenes = [scene for table in TABLES if (scene := scene_of(table, {})).answers]
    assert [{str(place): said for place, said in scene.answers.items()} for scene in scenes] == [
        {"1:0:1": "Match", "1:1:2": "Second hand"},
        {"1:0:1": "Decline"},
    ]
    assert [scene.signals[Place(1)].gesture for scene in scenes] == ["two_fingers", "one_finger"]


def test_every_stake_is_on_the_felt_once_and_has_its_keys():
    keys = {}
    for table in TABLES:
        for duty in table.duties:
            if isinstance(duty.step, Settlement):
                place = duty.move.place
                assert felt_of(table).count(f'data-place="{place}" data-target="stake"') == 1
                keys[str(place)] = list(presses_for(HOUSE, duty.move))[-1].key
    assert (keys["1:1:2"], keys["1:bet-dealer_bust:1"], keys["2:0:1"]) == ("↑→→A", "↓↓→A", "→S")


def test_a_tap_on_a_backers_stake_means_the_hand_unless_chips_are_moved():
    def read(verb, place):
        return Move.from_json(HOUSE, {"verb": verb, "place": place, "words": "16"}).place

    assert read("announce", "2:0:1") == read("collect", "2:insurance:2") == Place(2)
    assert read("push", "2:0:1") == Place(2, "0", 1)
    for place in ("2:0:3", "0:0:1", "8:0", "2:bet-other", "2:dealer_bust", 7, "2:0:1:1"):
        with pytest.raises(BadMoveError):
            read("push", place)


@pytest.mark.parametrize("name", ["0", "hole", "exchange", "hand", "insurance"])
def test_a_houses_bet_may_have_the_name_of_another_place(name):
    bet = {"title": "<b>100%", "cards": "two", "lines": [{"pays": "4:1", "total": 20}]}
    house = house_with(side_bets={name: bet})
    spot = {"bet": "10", "side_bets": {name: "5"}, "actions": ["stand"]}
    tables = tables_of(house, {"cards": "KS 9D QH 9C", "spots": [spot]})
    paying = [(table, d.move) for table in tables for d in table.duties if d.move.verb is Verb.PAY]
    (table, side), (_table, hand) = paying
    assert (side.amount, hand.amount, hand.place) == (2000, 1000, Place(1))
    assert side.place != hand.place and Move.from_json(house, side.to_json()) == side
    assert "<small>&lt;b&gt;100%</small>" in felt_of(table)
