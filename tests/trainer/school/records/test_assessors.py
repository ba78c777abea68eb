import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from casino.accounts.models import Role, User
from tests.pages import words
from tests.trainer.school.overview.classes import certify, enrol, sign_off, sit
from tests.trainer.school.teaching.writing import Screen
from trainer.school.models import Exam, Recertification, SignOff
from trainer.school.records import candidates


@pytest.fixture
def assessor(school_class):
    named = {"display_name": "Mori", "full_name": "森 健一"}
    user = User.objects.create_user("mori", role=Role.ASSESSOR, **named)
    school_class.assessors.add(user)
    return user


@pytest.fixture
def phone(sign_in, assessor):
    return sign_in(assessor)


def fill_in(phone, enrolment):
    screen = Screen(phone, reverse("school:assess", args=[enrolment.pk]))
    screen.boxes |= dict.fromkeys(re.findall(r'name="(item-[^"]+)"', screen.page.text), "met")
    screen.boxes["result"] = "passed"
    return screen


def listed(phone, **query):
    found = phone.get(reverse("school:assessing"), query).context["assessing"]["candidates"]
    return [(each.name, each.is_waiting) for each in found]


def test_a_test_is_recorded_once_under_their_own_name(phone, assessor, enrolment):
    screen = fill_in(phone, enrolment)
    for _tap in range(2):
        assert screen.save({"assessor": "The boss"}).url == reverse("school:assessing")
    saved = SignOff.objects.get()
    assert (saved.assessor, saved.assessor_account) == ("森 健一", assessor)


def test_the_same_test_again_is_a_new_one_for_a_recertification(phone, enrolment, instructor):
    screen, exam = fill_in(phone, enrolment), sit(enrolment, 90).exam
    screen.save()
    enrolment.recertifications.create(exam=exam, due=timezone.localdate(), started_by=instructor)
    assert listed(phone) == [(enrolment.user.name, True)]
    screen.save()
    assert listed(phone) == [(enrolment.user.name, False)]


def test_a_change_of_role_decides_whether_they_still_assess(phone, assessor, enrolment):
    answers = {}
    for role in (Role.INSTRUCTOR, Role.COMPLIANCE, Role.PLAYER):
        User.objects.filter(pk=assessor.pk).update(role=role)
        answers[role] = phone.get(reverse("school:assess", args=[enrolment.pk])).status_code
    assert answers == {Role.INSTRUCTOR: 200, Role.COMPLIANCE: 403, Role.PLAYER: 403}


def test_nobody_records_their_own_test(phone, assessor, school_class, instructor, record_test):
    own = school_class.enrolments.create(user=assessor)
    assert listed(phone, q="mori") == []
    assert phone.post(reverse("school:assess", args=[own.pk])).status_code == 404
    assert "Someone else must" in words(
        record_test(school_class.enrolments.create(user=instructor))
    )
    assert not SignOff.objects.exists()


def test_they_see_their_own_tests_and_nothing_else(phone, school_class, record_test):
    trainee = enrol(school_class, "yui@casino.test", "Yui")
    User.objects.filter(pk=trainee.user_id).update(email="home@casino.test")
    sit(trainee, 93, "Finals")
    record_test(trainee, remarks="The instructor’s view")
    certify(trainee)
    fill_in(phone, trainee).save({"remarks": "My view"})
    routes = [("assessing",), ("assess", trainee.pk), ("assessed",)]
    shown = [words(phone.get(reverse(f"school:{name}", args=ids))) for name, *ids in routes]
    assert ["My view" in each for each in shown] == [False, True, True]
    for secret in ("93", "Finals", "instructor’s view", "Pit Boss", "casino.test", "valid certif"):
        assert secret not in " ".join(shown)


def test_a_trainee_who_leaves_meanwhile_gets_no_test_and_the_marks_stay(phone, enrolment):
    screen = fill_in(phone, enrolment)
    enrolment.leave()
    assert "no longer in a running class" in words(screen.save({"remarks": "Neat"}))
    assert (screen.boxes["remarks"], screen.boxes["item-deal"]) == ("Neat", ["met"])
    assert not SignOff.objects.exists()
    assert [ask(screen.url).status_code for ask in (phone.get, phone.post)] == [404, 404]


def test_those_who_wait_come_first(phone, school_class, instructor, make_class, monkeypatch):
    names = ["new", "failed", "half", "done", "retake", "ready", "renewing", "renewed"]
    who = {name: enrol(school_class, f"e{n}", name) for n, name in enumerate(names)}
    enrol(make_class("Another"), "stranger")
    sit(who["failed"], 50, "One")
    sit(who["half"], 90, "One")
    for name in names[3:]:
        sit(who[name], 90, "One")
        sit(who[name], 90, "Two")
    for name in ("done", "retake", "renewing", "renewed"):
        sign_off(who[name])
    sign_off(who["retake"], is_passed=False)
    due = timezone.localdate() + timedelta(9)
    for name in ("renewing", "renewed"):
        Recertification.objects.create(
            enrolment=who[name], exam=Exam.objects.first(), due=due, started_by=instructor
        )
    sign_off(who["renewed"])

    monkeypatch.setattr(candidates, "TRAINEES_A_PAGE", 4)
    assert listed(phone) == [("renewing", True), ("retake", True), ("ready", True), ("new", False)]
    assert listed(phone, page=2) == [(n, False) for n in ("failed", "half", "done", "renewed")]
    named = {"display_name": "Yui", "full_name": "佐藤 結衣", "reading": "サトウ ユイ"}
    school_class.enrolments.create(user=User.objects.create_user("7", **named))
    assert listed(phone, q="さとう") == listed(phone, q="佐藤結衣") == [("佐藤 結衣", False)]
