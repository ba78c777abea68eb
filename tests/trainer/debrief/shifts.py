"""Shifts of stacked rounds, dealt through the service by a dealer who slips where told to."""

from datetime import timedelta

from django.utils import timezone

from tests.trainer.seat.plans import move, plan_of
from trainer.models import Shift
from trainer.seat.dealing import Mode
from trainer.seat.grading import ahead
from trainer.seat.options import Options
from trainer.shifts import service
from trainer.shifts.inputs import Device, Input


def two_spots(house):
    """Spot 1 has a blackjack on 10, spot 2 draws to 18 on 25, and the dealer stands on 19."""
    return plan_of(house, "AS 9H 9D KS 4C TC 5D 2C 2D 2H", {1: "10", 2: "25"}, (2, "hit"))


def three_mistakes(house):
    """What is done in place of a right move: one slip each of procedure, money and call."""
    return {
        move("collect", 2): move("burn"),
        move("pay", 1, house=house, amount="15"): move("pay", 1, house=house, amount="20"),
        move("announce", 2, words="18"): move("announce", 2, words="17"),
    }


def start(monkeypatch, user, rule_set, plan, mode=Mode.AUDITION, rounds=1):
    monkeypatch.setattr(service, "next_plan", lambda *_: plan)
    options = Options(players=len(plan.bets), rounds=rounds)
    return service.start(user.pk, rule_set.current, mode, options)


def moves_of_a_round(shift, instead=None):
    """Outside an audition, a wrong move is then put right."""
    for duty, _table in ahead(service.standing_of(shift).dealing.position):
        wrong = (instead or {}).get(duty.move)
        if wrong:
            yield wrong
        if not wrong or shift.mode != Mode.AUDITION:
            yield duty.move


def send(shift, moves, device=Device.KEYS, time_for=lambda move: 1000):
    inputs = [Input(shift.sequence + n, m, device, time_for(m)) for n, m in enumerate(moves, 1)]
    taken = timedelta(milliseconds=sum(each.milliseconds for each in inputs))
    Shift.objects.filter(pk=shift.pk).update(heard_at=timezone.now() - taken)
    service.apply(shift, inputs)


def deal_a_round(shift, instead=None, **options):
    send(shift, list(moves_of_a_round(shift, instead)), **options)
