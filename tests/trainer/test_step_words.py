from random import Random

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.moves import Act, Action, Bet, BetsOpen
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS, Void, VoidReason
from tests.fixtures import house_with
from tests.trainer.houses import HOUSES
from trainer.dealing.step_words import instruction, last_events, words_for
from trainer.drills.skills.procedure.stopped_rounds import round_for, states_from
from trainer.drills.skills.procedure.wrong_steps import gist


def instructions(house, shoe):
    """What a dealer is told through a round with one bet, until a player must choose."""
    round, told = house.start(shoe), []
    while not round.is_over and not round.choices:
        step = round.due[-1]
        words = words_for(house, round, step)
        assert words.reason
        told.append(words.instruction)
        round = dealer.apply(round, Bet(3, 1000) if step == BetsOpen() else step)
    return told


def test_a_round_in_the_houses_own_calls():
    house = house_with(calls={"no_more_bets": "Bets are closed"})
    assert instructions(house, Shoe(parse_cards("2C AS 9D KH 8C"), to_burn=1, cut=0)) == [
        "Burn a card",
        "Call “Place your bets”",
        "Wait for the bets",
        "Call “Bets are closed”",
        "Deal a card to spot 3",
        "Deal yourself a card face up",
        "Deal a card to spot 3",
        "Deal yourself a card face down",
        "Announce the blackjack on spot 3",
        "Pay spot 3 at 3:2",
        "Turn over the hole card",
        "Announce your total, 17",
        "Collect the cards from spot 3",
        "Collect your own cards",
        "Call “Shuffle” and shuffle the shoe",
    ]


def test_a_shoe_that_runs_out():
    shoe = Shoe(parse_cards("2C 9D"), position=1, discards=1)
    told = instructions(house_with(burn=0), shoe)
    assert told[4:8] == [
        "Shuffle the discards",
        "Deal yourself a card face up",
        "Call “No game” and void the round",
        "Return the bet on spot 3",
    ]


def test_a_drill_tells_amounts_in_the_houses_currency_and_which_split_hand_doubled():
    house = house_with(currency="$")
    moves = Bet(1, 1000), CLOSE_BETS, Act(1, Action.SPLIT), Act(1, Action.DOUBLE)
    round = dealer.play(house.start(Shoe(parse_cards("8C 9D 8S TH 3D TD 9C"))), *moves)
    assert "Spot 1, hand 1: doubles for $10." in last_events(house, round, 9)


def test_a_round_that_is_called_off():
    house = house_with()
    round = dealer.play(house.start(Shoe(parse_cards("2C 9D 5S 8H"))), Bet(1, 1000), CLOSE_BETS)
    assert "cannot go on" in words_for(house, round, Void(VoidReason.CALLED_OFF)).reason


@pytest.mark.parametrize("name", ["everything", "japan"])
def test_everything_due_has_words_and_steps_of_different_gists_read_differently(name):
    house, random = HOUSES[name], Random(name)
    for part in ("side_bets", "offers", "splits") * 8:
        round = round_for(house, part, random)
        for state in states_from(house, round, "last") if round else ():
            assert all(words_for(house, state, due).reason for due in state.due)
            read = {instruction(house, state, due) for due in state.due}
            assert len(read) == len({gist(due) for due in state.due})
