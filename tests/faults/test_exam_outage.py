"""A real server is killed, or loses its database, across an exam's deadline."""

import json
import re
import signal
import time
from contextlib import contextmanager

import httpx
import pytest

from tests import services
from tests.migrated import start_migrated
from tests.processes import MANAGE, PATIENCE, SERVE, run, serving
from tests.waiting import until

pytestmark = pytest.mark.slow

SITTING = "/school/sittings/1/"
SECONDS_LEFT = 6
START = f"""
import json
from datetime import timedelta
from django.test import Client
from django.utils import timezone
from casino.accounts.models import User
from tables.houserules.versions import create_rule_set
from tests.fixtures import house_with
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.school.exams import sitting
from trainer.school.exams.terms import Section
from trainer.school.models import Enrolment, SchoolClass, Sitting

user = User.objects.create_user("alice", display_name="A")
rules = create_rule_set("Rules", house_with())
taught = SchoolClass.objects.create(instructor=user, rule_set=rules, rule_version=rules.current)
candidate = Candidate(Client(), Enrolment.objects.create(school_class=taught, user=user))
candidate.client.force_login(user)
exam = set_exam(taught, (Section("hand-total", 1, 1),), attempts=1)
sitting.open_question(sitting.start(exam, candidate.enrolment))
Sitting.objects.update(deadline=timezone.now() + timedelta(seconds={SECONDS_LEFT}))
print(json.dumps([candidate.client.cookies["sessionid"].value, candidate.reply()]))
"""


@contextmanager
def sitting_an_exam(server, data, env=None):
    started = run([*MANAGE, "shell", "-c", START], data, env)
    assert started.returncode == 0, started.stderr
    session, reply = json.loads(started.stdout.splitlines()[-1])
    with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as browser:
        browser.cookies.set("sessionid", session)
        assert "Question 1 of 1" in browser.get(SITTING).text
        yield browser, reply | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}


def outlast_the_exam():
    """The server is another process, whose clock a test cannot set."""
    ends = time.monotonic() + SECONDS_LEFT
    until(lambda: time.monotonic() > ends)


def assert_it_is_passed(browser, reply):
    def answer():
        response = browser.post(SITTING, data=reply, follow_redirects=True)
        return response.status_code != 503 and response

    answered = until(answer)
    assert "Passed</span>" in answered.text
    given_back = re.search(r"Cutcard was down</dt><dd>(\d+) s", answered.text)
    assert int(given_back[1]) > SECONDS_LEFT
    assert float(re.search(r'<span class="muted">([\d.]+) s<', answered.text)[1]) < SECONDS_LEFT


def test_a_killed_server_gives_the_time_back(tmp_path):
    start_migrated(tmp_path)
    with serving(SERVE, tmp_path) as server, sitting_an_exam(server, tmp_path) as (browser, reply):
        server.stop(signal.SIGKILL)
        outlast_the_exam()
        with serving(SERVE, tmp_path) as again:
            browser.base_url = again.url
            assert browser.get(f"{SITTING}clock/").json()["left"] > 0
            assert_it_is_passed(browser, reply)


def test_so_does_a_database_that_was_away(tmp_path, run_database_url):
    with services.postgres() as postgres, services.redis_server() as layer:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": layer.url}
        with (
            serving(SERVE, tmp_path, env=env) as server,
            sitting_an_exam(server, tmp_path, env) as (browser, reply),
        ):
            postgres.stop("fast")
            assert browser.post(SITTING, data=reply).status_code == 503
            outlast_the_exam()
            postgres.start()
            assert_it_is_passed(browser, reply)
