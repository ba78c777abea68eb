from dataclasses import replace

import pytest
from django.urls import reverse

from tables.blackjack.house.chips import Pile
from tests.pages import words
from tests.trainer.seat.plans import move
from trainer.models import Shift
from trainer.seat.dealing import Mode
from trainer.seat.moves import Move, Verb
from trainer.shifts.debrief.report import Report

from .shifts import deal_a_round, moves_of_a_round, send

EIGHTEEN = move("announce", 2, words="18")
MISHEARD = Move(Verb.MISHEARD)


def say(words):
    return Move(Verb.SAY, words=words, is_spoken=True)


def in_ones(house):
    right = move("pay", 1, house=house, amount="15")
    return {right: replace(right, chips=(Pile(100, 15),))}


def deal_with(shift, right, *made):
    """One round, with those moves where `right` is due. Each of them takes ten seconds."""
    moves = list(moves_of_a_round(shift))
    at = moves.index(right)
    send(shift, moves[:at])
    send(shift, made, time_for=lambda made: 10_000)
    send(shift, moves[at + 1 :])
    return len(moves), at + 1


def marks(shift, name):
    return shift.summary["right_by_class"][name], shift.summary["mistakes_by_class"][name]


@pytest.mark.parametrize("mode", [Mode.PRACTICE, Mode.AUDITION])
def test_method_is_scored_apart_from_money_and_each_move_counts_once(start, house, mode):
    shift = start(mode, rounds=2)
    duties = len(list(moves_of_a_round(shift)))
    deal_a_round(shift, in_ones(house))
    deal_a_round(shift)
    summary = shift.summary
    assert (marks(shift, "money"), marks(shift, "method")) == ((4, 0), (1, 1))
    assert (summary["right"], summary["mistakes"]) == (2 * duties - 1, 1)
    assert (summary["money_percent"], summary["overpaid"]) == (100, 0)


def test_a_shift_begun_before_method_was_graded_claims_no_figure_for_it(start, house):
    shift = start(rounds=2)
    deal_a_round(shift)
    for name in ("proper", "spoken", "misheard", "excused"):
        del shift.carried["counted"][name]
    del shift.options["automatic"], shift.options["routines"]
    shift.save()
    deal_a_round(shift, in_ones(house))
    *_others, method = Report(shift).classes
    assert (method.right, method.mistakes, method.percent) == (None, 1, None)
    assert marks(shift, "money") == (4, 0)


def test_a_summary_from_before_method_and_voice_opens(start, sign_in, alice):
    shift = start()
    deal_a_round(shift)
    summary, options = shift.summary, shift.options
    del summary["spoken"], summary["misheard"], summary["unexcused"], options["automatic"]
    del summary["right_by_class"]["method"], summary["mistakes_by_class"]["method"]
    Shift.objects.update(summary=summary, options=options)
    page = words(sign_in(alice).get(reverse("trainer:debrief", args=[shift.pk])))
    assert "rounds an hour" in page and "Method" not in page and "Said aloud" not in page


@pytest.mark.parametrize(
    ("made", "lost"),
    [
        ((say("19"), MISHEARD, say("18")), 10_000),
        ((say("19"), say("18"), MISHEARD), 20_000),
        ((say("19"), say("20"), MISHEARD, say("18")), 20_000),
    ],
    ids=["at once", "once put right", "twice"],
)
def test_a_misheard_mistake_is_shown_and_kept_apart(start, sign_in, alice, made, lost):
    shift = start(Mode.PRACTICE)
    duties, at = deal_with(shift, EIGHTEEN, *made)
    summary, spent = shift.summary, shift.summary["milliseconds_by_work"]
    assert (summary["percent"], summary["spoken"]) == (100, len(made) - 1)
    assert summary["misheard"] == [{"round": 1, "move": at}]
    assert summary["unexcused"] == {"percent": 100 * (duties - 1) // duties, "money_percent": 100}
    assert spent["misheard"] == lost
    assert spent["mending"] == spent["incidents"] == 0
    client = sign_in(alice)
    page = words(client.get(reverse("trainer:debrief", args=[shift.pk])))
    assert "1 marked as misheard" in page and "Heard: “19”" in page
    still = words(client.get(reverse("trainer:shift_replay", args=[shift.pk, 1, at])))
    assert "marked this as misheard" in still and "Announce 18 on spot 2" in still


def test_an_amount_said_is_settling_and_a_held_touch_is_the_total_that_was_due(
    start, house, sign_in, alice
):
    shift, pay = start(Mode.PRACTICE, rounds=3), move("pay", 1, house=house, amount="15")
    deal_a_round(shift)
    usual = Shift.objects.get().carried["counted"]["spent"]
    deal_with(shift, pay, pay, say("15"))
    _duties, at = deal_with(shift, EIGHTEEN, Move(Verb.REVEAL, follows_doubt=True), say("18"))
    spent = shift.summary["milliseconds_by_work"]
    assert spent["settling"] - 3 * usual["settling"] == 19_000
    assert spent["totals"] - 3 * usual["totals"] == 19_000
    still = sign_in(alice).get(reverse("trainer:shift_replay", args=[shift.pk, 3, at]))
    assert "held back and not made" in words(still)
