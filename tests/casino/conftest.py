"""A cast and a path for every route, for the tests that walk them all."""

import re
from uuid import uuid4

import pytest
from django.contrib import admin as django_admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse
from django.utils import timezone

from casino.accounts.models import Role, SiteSettings, User
from tables.houserules.analysis import analyses
from tables.houserules.models import Draft
from tables.live.management import open_table
from tables.models import Table
from tests.casino.every_route import SKILL
from tests.fixtures import class_under
from tests.trainer.debrief import shifts
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.classtables.service import open_class_table
from trainer.models import Exercise, HouseQuestion, Lesson, Picture, Sprint
from trainer.school import journal
from trainer.school.links import Source, activation_path
from trainer.school.models import Assignment, Enrolment, FeedToken, Plan, Recertification, SignOff
from trainer.school.plans.saving import save_plan
from trainer.school.records.certifying import issue


@pytest.fixture
def people(alice, bob, instructor, admin, make_rule_set):
    other = User.objects.create_user("other", display_name="Other", role=Role.INSTRUCTOR)
    rules = make_rule_set("Other rules")
    other_class = class_under(rules, other, "Autumn")
    # Teaching the trainee in one class must not open their records in another.
    Enrolment.objects.create(school_class=other_class, user=alice)
    return {
        "player": bob,
        "trainee": alice,
        "instructor": instructor,
        "other instructor": other,
        "colleague": User.objects.create_user("col", display_name="Col", role=Role.INSTRUCTOR),
        "admin": admin,
    } | {
        who: User.objects.create_user(who.replace(" ", "-"), display_name=who.title(), role=role)
        for who, role in [
            ("second instructor", Role.INSTRUCTOR),
            ("assessor", Role.ASSESSOR),
            ("other assessor", Role.ASSESSOR),
            ("compliance officer", Role.COMPLIANCE),
        ]
    }


@pytest.fixture
def path_of(people, make_rule_set, player, stack, sign_in, monkeypatch, settings):
    """Gives a route's path, with real objects in it."""
    settings.EMAIL_HOST = "mail.test"
    trainee, instructor, today = people["trainee"], people["instructor"], timezone.localdate()
    rules = make_rule_set()
    # The presets' page would wait for an analysis of each, and no figure is read here.
    analysis = analyses.analysis_of_rules(rules.current.house.rules)
    monkeypatch.setattr(analyses, "_analysis", lambda rules: analysis)
    analyses.analysis_of(rules.current)
    beside = class_under(rules, people["colleague"], "Summer")
    Enrolment.objects.create(school_class=beside, user=trainee)
    beside.assessors.add(people["other assessor"])
    saved = {"rule_set": rules, "saved_by": instructor}

    table = open_table(Table(name="Private", rule_set=rules, bet_seconds=600, turn_seconds=600))
    seated = player(trainee, table).sit()
    Table.objects.update(host=trainee, invitation="come-in")
    table.guests.add(trainee)
    stack(table, "TS 9H 9D 9C")
    seated.bet("25")
    seated.play_out()
    shoe = table.shoes.get()
    table.shoes.update(retired_at=timezone.now())
    class_table = open_class_table(instructor.pk, "Class", rules, shifts.Mode.PRACTICE, 600)
    Table.objects.get(pk=class_table.pk).guests.add(trainee, people["second instructor"])

    shift = shifts.start(monkeypatch, trainee, rules, shifts.two_spots(rules.current.house))
    shifts.deal_a_round(shift)
    sprint = Sprint.objects.create(
        user=trainee,
        rule_set=rules,
        rule_version=rules.current,
        skill=SKILL,
        level=1,
        ends_at=timezone.now(),
    )
    words = {"text": "Who signs?", "right": "The floor", "wrong": ["Nobody"], "why": ""}
    question = HouseQuestion.objects.create(versions={"en": words}, **saved)
    rounds = [{"cards": "TS 9H 9D 9C", "spots": [{"bet": "25", "actions": ["stand"]}]}]
    exercise = Exercise.objects.create(title="One", rounds=rounds, **saved)
    draft = Draft.objects.create(rule_set=rules, key="a", typed={}, saved_by=people["admin"])

    school_class = class_under(rules, instructor)
    school_class.co_instructors.add(people["second instructor"])
    school_class.assessors.add(people["assessor"])
    class_table.school_class = school_class
    class_table.save()
    enrolment = Enrolment.objects.create(school_class=school_class, user=trainee)
    of_the_class = saved | {"school_class": school_class}
    written = {"titles": {"en": "Tips"}, "texts": {"en": "They are pooled."}}
    lessons = [Lesson.objects.create(**written, **whose) for whose in (saved, of_the_class)]
    picture = Picture.objects.create(name="a1", width=1, height=1, content=b"RIFF")
    picture.lessons.set(lessons)
    class_material = {
        "lesson_id": lessons[1].pk,
        "question_id": HouseQuestion.objects.create(versions={"en": words}, **of_the_class).pk,
        "exercise_id": Exercise.objects.create(title="Two", rounds=rounds, **of_the_class).pk,
    }
    assignment = Assignment.objects.create(
        school_class=school_class, skill=SKILL, level=1, percent=90, due=today
    )
    exam, candidate = set_exam(school_class), Candidate(sign_in(trainee), enrolment)
    candidate.start(exam)
    candidate.answer(True, True, False, True)
    SignOff.objects.create(
        enrolment=enrolment, tested_on=today, checklist=[], is_passed=True, saved_by=instructor
    )
    certificate = issue(instructor, enrolment, today, "Dealt for years")
    recertification = Recertification.objects.create(
        enrolment=enrolment, exam=exam, due=today, started_by=instructor
    )
    hours = enrolment.classroom_hours.create(held_on=today, minutes=60, saved_by=instructor)
    journal.log(instructor, "reset", trainee)
    briefing = trainee.briefings.create(before=rules.current, after=rules.current)
    briefing.duties.create(enrolment=enrolment, due_on=today, is_in_force=False)
    tried = briefing.attempts.create(number=1, total=1, needed=1, finished_at=timezone.now())
    SiteSettings.objects.create()

    values = {
        "app_label": "accounts",
        "token_id": FeedToken.objects.create(request_key=uuid4(), made_by=people["admin"]).pk,
        "assignment_id": assignment.pk,
        "attempt_id": tried.pk,
        "briefing_id": briefing.pk,
        "certificate_id": certificate.pk,
        "class_id": school_class.pk,
        "content_type_id": ContentType.objects.get_for_model(Table).pk,
        "enrolment_id": enrolment.pk,
        "entry_id": hours.pk,
        "exam_id": exam.pk,
        "exercise_id": exercise.pk,
        "id": trainee.pk,
        "invitation": "come-in",
        "item": "deal",
        "lesson_id": lessons[0].pk,
        "move": 1,
        "object_id": table.pk,
        "picture": picture.name,
        "pk": rules.pk,
        "plan_id": save_plan(instructor, Plan(name="Course"), school_class, today).pk,
        "question_id": question.pk,
        "recertification_id": recertification.pk,
        "round": 1,
        "rule_set_id": rules.pk,
        "shift_id": shift.pk,
        "sitting_id": candidate.sitting.pk,
        "skill": SKILL,
        "sprint_id": sprint.pk,
        "step": 1,
        "table_id": table.pk,
        "wallet_id": trainee.wallet.pk,
    }
    by_name = {
        "tables:round": {"number": table.rounds.earliest("pk").pk},
        "tables:shoe": {"number": shoe.pk},
        "trainer:class_": {"table_id": class_table.pk},
        "houserules:discard_draft": {"pk": draft.pk},
        "(guide:version|houserules:(delete_version|export|.*_card))$": {"pk": rules.current.pk},
        "school:teaching:": class_material,
        "school:join": {"token": school_class.join_token},
        "school:verify": {"token": certificate.token},
    }
    for model in django_admin.site._registry:
        if row := model.objects.first():
            by_name[f"admin:{model._meta.label_lower.replace('.', '_')}_"] = {"object_id": row.pk}

    def path_of(name, parameters):
        if name == "accounts:activate":
            return activation_path(User.objects.get(pk=trainee.pk), Source.ADMIN)
        known = values | next((own for key, own in by_name.items() if re.match(key, name)), {})
        return reverse(name, kwargs={parameter: known[parameter] for parameter in parameters})

    return path_of
