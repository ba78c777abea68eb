"""What a compliance officer reads of questions, and of the log."""

import pytest
from django.urls import reverse

from casino.accounts.models import Role, User
from tests.pages import body_of, words
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.school import journal
from trainer.school.exams.terms import Section

SKILL = "house-questions"
SECRET = {"en-right": "Vault 7", "en-wrong-1": "Vault 9", "en-why": "Because of the keys."}


@pytest.fixture
def officer(db):
    return User.objects.create_user("audit", display_name="Audit", role=Role.COMPLIANCE)


def test_a_question_for_exams_only_is_in_a_result_and_nowhere_else(
    officer, irene, spring, learner_under, sign_in
):
    number, learner = irene.write("Which vault?", answers=SECRET), learner_under(spring.rule_set)
    learner.go_to("drill", SKILL)
    learner.answer(right=False)
    irene.write("Which vault?", number, SECRET, is_for_exams="on")
    irene.write("Tips?")
    enrolment = spring.enrolments.get()
    candidate = Candidate(learner.client, enrolment)
    candidate.start(set_exam(spring, [Section(SKILL, 1, 1)]))
    candidate.answer(True)
    paths = {
        "result": candidate.url("sitting_result"),
        "class": reverse("school:class", args=[spring.pk]),
        "missed": reverse("school:missed", args=[enrolment.pk]),
        "export": reverse("school:export_answers_csv", args=[spring.pk]),
        "log": reverse("school:log"),
    }

    def telling(client):
        pages = {name: client.get(path) for name, path in paths.items()}
        bodies = {n: body_of(p) if p.streaming else p.content for n, p in pages.items()}
        return {name for name, body in bodies.items() if b"vault" in body.lower()}

    assert telling(irene.client) == paths.keys() - {"log"}
    assert telling(sign_in(officer)) == {"result"}
    spring.enrolments.create(user=officer)
    assert telling(sign_in(officer)) == set()


def test_the_log_is_filtered_by_person_event_and_day(officer, instructor, alice, bob, sign_in):
    journal.log(instructor, "revocation", alice, certificate=1, reason="<i>Lost</i>")
    journal.log(instructor, "sign_off", bob, passed=False)
    client = sign_in(officer)

    def found(**query):
        page = client.get(reverse("school:log"), query)
        return [particulars for _entry, particulars in page.context["entries"]]

    assert (
        found() == found(q=instructor.username) == ["Not passed", "Certificate no. 1 · <i>Lost</i>"]
    )
    assert found(q=bob.username) == found(event="sign_off", since="2020-01-01") == ["Not passed"]
    assert found(until="2020-01-01") == []
    assert "&lt;i&gt;Lost" in client.get(reverse("school:log")).text
    assert "Enter a valid date" in words(client.get(reverse("school:log"), {"since": "soon"}))
