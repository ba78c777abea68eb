"""What asks for more players than the table has spots gets a full table."""

import pytest
from django.urls import reverse

from tests.trainer.school.coursework import HARD, SHIFTS, adopt, assign, deal
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.school.assignments.standing import standings_of
from trainer.school.assignments.words import start_path
from trainer.school.exams.terms import Audition


@pytest.fixture(autouse=True)
def _two_spots(school_class):
    adopt(school_class, spots=2)


def players_in(page):
    field = page.context["form"]["players"]
    return field.value(), [count for count, _label in field.field.choices]


def test_an_assignment_is_started_and_met_at_a_full_table(enrolment, school_class, sign_in):
    assignment = assign(school_class, **SHIFTS, options=HARD)
    page = sign_in(enrolment.user).get(start_path(assignment))
    assert (
        players_in(page) == (2, [1, 2]) and page.context["form"]["incident_percent"].value() == 25
    )
    deal(enrolment, {"players": 1})
    assert not standings_of(enrolment.user_id, [school_class])[0].is_met
    deal(enrolment, {"players": 2})
    assert standings_of(enrolment.user_id, [school_class])[0].is_met
    url = reverse("school:edit_assignment", args=[school_class.pk, assignment.pk])
    assert players_in(sign_in(school_class.instructor).get(url)) == (2, [1, 2])


def test_an_assignment_tells_of_no_more_players_than_spots(school_class, sign_in):
    assign(school_class, **SHIFTS, options=HARD | {"players": 3})
    url = reverse("school:assignments", args=[school_class.pk])
    assert "players 2," in sign_in(school_class.instructor).get(url).text


def test_a_sitting_records_the_players_that_it_had(enrolment, school_class, sign_in, monkeypatch):
    monkeypatch.setattr("trainer.school.exams.sitting.strategy_of", lambda version: None)
    monkeypatch.setattr("trainer.school.exams.terms.CROWD", "timid")
    exam = set_exam(school_class, (), Audition(5, 1, 1))
    candidate = Candidate(sign_in(enrolment.user), enrolment)
    candidate.start(exam)
    shift = candidate.take_the_seat().shift
    assert shift.options["players"] == candidate.sitting.terms["audition"]["players"] == 2
    teacher, place = sign_in(school_class.instructor), [school_class.pk, exam.pk]
    assert "Players: 2." in teacher.get(reverse("school:exam", args=place)).text
    assert players_in(teacher.get(reverse("school:exam_edit", args=place))) == (2, [1, 2])
