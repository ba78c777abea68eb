"""Stacked shifts, and a trainee who deals them by HTTP."""

from dataclasses import replace
from itertools import takewhile

from django.urls import reverse

from tables.houserules.models import RuleSet
from tables.houserules.versions import create_rule_set
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from tests.trainer.seat.plans import plan_of
from trainer.seat.dealing import Mode
from trainer.seat.grading import ahead
from trainer.seat.options import Options
from trainer.seat.places import Place
from trainer.shifts import service
from trainer.shifts.inputs import Device, Input
from trainer.shifts.replaying import moves_of

HOUSE = house_with(**PREMIUMS, **SIDE_BETS)


def one_spot(hole="9C", bet="35"):
    """A 19 that stands against a 7."""
    return plan_of(HOUSE, f"TS 7D 9H {hole} 2C 5D 5H", {1: bet}, (1, "stand"))


def seven_spots():
    """A pair that splits and doubles, insurance, 6-7-8, a blackjack, a bust, a double, a push."""
    plan = plan_of(
        HOUSE,
        "2S  8S TH 6S AS TC 5D AH AD  8H 9H 7D KD 6H 6C 2D 4C  3C TD 9S 8C KS 9D 5S 3H",
        {1: "25", 2: "40", 3: "15", 4: "35", 5: "10", 6: "115", 7: "5"},
        *[(1, "split"), (1, "double"), (1, "stand"), (2, "insurance"), (2, "stand")],
        *[(3, "hit"), (5, "hit"), (6, "double"), (7, "hit"), (7, "stand")],
        burn=1,
    )
    return replace(plan, stakes={**plan.stakes, Place(1, "pairs"): HOUSE.chips.stack(300)})


def start_shift(monkeypatch, user, plan, mode=Mode.PRACTICE, rounds=1, house=HOUSE):
    """Every round of it follows that plan."""
    monkeypatch.setattr(service, "next_plan", lambda *_: plan)
    version = create_rule_set(f"Rules {RuleSet.objects.count()}", house).current
    return service.start(
        user.pk, version, mode, Options(len({bet.spot for bet in plan.bets}), rounds)
    )


def seated_at(monkeypatch, user, plan, verb, mode=Mode.PRACTICE, house=HOUSE):
    """A shift that has been dealt as far as the first move with that verb."""
    shift = start_shift(monkeypatch, user, plan, mode, house=house)
    done = takewhile(lambda made: made.verb is not verb, right_moves(shift))
    service.apply(shift, [Input(n, made, Device.KEYS, 0) for n, made in enumerate(done, 1)])
    return shift


def right_moves(shift):
    """The rest of the present round."""
    return [duty.move for duty, _ in ahead(service.standing_of(shift).dealing.position)]


def turns(shift):
    return [turn for stored in shift.rounds.order_by("number") for turn in moves_of(shift, stored)]


def moves_made(shift):
    return [turn.graded.move for turn in turns(shift)]


def mistakes_made(shift):
    return [turn.graded.wrong for turn in turns(shift) if turn.graded.wrong]


def numbered(moves, first=1, milliseconds=0):
    return [
        {"sequence": n, "move": move.to_json(), "device": "keys", "milliseconds": milliseconds}
        for n, move in enumerate(moves, first)
    ]


class Dealer:
    def __init__(self, client, shift):
        self.client, self.shift = client, shift

    def url(self, name):
        return reverse(f"trainer:{name}", args=[self.shift.pk])

    def page(self):
        return self.client.get(self.url("shift"))

    def post(self, body, query=""):
        return self.client.post(self.url("shift_inputs") + query, body, "application/json")

    def send(self, inputs, query=""):
        return self.post({"inputs": inputs}, query).json()

    def make(self, *moves, milliseconds=0):
        self.shift.refresh_from_db()
        return self.send(numbered(moves, self.shift.sequence + 1, milliseconds))
