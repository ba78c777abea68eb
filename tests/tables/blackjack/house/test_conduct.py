import io
import json

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.errors import BlackjackError
from tables.blackjack.house.conduct import USUAL_PROCEDURE, FloorCall, Procedure
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import (
    POSSIBLE_REMEDIES,
    REMEDY_SETS,
    Irregularity,
    Remedy,
)
from tables.blackjack.moves import Act, Action, Bet
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS, Settlement
from tables.houserules.export import to_toml
from tables.houserules.presets import preset
from tables.lib.file_readers import read_rules_file
from tables.wording.floor_calls import OCCASIONS, floor_call
from tables.wording.irregularities import IRREGULARITIES, REMEDIES, SET_NAMES
from tables.wording.problems import explain_in_file
from tests.fixtures import house_with

JAPAN = preset("japan").house.procedure
FILE = """\
[procedure]
remedy_set = "japan"
over_maximum = "maximum_only"

[procedure.remedies]
one_card = "deal_last"

[procedure.floor_calls]
double_for_less = "approval"
color_up = "alert"
"""


def read(text):
    return read_rules_file(io.BytesIO(text.encode())).house()


@pytest.mark.parametrize(
    ("order", "spots"), [("in_turn", [5, 4, 3, 2, 1]), ("losers_first", [4, 1, 5, 3, 2])]
)
def test_the_order_of_taking_and_paying(order, spots):
    # Against 18: lose, win, push, lose, win.
    cards = parse_cards("TS TH TD TC KS KH 7S 9S 8S 7H 9H 8H")
    started = house_with(procedure={"pay_order": order}).start(Shoe(cards))
    bets = [Bet(spot, 1000) for spot in range(1, 6)]
    round = dealer.play(started, *bets, CLOSE_BETS, *(Act(bet.spot, Action.STAND) for bet in bets))
    settled = [step for step in round.log if isinstance(step, Settlement)]
    assert [step.spot for step in settled] == spots
    assert {step.spot: step.net for step in settled} == {1: -1000, 2: 1000, 3: 0, 4: -1000, 5: 1000}


def test_every_code_has_words_and_every_set_keeps_to_what_is_possible():
    assert set(IRREGULARITIES) == set(POSSIBLE_REMEDIES) == set(Irregularity)
    assert set(REMEDIES) == set().union(*POSSIBLE_REMEDIES.values()) == set(Remedy)
    assert set(SET_NAMES) == set(REMEDY_SETS)
    assert set(OCCASIONS) == set(FloorCall)
    assert not any(floor_call(call, {}).is_reworded for call in FloorCall)
    for remedies in REMEDY_SETS.values():
        assert all(remedy in POSSIBLE_REMEDIES[fault] for fault, remedy in remedies.items())


@pytest.mark.parametrize(
    ("fault", "in_time", "too_late"),
    [
        ("two_cards", "use_in_order", "void_round"),
        ("wrong_order", "reorder", "void_round"),
        ("offer_missed", "offer_late", "void_round"),
        ("dealer_overdraws", "next_card", "discard"),
        ("one_card", "void_hand", "void_hand"),
    ],
)
def test_a_remedy_may_turn_on_how_far_things_have_gone(fault, in_time, too_late):
    assert JAPAN.remedy_for(Irregularity(fault)) == in_time
    assert JAPAN.remedy_for(Irregularity(fault), gone_too_far=True) == too_late


def test_who_calls_the_floor():
    mends = Procedure(mended_by="dealer")
    assert USUAL_PROCEDURE.calls_floor_for(Irregularity.FACE_UP_CARD)
    assert not mends.calls_floor_for(Irregularity.FACE_UP_CARD)
    assert mends.remedy_for(Irregularity.HAND_SKIPPED) == "call_floor"
    assert mends.calls_floor_for(Irregularity.HAND_SKIPPED)
    assert not JAPAN.calls_floor_for(Irregularity.HAND_SKIPPED)
    assert JAPAN.calls_floor_for(Irregularity.WRONG_PAYOUT)


def test_a_file_changes_only_what_it_names_and_survives_export_and_storage():
    house = read(FILE)
    assert house.procedure.remedy_for(Irregularity.ONE_CARD) == "deal_last"
    assert house.procedure.remedy_for(Irregularity.EXPOSED_CARD) == "discard"
    assert house.procedure.remedy_for(Irregularity.OVER_MAXIMUM) == "maximum_only"
    approvals = {call for call in FloorCall if house.procedure.needs_approval(call)}
    assert approvals == {"double_for_less", "foreign_chips", "bet_at_limit"}
    assert read(to_toml("House", house)) == house
    assert House.from_mapping(json.loads(json.dumps(house.to_mapping()))) == house


def test_case_width_and_spaces_are_forgiven():
    assert read(FILE.upper().replace("JAPAN", " ｊａｐａｎ ")) == read(FILE)


def test_repeating_the_set_is_no_change_to_it():
    assert read(FILE.replace("deal_last", "void_hand")).procedure.remedies == {}


def test_a_version_stored_without_a_procedure_has_the_usual_one():
    stored = house_with().to_mapping()
    del stored["procedure"]
    assert House.from_mapping(stored).procedure == USUAL_PROCEDURE


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FILE.replace("deal_last", "discard"), "one_card: 'discard' is not one of: void_hand,"),
        (FILE.replace("japan", "macau"), "remedy_set: 'macau' is not one of:"),
        (FILE.replace("color_up", "colour_up"), "The nearest key is 'color_up'."),
        (FILE.replace('"approval"', "approval"), "line 9: The value in"),
        (FILE.replace('"approval"', "true"), "'double_for_less' does not belong here"),
        (FILE + "decks = 2", "'decks' does not belong here"),
        (FILE + 'pay_order = "in_turn"', "belongs under the heading [procedure]."),
        ('one_card = "deal_last"', "belongs under the heading [procedure.remedies]."),
        ('[calls]\nbuy_in = "alert"', "belongs under the heading [procedure.floor_calls]."),
        ("[procedure]\nremedies = 3", "remedies: "),
    ],
)
def test_faults_are_refused_by_name(text, words):
    with pytest.raises(BlackjackError) as caught:
        read(text)
    assert words in explain_in_file(caught.value)
