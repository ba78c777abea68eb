"""The skills that need a recheck are assigned, and doing them clears the mark."""

from django.urls import reverse

from tests.fixtures import class_under
from tests.trainer.learner import Learner
from tests.trainer.school.briefings.dealers import HITS, SIX_TO_FIVE
from tests.trainer.school.coursework import DRAWS, PAYOUTS, TOTALS, answer, day
from tests.trainer.school.overview.classes import certify, enrol, sign_off
from trainer.course.progress.mastery import Stage, masteries_of
from trainer.drills.marks import SCORED_ANSWERS
from trainer.models import Target
from trainer.school.assignments.standing import standings_of
from trainer.school.assignments.words import start_path
from trainer.school.overview.heat import as_trainee
from trainer.school.overview.readiness import readiness_of_one
from trainer.school.records import signing
from trainer.school.records.sheet import sheet_for


def to_do(enrolment):
    standings = standings_of(enrolment.user_id, [enrolment.school_class])
    return [each.assignment for each in standings if each.is_to_do]


def skills_to_do(enrolment):
    return sorted(each.skill for each in to_do(enrolment))


def marked(enrolment):
    masteries = masteries_of(as_trainee(enrolment.school_class, enrolment.user_id))
    names = {each.skill.name for each in masteries if each.stage is Stage.RECHECK}
    return sorted(names | {skill.name for skill in readiness_of_one(enrolment).to_recheck})


def test_each_gets_just_their_own_and_doing_it_clears_the_mark(
    manager, dealer, enrolment, school_class
):
    Target.objects.create(
        rule_set=school_class.rule_set, school_class=school_class, skill=PAYOUTS, percent=100
    )
    learning, untouched = (enrol(school_class, name) for name in ("learning", "untouched"))
    answer(enrolment, PAYOUTS)
    answer(enrolment, TOTALS, right=1)
    answer(learning, PAYOUTS, right=1)
    manager.adopt(**SIX_TO_FIVE)
    (recheck,), (easier,) = to_do(enrolment), to_do(learning)
    assert (recheck.skill, recheck.percent, recheck.due) == (PAYOUTS, 100, day(7))
    assert easier.level == 1 < recheck.level and to_do(untouched) == []

    dealer.take()
    assert start_path(recheck).replace("&", "&amp;") in dealer.client.get(dealer.address()).text
    learner = Learner(dealer.user, dealer.client, school_class.rule_set)
    learner.url = start_path(recheck)
    learner.page()
    for _each in range(SCORED_ANSWERS):
        assert learner.answer().status_code == 200
    assert marked(enrolment) == to_do(enrolment) == []


def test_a_certified_dealer_gets_every_changed_skill_once_however_often_the_rules_change(
    manager, enrolment, school_class, wait
):
    sign_off(enrolment)
    certify(enrolment)
    manager.adopt(**SIX_TO_FIVE)
    assert PAYOUTS in marked(enrolment) == skills_to_do(enrolment)
    wait(days=1)
    manager.adopt(blackjack_pays="1:1", **HITS)
    assert DRAWS in marked(enrolment) == skills_to_do(enrolment)
    assert school_class.assignments.count() == len(marked(enrolment))
    course = as_trainee(school_class, enrolment.user_id).course
    assert all(
        each.level == course.levels(course.skill(each.skill))[-1] for each in to_do(enrolment)
    )
    manager.adopt()
    assert readiness_of_one(enrolment).is_ready and not school_class.assignments.exists()


def test_a_graduate_is_rechecked_in_the_class_that_they_went_on_to(manager, enrolment, instructor):
    sign_off(enrolment)
    floor = manager.school_class = class_under(enrolment.school_class.rule_set, instructor, "Floor")
    moved, hired = floor.enrolments.create(user=enrolment.user), enrol(floor, "new")
    manager.adopt(**SIX_TO_FIVE)
    assert PAYOUTS in marked(moved) == skills_to_do(moved)
    assert marked(enrolment) == marked(hired) == to_do(hired) == []
    sign_off(moved)
    assert marked(moved) == []


def test_someone_who_moves_to_newer_rules_gets_theirs(manager, dealer, enrolment, instructor):
    answer(enrolment, PAYOUTS)
    floor = manager.school_class = class_under(enrolment.school_class.rule_set, instructor, "Floor")
    manager.adopt(**SIX_TO_FIVE)
    dealer.client.post(reverse("school:join", args=[floor.join_token]))
    assert skills_to_do(floor.members.get()) == [PAYOUTS]


def test_a_new_table_test_withdraws_the_rechecks_that_it_clears(manager, enrolment, instructor):
    untested = enrol(enrolment.school_class, "untested")
    answer(enrolment, PAYOUTS)
    sign_off(enrolment), sign_off(untested)
    manager.adopt(**SIX_TO_FIVE, **HITS)
    assert {PAYOUTS, DRAWS} <= set(skills_to_do(enrolment))
    marks = dict.fromkeys(sheet_for(enrolment).texts, "pass")
    signing.sign_off(
        instructor, enrolment, assessor="Pat", tested_on=day(0), marks=marks, is_passed=True
    )
    assert skills_to_do(enrolment) == marked(enrolment) == [PAYOUTS]
    assert DRAWS in skills_to_do(untested)
