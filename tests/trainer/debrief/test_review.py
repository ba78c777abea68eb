from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from tests.fixtures import PREMIUMS, house_with
from tests.trainer.seat.plans import move, plan_of, random_round, up_to
from trainer.course.recording import record
from trainer.course.review import due_kinds
from trainer.course.trainee import Trainee
from trainer.drills.course import Course, all_skills
from trainer.drills.marks import Mark
from trainer.models import DayTally, KindStanding, SkillStanding
from trainer.seat.diagnosis import diagnose
from trainer.seat.grading import ahead, wrong_move_of
from trainer.seat.incidents import INCIDENTS
from trainer.seat.mistake_words import mistake_words
from trainer.seat.moves import Verb
from trainer.seat.position import Position

from .shifts import deal_a_round, three_mistakes

HOUSE = house_with(**PREMIUMS)


def due(user, rule_set):
    kinds = due_kinds(Trainee(user.pk, rule_set), timezone.now())
    return {(skill.name, kind.name) for skill, kind in kinds}


def test_mistakes_fall_due_for_a_trainee_who_never_drilled(start, house, alice, bob, rule_set):
    deal_a_round(start(), three_mistakes(house))
    assert due(alice, rule_set) == {
        ("blackjack-payout", "even_pile"),
        ("hand-total", "three_cards"),
        ("next-step", "clearing"),
    }
    assert due(bob, rule_set) == set()
    assert not SkillStanding.objects.exists()
    assert not DayTally.objects.exists()


def test_a_known_kind_comes_back_with_its_scores_untouched(start, house, alice, rule_set):
    trainee, earlier = Trainee(alice.pk, rule_set), timezone.now() - timedelta(days=1)
    skill, kind = trainee.course.find("hand-total", "three_cards")
    KindStanding.objects.create(**trainee.own, skill=skill.name, kind=kind.name, due=earlier.date())
    record(trainee, skill, kind, Mark(level=1, is_right=True, milliseconds=900), 900, earlier)
    assert due(alice, rule_set) == set()

    def scores():
        kinds = KindStanding.objects.filter(skill=skill.name).values("answered", "right", "recent")
        return list(kinds), list(SkillStanding.objects.values()), list(DayTally.objects.values())

    before = scores()
    deal_a_round(start(), three_mistakes(house))
    assert ("hand-total", "three_cards") in due(alice, rule_set)
    assert scores() == before


def pay(amount):
    return move("pay", 1, house=HOUSE, amount=amount)


HIT = (1, "hit")


@pytest.mark.parametrize(
    ("cards", "decisions", "right", "wrong", "drill"),
    [
        ("TS 9H 9D TC", [], move("push", 1), pay("10"), "hand-result equal"),
        ("TS 9H 8D TC", [], move("take", 1), move("push", 1), "hand-result one_point"),
        ("TS 9H TD TC", [], pay("10"), pay("15"), "read-stack plain_stack"),
        ("TS 9H TD TC", [], pay("10"), move("collect", 1), "hand-result one_point"),
        ("TS 9H TD 8C", [], pay("10"), move("deal", 0), "dealer-draws two_cards"),
        ("TS 9H TD 7C 5C", [], move("reveal"), move("burn"), "next-step dealer"),
        ("6S 9H 5D TC TD", [(1, "double")], pay("20"), pay("10"), "doubles-splits double_wins"),
        ("6S 9H 7D TC 8D", [HIT], Verb.PAY, pay("1"), "premium-hands six_seven_eight"),
        ("AS 9H 6D TC", [], Verb.ANNOUNCE, move("announce", 1, words="7"), "hand-total soft_call"),
        ("TS 9H 9D TC", [], move("deal", 0), move("deal", 2), "dealing-order deal"),
        ("TS 9H 9D TC", [], Verb.CALL, move("call", words="void"), "calls round"),
    ],
)
def test_a_mistake_leads_to_the_drill_that_fits(cards, decisions, right, wrong, drill):
    start = Position.start(HOUSE, plan_of(HOUSE, cards, {1: "10"}, *decisions))
    position = up_to(start, lambda duty: right in (duty.move, duty.move.verb))
    mistake = diagnose(position, wrong_move_of(position, wrong))
    assert Course(HOUSE).drill_for(mistake) == tuple(drill.split())


def test_every_incident_has_a_drill():
    for skill, kind in (incident.drill for incident in INCIDENTS.values()):
        assert kind in [each.name for each in all_skills()[skill].kinds], skill


@pytest.mark.parametrize(("seed", "incident"), list(enumerate([*INCIDENTS] * 2)))
def test_any_mistake_has_words_and_names_real_drills(seed, incident):
    house, plan = random_round(seed, incident)
    steps, random = list(ahead(Position.start(house, plan))), Random(seed)
    for _duty, position in steps[:-1]:
        near = position.duties[0].move
        near = replace(near, words="2") if near.verb is Verb.ANNOUNCE else replace(near, amount=1)
        for wrong in (near, random.choice(steps)[0].move):
            if position.duty_done_by(wrong) or (wrong.amount and not wrong.chips):
                continue
            mistake = wrong_move_of(position, wrong)
            words = mistake_words(position, mistake)
            assert all((words.done, words.due, words.why))
            for skill, kind in diagnose(position, mistake).drills:
                assert kind in [each.name for each in all_skills()[skill].kinds], skill
