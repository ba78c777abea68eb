"""Money is marked by the stakes that fell due, however few mistakes an audition counts."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from tests.trainer.seat.plans import plan_of
from tests.trainer.shifts.dealers import HOUSE, Dealer, right_moves, start_shift
from trainer.models import Shift
from trainer.school.assignments.standing import standings_of
from trainer.school.exams.marking import result_of
from trainer.school.exams.terms import Audition, Terms
from trainer.school.exams.words import reasons
from trainer.school.models import SchoolClass
from trainer.seat.dealing import Mode
from trainer.seat.moves import MOVES_CHIPS, Move, Verb
from trainer.shifts.debrief.stakes import Stakes


def three_winners():
    bets = {1: "10", 2: "20", 3: "30"}
    return plan_of(HOUSE, "TS TH TD 7D 9S 9H 9D TC", bets, *((spot, "stand") for spot in bets))


@pytest.fixture
def summary_after(monkeypatch, alice, sign_in):
    def summary_after(mode, change):
        """`change` gives the moves that are made in place of the three payouts."""
        shift = start_shift(monkeypatch, alice, three_winners(), mode)
        dealer, moves = Dealer(sign_in(alice), shift), right_moves(shift)
        pays = [move for move in moves if move.verb in MOVES_CHIPS]
        first = moves.index(pays[0])
        dealer.make(*moves[:first], *change(pays), *moves[first + len(pays) :])
        shift.refresh_from_db()
        assert shift.summary["is_finished"]
        return shift.summary

    return summary_after


def wrong(pay):
    return Move.in_chips(Verb.PAY, pay.place, HOUSE.chips.stack(100))


@pytest.mark.parametrize(
    ("mode", "change", "right"),
    [
        (Mode.PRACTICE, lambda pays: pays, 3),
        (Mode.PRACTICE, lambda pays: [wrong(pays[0]), *pays], 2),
        (Mode.PRACTICE, lambda pays: [pays[1], *pays], 3),
        (Mode.PRACTICE, lambda pays: [Move(Verb.SHUFFLE), *pays], 2),
        (Mode.AUDITION, lambda pays: pays[::-1], 3),
        (Mode.AUDITION, lambda pays: [wrong(pays[0]), *pays], 2),
        (Mode.AUDITION, lambda pays: [pays[2], wrong(pays[1]), wrong(pays[0])], 1),
        (Mode.AUDITION, lambda pays: pays[2:], 1),
        (Mode.AUDITION, lambda pays: [], 0),
    ],
)
def test_stakes_settled_rightly_out_of_those_due(summary_after, mode, change, right):
    summary = summary_after(mode, change)
    assert (summary["stakes_right"], summary["stakes_due"]) == (right, 3)
    assert summary["money_percent"] == 100 * right // 3


def test_an_audition_fails_on_money_whatever_its_score(summary_after):
    terms = Terms((), Audition(3, 1, 0), minutes=10, pass_percent=85)
    result = result_of(terms, [], summary_after(Mode.AUDITION, lambda pays: pays[2:]))
    assert result["percent"] > 90 and result["failures"] == ["money"]
    assert "33%" in reasons(terms, result)[0]


def test_a_stored_shift_gets_its_mark_for_money_in_the_upgrade(summary_after, alice, instructor):
    summary = summary_after(Mode.AUDITION, lambda pays: pays[2:])
    shift = Shift.objects.get()
    earlier = {name: summary[name] for name in summary.keys() - Stakes().to_json().keys()}
    Shift.objects.update(summary=earlier)
    rules = {"rule_set": shift.rule_set, "rule_version": shift.rule_version}
    school_class = SchoolClass.objects.create(name="Old", instructor=instructor, **rules)
    school_class.enrolments.create(user=alice)
    school_class.assignments.create(
        shifts=1, mode="practice", percent=90, due=date.max, created_at=shift.started_at
    )
    assert standings_of(alice.pk, [school_class])[0].is_met
    import_module("trainer.school.migrations.0010_judge_stored_assignments").mark_money(apps, None)
    assert Shift.objects.get().summary == summary
    assert not standings_of(alice.pk, [school_class])[0].is_met
