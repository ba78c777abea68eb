"""Walks every route as every kind of person. tests/casino/access_rules.py says who gets in."""

import re
from urllib.parse import urlsplit

import pytest
from django.contrib import admin as django_admin
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from casino.accounts.models import Role, SiteSettings, User
from tables.houserules.analysis import analyses
from tables.houserules.models import Draft
from tables.live.management import open_table
from tables.models import Table
from tests.casino.access_rules import ANYONE, OPEN_IN_A_SITTING, RULES, rule_for
from tests.trainer.debrief import shifts
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.classtables.service import open_class_table
from trainer.models import Exercise, HouseQuestion, Sprint
from trainer.school import journal
from trainer.school.links import activation_path
from trainer.school.models import Assignment, Enrolment, SchoolClass, SignOff
from trainer.school.records.certifying import issue

SIGN_IN_PAGES = {"/accounts/login/", "/admin/login/"}
SKILL = "hand-total"


def routes(resolver=None, namespace="", inherited=()):
    """Each route's full name, and the names of its parameters."""
    for entry in (resolver or get_resolver()).url_patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry, inner, parameters)
        else:
            yield namespace + (entry.name or f"(unnamed) {entry.pattern}"), parameters


@pytest.fixture
def people(alice, bob, instructor, admin, make_rule_set):
    other = User.objects.create_user("other", display_name="Other", role=Role.INSTRUCTOR)
    rules = make_rule_set("Other rules")
    other_class = SchoolClass.objects.create(
        name="Autumn", instructor=other, rule_set=rules, rule_version=rules.current
    )
    # Teaching the trainee in one class must not open their records in another.
    Enrolment.objects.create(school_class=other_class, user=alice)
    return {
        "player": bob,
        "trainee": alice,
        "instructor": instructor,
        "other instructor": other,
        "colleague": User.objects.create_user("col", display_name="Col", role=Role.INSTRUCTOR),
        "admin": admin,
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
    beside = SchoolClass.objects.create(
        name="Summer", instructor=people["colleague"], rule_set=rules, rule_version=rules.current
    )
    Enrolment.objects.create(school_class=beside, user=trainee)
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
    Table.objects.get(pk=class_table.pk).guests.add(trainee)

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

    school_class = SchoolClass.objects.create(
        name="Spring", instructor=instructor, rule_set=rules, rule_version=rules.current
    )
    enrolment = Enrolment.objects.create(school_class=school_class, user=trainee)
    of_the_class = saved | {"school_class": school_class}
    class_material = {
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
    journal.log(instructor, "reset", trainee)
    SiteSettings.objects.create()

    values = {
        "app_label": "accounts",
        "assignment_id": assignment.pk,
        "certificate_id": certificate.pk,
        "class_id": school_class.pk,
        "content_type_id": ContentType.objects.get_for_model(Table).pk,
        "enrolment_id": enrolment.pk,
        "exam_id": exam.pk,
        "exercise_id": exercise.pk,
        "id": trainee.pk,
        "invitation": "come-in",
        "move": 1,
        "object_id": table.pk,
        "pk": rules.pk,
        "question_id": question.pk,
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
            return activation_path(User.objects.get(pk=trainee.pk))
        known = values | next((own for key, own in by_name.items() if re.match(key, name)), {})
        return reverse(name, kwargs={parameter: known[parameter] for parameter in parameters})

    return path_of


def status_of(client, session, method, path):
    """Being sent to sign in counts as 401. Whatever the request changed is undone."""
    client.cookies.clear()
    client.cookies.load(session)
    with transaction.atomic():
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    if session:
        assert "no-store" in response.get("Cache-Control", ""), f"A browser may store {path}"
        if b"<!doctype html>" in getattr(response, "content", b"")[:200].lower():
            assert b"site/back.js" in response.content, f"Back may bring {path} to the next person"
    is_sent_away = urlsplit(response.get("Location", "")).path in SIGN_IN_PAGES
    return 401 if is_sent_away else response.status_code


def test_every_route_has_a_rule_and_every_rule_a_route():
    names = {name for name, _parameters in routes()}
    assert sorted(name for name in names if rule_for(name) is None) == []
    assert RULES.keys() - names == set()


def test_each_route_lets_in_those_whom_its_rule_names(people, sign_in, path_of):
    sessions = {"visitor": {}} | {
        who: {"sessionid": sign_in(user).cookies["sessionid"].value} for who, user in people.items()
    }
    assert sessions.keys() == ANYONE
    client, broken = Client(raise_request_exception=False), []
    for name, parameters in routes():
        # Django's own: its redirects for old addresses, and its page for what is not found.
        is_catch_all = name.startswith("admin:(unnamed)")
        path = "/admin/accounts/user/1/" if is_catch_all else path_of(name, parameters)
        for who, session in sessions.items():
            seen = [status_of(client, session, "get", path)]
            is_allowed = who in rule_for(name)
            # One wrapper guards a page of the admin site, whatever the method.
            if seen == [405] or not (is_allowed or name.startswith("admin:")):
                seen.append(status_of(client, session, "post", path))
            answers = set(seen) - {405}
            if not is_allowed:
                is_kept = answers and answers <= {401, 403, 404}
            elif name.startswith("admin:"):
                # Much of the admin site is read-only, or has no row to show.
                is_kept = max(seen) < 500 and 401 not in seen
            else:
                is_kept = answers and answers <= {200, 204, 302, 400, 409, 422}
            if not is_kept:
                broken.append(f"{name} as {who}: {seen}")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize("who", ["trainee", "instructor", "admin"])
def test_a_sitting_closes_every_route_but_its_own(people, sign_in, path_of, make_rule_set, who):
    rules = make_rule_set("Examined rules")
    school_class = SchoolClass.objects.create(
        name="Exam",
        instructor=people["other instructor"],
        rule_set=rules,
        rule_version=rules.current,
    )
    enrolment = Enrolment.objects.create(school_class=school_class, user=people[who])
    client, notice = sign_in(people[who]), reverse("school:closed_book")
    Candidate(client, enrolment).start(set_exam(school_class))
    session, reached = client.cookies["sessionid"].value, set()
    for name, parameters in routes():
        is_catch_all = name.startswith("admin:(unnamed)")
        path = "/admin/accounts/user/1/" if is_catch_all else path_of(name, parameters)
        for method, htmx in [("get", ""), ("post", ""), ("get", "true")]:
            client.cookies["sessionid"] = session
            with transaction.atomic():
                response = getattr(client, method)(path, headers={"HX-Request": htmx})
                transaction.set_rollback(True)
            sent_to = response.get("HX-Redirect" if htmx else "Location", "")
            if urlsplit(sent_to).path != notice or response.content:
                reached.add(name)
    assert reached == OPEN_IN_A_SITTING
