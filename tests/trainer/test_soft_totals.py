"""The engine decides how a soft total is called, and everything that shows one agrees."""

import pytest

from tables.blackjack.cards import format_cards
from tables.blackjack.steps import Announce
from tables.blackjack.view import public_view
from tables.felt.of_round import felt_of
from tests.fixtures import house_with
from tests.trainer.seat.plans import plan_of
from trainer.dealing.step_words import instruction
from trainer.drills.skills.cards.dealer_draws import DealerDraws
from trainer.seat.grading import ahead
from trainer.seat.position import Position
from trainer.seat.scene import scene_of
from trainer.templatetags.seat_felt import total_told

CASES = {
    "the dealer stands on soft 17": ({}, "TS 6D 9H AC", [], 0, 2, "17"),
    "the dealer hits soft 17": ({"dealer_hits_soft_17": True}, "TS 6D 9H AC 2S", [], 0, 2, "7/17"),
    "the dealer has no hand to draw against": ({}, "TS 5D 6H AC", ["surrender"], 0, 2, "16"),
    "a player may draw": ({}, "AS 9D 6H TC", [], 1, 2, "7/17"),
    "a soft 21 of three cards": ({}, "AS 9D 6H TC 4S", ["hit"], 1, 3, "21"),
    "a soft 21 that may go on": ({"five_under": "1:1"}, "AS 9D 6H TC 4S", ["hit"], 1, 3, "21"),
    "a double": ({}, "AS 9D 3H TC 4S", ["double"], 1, 3, "18"),
    "a split ace": ({}, "AS 9D AH TC 6S 9S", ["split"], 1, 2, "17"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_seat_the_drills_and_the_felt_make_the_same_call(case):
    rules, cards, actions, spot, held, call = CASES[case]
    house = house_with(**rules)
    plan = plan_of(house, cards, {1: 10}, *((1, action) for action in actions))

    def hand(round):
        return round.spot(1).hands[0].cards if spot else round.dealer

    duty, after = [
        (duty, after)
        for duty, after in ahead(Position.start(house, plan))
        if isinstance(duty.step, Announce)
        and (duty.step.spot, duty.step.hand, len(hand(duty.round))) == (spot, 0, held)
    ][-1]
    words = call.replace("/", " or ")
    scene = scene_of(Position(house, duty.round), {}, is_guided=True)

    assert duty.step.call.written == duty.move.words == call
    assert instruction(house, duty.round, duty.step) in (
        f"Announce your total, {words}",
        f"Announce {words} on spot 1",
        f"Announce {words} on hand 1 of spot 1",
    )
    assert total_told(scene.felt.spots[0].hands[0] if spot else scene.felt.dealer) == words
    if "/" not in call:
        felt = felt_of(house, public_view(after.round), is_told=True)
        shown = felt.spots[0].hands[0] if spot else felt.dealer
        assert shown.totals[-1].item.written == call
    if "soft 17" in case:
        given = {"cards": format_cards(hand(duty.round))}
        counted = DealerDraws().explain(house, "soft_17", given)[0][1]
        assert counted.things[-1].caption == words
