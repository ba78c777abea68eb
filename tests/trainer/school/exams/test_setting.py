import pytest
from django.urls import reverse

from tests.trainer.school.exams.candidates import set_exam
from trainer.school.exams.paper import course_for, unfit_sections
from trainer.school.exams.terms import Audition, Section, Terms
from trainer.school.models import Exam, Sitting

FORM = {
    "title": "Payouts",
    "minutes": 15,
    "pass_percent": 90,
    "attempts_allowed": 3,
    "time_percent": 150,
    "players": 4,
    "rounds": 3,
    "incidents": 1,
    "count-blackjack-payout": 6,
    "level-blackjack-payout": 2,
    "fatal_groups": ["payouts"],
    "fatal_faults": ["money"],
}


@pytest.fixture
def post(sign_in, instructor, school_class):
    def post(name, *args, data=None):
        url = reverse(f"school:{name}", args=[school_class.pk, *args])
        return sign_in(instructor).post(url, data, follow=True)

    return post


def test_an_exam_sent_twice_is_set_once(post):
    post("exam_new", data=FORM)
    post("exam_new", data=FORM)
    exam = Exam.objects.get()
    sections = (Section("blackjack-payout", 2, 6),)
    expected = Terms(sections, Audition(4, 3, 1), 15, 90, 150, ("payouts",), ("money",))
    assert (Terms.from_json(exam.terms), exam.attempts_allowed) == (expected, 3)
    post("exam_edit", exam.pk, data=FORM | {"minutes": 5})
    assert Exam.objects.get().terms["minutes"] == 5


@pytest.mark.parametrize(
    "wrong", [{"rounds": "", "count-blackjack-payout": ""}, {"incidents": 4}, {"minutes": 0}]
)
def test_what_is_wrong_is_refused(post, wrong):
    assert "notice error" in post("exam_new", data=FORM | wrong).text
    assert not Exam.objects.exists()


def test_the_table_test_fits_the_rules_and_opens(post, school_class):
    post("exam_table_test")
    post("exam_table_test")
    exam = Exam.objects.get()
    terms = Terms.from_json(exam.terms)
    skills = {section.skill for section in terms.sections}
    assert ("blackjack-payout" in skills, "side-bets" in skills) == (True, False)
    assert not unfit_sections(course_for(school_class), terms)
    assert "Close the exam" in post("exam_open", exam.pk).text
    assert "Open the exam" in post("exam_close", exam.pk).text


def test_an_exam_that_the_rules_cannot_ask_is_not_started(candidate, school_class):
    exam = set_exam(school_class, (Section("side-bets", 1, 1),))
    assert "no longer fits" in candidate.start(exam).text
    assert not Sitting.objects.exists()


def test_only_an_exam_that_nobody_sat_is_deleted(post, candidate, exam, school_class):
    candidate.start(exam)
    post("exam_delete", exam.pk)
    page = post("exam_delete", set_exam(school_class).pk)
    assert list(Exam.objects.all()) == [exam]
    assert "Sat by 1 of 1, passed by 0" in page.text
