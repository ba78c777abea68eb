"""Walks every route as every kind of person. tests/casino/access_rules.py says who gets in."""

from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.casino.access_rules import (
    ANYONE,
    COMPLIANCE,
    ITS_ASSESSOR,
    OPEN_IN_A_SITTING,
    RULES,
    rule_for,
)
from tests.casino.every_route import routes
from tests.fixtures import class_under
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.school.models import Enrolment

SIGN_IN_PAGES = {"/accounts/login/", "/admin/login/"}
BY_ROLE = {"second instructor"} | ITS_ASSESSOR | COMPLIANCE
# Each has the other's role and less claim, so the short walk keeps out only the other if it can.
LESSER = {"second instructor": "instructor", "other assessor": "assessor"}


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


@pytest.mark.parametrize("is_thorough", [False, pytest.param(True, marks=pytest.mark.long)])
def test_each_route_lets_in_those_whom_its_rule_names(people, sign_in, path_of, is_thorough):
    """The short walk lets few people in at each route, and keeps one out of the admin site."""
    sessions = {"visitor": {}} | {
        who: {"sessionid": sign_in(user).cookies["sessionid"].value} for who, user in people.items()
    }
    assert sessions.keys() == ANYONE
    client, broken = Client(raise_request_exception=False), []
    for name, parameters in routes():
        # Django's own: its redirects for old addresses, and its page for what is not found.
        is_catch_all = name.startswith("admin:(unnamed)")
        path = "/admin/accounts/user/1/" if is_catch_all else path_of(name, parameters)
        allowed = [who for who in sessions if who in rule_for(name)]
        strangers = {"instructor"} if name.startswith("admin:") else sessions.keys()
        # Where not every player may go, each of the newer roles has a way in of its own.
        guests = allowed[:1] + [
            who for who in allowed if who in BY_ROLE and "player" not in allowed
        ]
        spared = {who for who, other in LESSER.items() if other not in allowed}
        tried = sessions.keys() if is_thorough else (strangers - {*allowed, *spared}) | set(guests)
        for who in sorted(tried):
            session = sessions[who]
            seen = [status_of(client, session, "get", path)]
            is_allowed = who in allowed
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


@pytest.mark.sample(1)
@pytest.mark.parametrize("who", ["trainee", "instructor", "admin"])
def test_a_sitting_closes_every_route_but_its_own(people, sign_in, path_of, make_rule_set, who):
    rules = make_rule_set("Examined rules")
    school_class = class_under(rules, people["other instructor"], "Exam")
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
