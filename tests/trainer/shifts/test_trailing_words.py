"""With automatic dealing a payout ends the round, and the words for it come in the next."""

from dataclasses import replace

import pytest

from tests.trainer.shifts.dealers import Dealer, one_spot, right_moves, start_shift, turns
from trainer.seat.dealing import Verdict
from trainer.seat.moves import Move, Verb
from trainer.seat.options import Automatic
from trainer.shifts import service


@pytest.mark.parametrize("automatic", [(Automatic.DEALING,), tuple(Automatic)])
@pytest.mark.parametrize(("words", "verdict"), [("35", Verdict.LET_PASS), ("45", Verdict.MISTAKE)])
def test_the_last_payout_may_be_said_after_it(
    monkeypatch, sign_in, alice, automatic, words, verdict
):
    plan = replace(one_spot(hole="TC"), automatic=automatic)
    shift = start_shift(monkeypatch, alice, plan, rounds=2)
    following = replace(one_spot(bet="10"), automatic=automatic)
    monkeypatch.setattr(service, "next_plan", lambda *_: following)
    Dealer(sign_in(alice), shift).make(*right_moves(shift), Move(Verb.SAY, words=words))

    assert shift.rounds.count() == 2
    assert turns(shift)[-1].graded.judgement.verdict is verdict
