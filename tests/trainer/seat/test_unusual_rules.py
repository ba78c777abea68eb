"""The rules and the conduct that few houses have, as the seat deals and grades them."""

from random import Random

import pytest

from tables.blackjack.steps import Announce, Burn, FeedShuffler, Reveal, Shuffle
from tests.fixtures import house_with
from tests.trainer.seat.backed import published, tables_of
from tests.trainer.seat.crowded import felt_of
from tests.trainer.seat.plans import move, plan_of, up_to
from trainer.seat.dealing import Dealing, Mode, Verdict
from trainer.seat.diagnosis import diagnose
from trainer.seat.grading import ahead
from trainer.seat.incidents import INCIDENTS
from trainer.seat.mistake_words import mistake_words
from trainer.seat.moves import SEAT_CALLS, call
from trainer.seat.planning.exercises import UnfitError, checked, plan_for
from trainer.seat.planning.planting import played_out, with_incident
from trainer.seat.position import Position
from trainer.shifts.advice import advice_for


def judged(position, made):
    return Dealing(position, Mode.PRACTICE).judge(made)


def code_of(position, made):
    return diagnose(position, judged(position, made).wrong).code


def test_a_22_that_pushes_has_its_own_call_and_is_no_bust():
    house = house_with(dealer_22="push")
    start = Position.start(house, plan_of(house, "TS TD 9H 2C KC", {1: "10"}))
    calling = up_to(start, lambda duty: isinstance(duty.step, Announce) and duty.step.pushes)
    for said in (call("dealer_pushes"), move("announce", 0, words="22")):
        assert judged(calling, said).verdict is Verdict.RIGHT
    settling = calling.after(calling.duties[0])
    assert judged(settling, call("dealer_pushes")).verdict is Verdict.HARMLESS
    assert judged(settling, move("push", 1)).verdict is Verdict.RIGHT
    assert code_of(calling, call("dealer_busts")) == "bust_on_22"
    assert code_of(settling, call("dealer_busts")) == "bust_on_22"
    assert code_of(settling, move("pay", 1, house=house, amount="10")) == "bust_on_22"


def test_nothing_tells_of_an_unchecked_hole_card():
    house = house_with(peek_under="ace", side_bets=published("twenty"))
    spot = {"bet": "10", "side_bets": {"twenty": "5"}, "actions": ["stand"]}
    tries = [
        *map(call, SEAT_CALLS),
        *(move("announce", 0, words=words) for words in ("blackjack", "21", "19", "10")),
        *(move(verb, 1, part) for verb in ("take", "push") for part in ("0", "bet-twenty")),
        move("pay", 1, house=house, amount="10"),
        *(move("peek"), move("reveal"), move("deal", 0), move("collect", 1)),
    ]

    def seen(hole):
        for table in tables_of(house, {"cards": f"QH KD QH {hole}", "spots": [spot]}):
            if Reveal() in table.round.log:
                return
            wrongs = (judged(table, made).wrong for made in tries)
            yield felt_of(table, is_guided=True), [w and mistake_words(table, w) for w in wrongs]

    assert list(seen("AS")) == list(seen("9S"))


def test_a_bust_that_waits_may_be_neither_taken_nor_collected():
    house = house_with(hole_card="none", blackjack_takes="one_bet")
    plan = plan_of(house, "8S TD 8H 6C KC 9S AS", {1: "10"}, (1, "split"), (1, "hit"), (1, "stand"))
    waiting = up_to(Position.start(house, plan), lambda duty: duty.move == move("deal", 1, "1"))
    assert code_of(waiting, move("take", 1)) == "bust_too_soon"
    assert code_of(waiting, move("collect", 1)) == "collected_early"
    assert played_out(waiting).round.spot(1).net == -1000


def test_guided_says_that_a_bust_waits_as_soon_as_it_is_called():
    house = house_with(hole_card="none", blackjack_takes="one_bet")
    plan = plan_of(house, "8S TD 8H 6C KC 9S AS", {1: "10"}, (1, "split"), (1, "hit"), (1, "stand"))
    told = [
        (table.made[-1].move.words, advice.due.reason)
        for _duty, table in ahead(Position.start(house, plan))
        if (advice := advice_for(Dealing(table, Mode.GUIDED))) and "Leave the" in advice.due.reason
    ]
    [(called, reason)] = told
    assert called == "24" and reason.startswith("Leave the bust on spot 1 as it is.")


def planted(house, plan, incident):
    plan, _round = with_incident(house, plan, INCIDENTS[incident], plan.decide, Random(0))
    return up_to(Position.start(house, plan), lambda duty: duty.incident)


def test_insurance_is_too_much_only_above_the_whole_bet_where_that_is_the_limit():
    procedure = {"remedy_set": "japan", "mended_by": "dealer"}
    house = house_with(insurance_limit="full", procedure=procedure)
    plan = plan_of(house, "TS AD 9H 9C", {1: "20"}, (1, "insurance"), (1, "stand"))
    position = planted(house, plan, "over_insurance")
    duty = position.duties[0]
    assert sum(pile.amount for pile in position.planted.chips) - duty.move.amount == 2000
    assert duty.words().reason.startswith("This insurance is more than the bet.")


def test_a_stand_on_11_is_refused_where_it_must_be_hit():
    house = house_with(must_hit_11=True)
    plan = plan_of(house, "5S 9D 6H 9C TC", {1: "20"}, (1, "hit"))
    position = planted(house, plan, "forbidden_request")
    assert (position.planted.request, position.duties[0].move) == ("stand", move("refuse", 1))


def test_an_exercise_is_dealt_with_the_houses_conduct():
    house = house_with(shuffler="continuous", procedure={"burn_at_relief": True})
    written = {"cards": "TS 9D 9H 9C", "spots": [{"bet": "10", "actions": ["stand"]}]}
    start = Position.start(house, plan_for(house, written, is_first=True))
    assert "takes over the table" in start.duties[0].words().reason
    assert "New dealer" in felt_of(start)
    feeding = up_to(start, lambda duty: duty.step == FeedShuffler())
    assert "Cut card" not in felt_of(feeding)
    assert judged(feeding, move("shuffle")).verdict is Verdict.RIGHT
    assert judged(feeding, call("floor")).wrong
    round = played_out(start).round
    assert (round.log.count(Burn()), round.spot(1).net) == (1, 1000) and Shuffle() not in round.log
    assert Burn() not in tables_of(house, written)[-1].round.log


def test_a_new_shoes_burn_is_not_told_as_a_new_dealers():
    house = house_with()
    start = Position.start(house, plan_of(house, "2S TS 9D 9H 9C", {1: "10"}, burn=1))
    assert start.duties[0].words().reason.startswith("After a shuffle")
    assert "New shoe" in felt_of(start)


def test_an_exercise_must_fit_the_spots_and_each_backer_the_bet_step():
    spot = {"bet": "10", "actions": ["stand"]}
    with pytest.raises(UnfitError, match="spots"):
        checked(house_with(spots=1), {"cards": "TS TH 9D 9H 9S 9C", "spots": [spot, spot]}, 1)
    backed = {"cards": "TS 9D 9H 9C", "spots": [{**spot, "behind": [{"bet": "12"}]}]}
    with pytest.raises(UnfitError, match="spot 1, backer 1, bet"):
        checked(house_with(bettors_per_spot=2, bet_step="5"), backed, 1)
