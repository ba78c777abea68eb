from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.trainer.school.coursework import HARD, SHIFTS, assign, day, deal
from trainer.course.practice.asking import open_attempt, submit
from trainer.course.practice.modes import Practice
from trainer.course.trainee import Trainee
from trainer.drills.answers import Reply
from trainer.drills.marks import Mark
from trainer.models import SkillStanding
from trainer.school.assignments.standing import behind_in, meets, standings_of
from trainer.school.assignments.words import start_path
from trainer.school.models import Assignment, Enrolment, Exam, Sitting

SKILL = {"skill": "hand-total", "level": 1, "percent": 90}


def answers(right, wrong=0, level=1, milliseconds=2000):
    return [Mark(n < right, milliseconds, level) for n in range(right + wrong)]


@pytest.mark.parametrize(
    ("marks", "is_met"),
    [
        (answers(27, 3, level=2), True),
        (answers(30, level=3), True),
        (answers(26, 4, level=2), False),
        (answers(29, level=2), False),
        (answers(30, level=1), False),
        (answers(30, level=2, milliseconds=2001), False),
    ],
)
def test_a_skills_target(marks, is_met):
    assert meets(Assignment(level=2, percent=90, milliseconds=2000), marks) is is_met


def test_a_met_skill_stays_met_until_its_target_changes(enrolment, school_class, sign_in):
    assignment = assign(school_class, **SKILL)
    trainee = Trainee(enrolment.user_id, school_class.rule_set)
    SkillStanding.objects.create(**trainee.own, skill="hand-total", recent=answers(29))
    assert behind_in(school_class) == {enrolment.user_id: [assignment]}
    mode = Practice(trainee, trainee.course.skill("hand-total"), 1)
    attempt = open_attempt(mode, Random(1))
    submit(mode, attempt, Reply(attempt.key))
    standing = SkillStanding.objects.get()
    standing.recent = answers(10, 20)
    standing.save()
    teacher = sign_in(school_class.instructor)
    url = reverse("school:edit_assignment", args=[school_class.pk, assignment.pk])
    assert teacher.post(url, SKILL | {"due": day(-1)}).status_code == 302
    assert behind_in(school_class) == {}
    teacher.post(url, SKILL | {"due": day(-1), "percent": 95})
    assert behind_in(school_class) == {enrolment.user_id: [assignment]}


def test_only_finished_shifts_at_least_as_hard_count(enrolment, school_class):
    assign(school_class, **SHIFTS, options=HARD)
    for easier in ({"players": 2}, {"rounds": 3}, {"incident_percent": 10}):
        deal(enrolment, easier)
    deal(enrolment, mode="guided")
    deal(enrolment, summary={"is_finished": False, "percent": 100, "money_percent": 100})
    deal(enrolment, summary={"is_finished": True, "percent": 89, "money_percent": 100})
    deal(enrolment, summary={"is_finished": True, "percent": 100, "money_percent": 89})
    deal(enrolment, carried={"written": []})
    deal(enrolment, ended_at=timezone.now() - timedelta(1))
    Sitting.objects.create(
        exam=Exam.objects.create(school_class=school_class, terms={}),
        enrolment=enrolment,
        number=1,
        terms={},
        rule_version=school_class.rule_version,
        deadline=timezone.now(),
        shift=deal(enrolment, mode="audition"),
    )
    assert standings_of(enrolment.user_id, [school_class])[0].shifts == 0
    deal(enrolment)
    deal(enrolment, {"players": 7}, mode="audition")
    assert standings_of(enrolment.user_id, [school_class])[0].shifts == 2


def test_who_is_behind_takes_few_queries(enrolment, school_class, bob, django_assert_num_queries):
    overdue = [assign(school_class, **SKILL), assign(school_class, **SHIFTS, options=HARD)]
    assign(school_class, due=0, **SKILL)
    assign(school_class, **SKILL | {"skill": "a-skill-that-has-gone"})
    Enrolment.objects.create(school_class=school_class, user=bob)
    with django_assert_num_queries(6):
        assert behind_in(school_class) == {enrolment.user_id: overdue, bob.pk: overdue}


def test_a_due_date_names_its_time_zone(enrolment, school_class, sign_in, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    assign(school_class, due=1, **SKILL)
    assert "(Asia/Tokyo)" in sign_in(enrolment.user).get(reverse("school:home")).text
    settings.TIME_ZONE = "Etc/GMT-9"
    assert "(+09)" in sign_in(enrolment.user).get(reverse("school:home")).text


def test_what_is_due_first_comes_first(enrolment, school_class, sign_in):
    later, first = assign(school_class, 5, **SKILL), assign(school_class, 2, **SHIFTS, options=HARD)
    client = sign_in(enrolment.user)
    assert [each.assignment for each in client.get("/school/").context["to_do"]] == [first, later]
    course = client.get(reverse("trainer:course", args=[school_class.rule_set_id]))
    assert "1 shift in the dealer’s seat" in course.text
    preset = client.get(start_path(first)).context["form"].initial
    assert preset.items() >= (HARD | {"mode": "practice"}).items()


@pytest.mark.parametrize(("route", "fields"), [("skill", SKILL), ("shifts", SHIFTS | HARD)])
def test_setting_and_deleting(enrolment, school_class, other_instructor, sign_in, route, fields):
    teacher, url = (
        sign_in(school_class.instructor),
        f"/school/classes/{school_class.pk}/assignments/",
    )
    sound = fields | {"due": day(1)}
    for fault in ({"due": day(-1)}, {"percent": 101}, {"percent": ""}):
        form = teacher.post(f"{url}{route}/", sound | fault).context["form"]
        assert list(form.errors) == list(fault)
    assert sign_in(other_instructor).post(f"{url}{route}/", sound).status_code == 404
    for _ in range(2):
        teacher.post(f"{url}{route}/", sound)
    pk = Assignment.objects.get().pk
    assert "Met by 0 of 1" in teacher.get(url).text
    assert [teacher.post(f"{url}{pk}/delete/").status_code for _ in range(2)] == [302, 302]
    assert not Assignment.objects.exists()
