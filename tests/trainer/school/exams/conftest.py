import pytest

from tests.trainer.school.exams.candidates import Candidate, set_exam


@pytest.fixture
def exam(school_class):
    return set_exam(school_class)


@pytest.fixture
def candidate(enrolment, sign_in):
    return Candidate(sign_in(enrolment.user), enrolment)


@pytest.fixture
def without_a_chart(monkeypatch):
    """Working a chart out takes seconds, and timid players need none."""
    monkeypatch.setattr("trainer.school.exams.sitting.strategy_of", lambda version: None)
    monkeypatch.setattr("trainer.school.exams.terms.CROWD", "timid")
