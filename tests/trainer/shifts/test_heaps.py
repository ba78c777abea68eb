"""Any rules that the editor accepts can be dealt, however many chips they call for."""

import pytest

from tables.blackjack.money import format_amount
from tables.houserules.versions import create_rule_set
from tests.trainer.houses import HEAPS
from tests.trainer.seat.plans import plan_of
from tests.trainer.shifts.dealers import Dealer, mistakes_made, right_moves, start_shift
from trainer.seat.dealing import Mode
from trainer.seat.moves import LARGEST_PAYOUT
from trainer.seat.options import Crowd, Options
from trainer.shifts import service
from trainer.shifts.controls import presses_for


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", HEAPS)
def test_a_shift_with_incidents_is_dealt_in_few_presses(sign_in, alice, name):
    house, options = HEAPS[name], Options(3, 3, Crowd.WILD, incident_percent=100)
    shift = service.start(alice.pk, create_rule_set(name, house).current, Mode.GUIDED, options)
    dealer = Dealer(sign_in(alice), shift)
    for _ in range(options.rounds):
        moves = right_moves(shift)
        assert max(len(list(presses_for(house, move))) for move in moves) <= 20
        answer = dealer.make(*moves)
    assert not mistakes_made(shift)
    assert dealer.client.get(answer["goTo"]).status_code == 200


def test_the_largest_payout_there_can_be_is_taken(monkeypatch, sign_in, alice):
    house = HEAPS["one tiny chip"]
    bets = {1: format_amount(house.limits.most)}
    plan = plan_of(house, "6S 7D 7S TC 8S", bets, (1, "double"))
    shift = start_shift(monkeypatch, alice, plan, house=house)
    moves = right_moves(shift)
    assert max(move.amount or 0 for move in moves) * 2 >= LARGEST_PAYOUT
    assert Dealer(sign_in(alice), shift).make(*moves)["goTo"]
    assert not mistakes_made(shift)
