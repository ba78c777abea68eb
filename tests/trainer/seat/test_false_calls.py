"""A call that is not true is explained, and one that is true is no mistake."""

import pytest

from tests.fixtures import house_with
from tests.trainer.seat.plans import move, plan_of, up_to
from trainer.seat.dealing import Dealing, Mode, Verdict
from trainer.seat.mistake_words import mistake_words
from trainer.seat.moves import MOVES_CHIPS, call
from trainer.seat.position import Position
from trainer.shifts.advice import advice_for


@pytest.mark.parametrize(
    ("last_card", "said", "why"),
    [
        ("KC", call("dealer_busts"), "At this house your 22 is no bust"),
        ("6C", call("dealer_busts"), "You have 18, which is no bust."),
        ("6C", call("dealer_pushes"), "You have 18, not 22."),
        ("6C", call("dealer_blackjack"), "You do not have blackjack."),
        ("6C", call("insurance"), "That call does not fit"),
        ("6C", move("announce", 1, words="21"), "These cards add up to 19."),
        ("6C", move("announce", 5, words="19"), "There is no hand there"),
    ],
)
def test_advice_and_debrief_begin_with_why_a_call_was_false(last_card, said, why):
    house = house_with(dealer_22="push")
    plan = plan_of(house, f"TS TD 9H 2C {last_card}", {1: "10"})
    settling = up_to(Position.start(house, plan), lambda duty: duty.move.verb in MOVES_CHIPS)
    stopped, graded = Dealing(settling, Mode.PRACTICE).then(said)
    assert mistake_words(settling, graded.wrong).why.startswith(why)
    assert advice_for(stopped).due.reason.startswith(why)


def test_a_pairs_total_is_true_until_the_card_after_the_split():
    house = house_with()
    plan = plan_of(house, "8S 9D 8H 9C 3C TS TH", {1: "10"}, (1, "split"))
    called = move("announce", 1, words="16")
    calling = up_to(Position.start(house, plan), lambda duty: duty.move == called)
    split, _graded = Dealing(calling, Mode.PRACTICE).then(called)
    assert len(split.position.round.spot(1).hands) == 2
    assert split.judge(called).verdict is Verdict.HARMLESS
    assert split.judge(move("announce", 1, words="17")).verdict is Verdict.MISTAKE
    dealt, _graded = split.then(move("deal", 1))
    assert dealt.judge(called).verdict is Verdict.MISTAKE
