import pytest
from pytest_django.asserts import assertContains, assertNotContains

from casino.accounts.models import User
from tables.houserules.models import RuleSet
from tests.accounts import PASSWORD
from tests.trainer.school.briefings.dealers import SIX_TO_FIVE, decide, publish
from tests.trainer.school.coursework import TOTALS, answer, day
from tests.trainer.school.overview.classes import enrol, set_overdue, sit
from trainer.school.models import Enrolment
from trainer.school.records.certifying import issue


def test_a_trainee_signs_in_to_what_is_due_and_a_player_to_the_tables(client, enrolment, bob):
    def landing(username):
        return client.post("/accounts/login/", {"username": username, "password": PASSWORD}).url

    assert (landing("alice"), landing("bob")) == ("/school/", "/tables/")


def test_a_class_table_can_use_ones_own_copy_and_nobody_elses(
    sign_in, school_class, instructor, other_instructor
):
    RuleSet.objects.update(owner=instructor)

    assertContains(sign_in(instructor).get("/trainer/class-tables/"), "Rules of Spring intake")
    assertNotContains(sign_in(other_instructor).get("/trainer/class-tables/"), "Spring intake")


def needs(client):
    return [need.title for need in client.get("/school/").context["needs"]]


@pytest.mark.parametrize("role", ["instructor", "assessor", "compliance", "admin"])
def test_staff_sign_in_to_their_home_which_both_addresses_show(client, bob, role):
    User.objects.update(role=role)
    assert (
        client.post("/accounts/login/", {"username": "bob", "password": PASSWORD}).url == "/school/"
    )
    school, trainer = (client.get(path) for path in ("/school/", "/trainer/"))
    assert school.templates[0].name == trainer.templates[0].name
    assert ("Staff register" in school.text) == (role != "assessor")
    assert ("New class" in school.text) == (role in ("instructor", "admin"))


def test_an_instructors_home_follows_a_trainee_to_their_certificate(teacher, school_class, bob):
    assert needs(teacher) == ["This class has no trainees yet"]
    member = enrol(school_class, "h", "山田 花子")
    assert needs(teacher) == []
    overdue = set_overdue(school_class, TOTALS)
    assert needs(teacher) == ["1 trainee is behind"]
    overdue.delete()
    sit(member, 90)
    assert needs(teacher) == ["1 trainee is waiting for a table test"]
    test = {"tested_on": day(0), "checklist": [], "is_passed": True, "saved_by": bob}
    member.sign_offs.create(**test)
    assert needs(teacher) == ["山田 花子 has passed the table test, and has no certificate"]
    issue(school_class.instructor, member, day(365))
    assert needs(teacher) == []
    newer = publish(school_class, **SIX_TO_FIVE)
    assert needs(teacher) == ["The house has newer rules"]
    decide(teacher, school_class, "schedule", newer, day=day(3))
    assert needs(teacher) == ["1 person has yet to pass the briefing on the coming rules"]


def test_those_who_wait_for_a_test_are_counted_as_the_list_counts_them(
    sign_in, school_class, make_class, other_instructor
):
    assessed = make_class("Autumn")
    assessed.assessors.add(other_instructor)
    school_class.co_instructors.add(other_instructor)
    for each, name in [(school_class, "a"), (assessed, "b")]:
        sit(enrol(each, name, name), 90)
    client = sign_in(other_instructor)
    assert client.get("/school/assessing/").context["assessing"]["waiting"] == 2
    assert needs(client) == ["2 trainees are waiting for a table test"]


def test_a_compliance_officer_is_shown_what_has_lapsed(sign_in, enrolment, instructor, bob):
    User.objects.filter(pk=bob.pk).update(role="compliance")
    officer = sign_in(bob)
    test = {"tested_on": day(0), "checklist": [], "saved_by": instructor}
    enrolment.sign_offs.create(is_passed=True, **test)
    assert needs(officer) == []
    issue(instructor, enrolment, day(30))
    enrolment.sign_offs.create(is_passed=False, **test)
    assert needs(officer) == ["Certificate suspended", "Expires within 60 days"]


def test_a_trainees_home_has_their_classs_course_though_they_practised_under_other_rules(
    sign_in, enrolment, make_class
):
    elsewhere = Enrolment(school_class=make_class("Other"), user=enrolment.user)
    answer(elsewhere, TOTALS, right=1)
    home = sign_in(enrolment.user).get("/trainer/").context
    assert (home["rule_set"], home["class_count"]) == (enrolment.school_class.rule_set, 1)
