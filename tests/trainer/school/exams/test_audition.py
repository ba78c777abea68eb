import pytest
from django.urls import reverse
from django.utils import timezone

from tests.trainer.school.exams.candidates import deal_a_round, set_exam
from tests.trainer.shifts.dealers import right_moves
from trainer.models import Shift
from trainer.school.exams.finishing import finish_overdue
from trainer.school.exams.marking import result_of
from trainer.school.exams.terms import Audition, Section, Terms
from trainer.school.models import Sitting
from trainer.seat.dealing import Mode
from trainer.seat.options import Crowd, Options
from trainer.shifts import service

pytestmark = pytest.mark.usefixtures("without_a_chart")


@pytest.fixture
def exam(school_class):
    sections = (Section("hand-total", 1, 1),)
    return set_exam(school_class, sections, Audition(1, 2, 0), fatal_faults=("money",))


@pytest.fixture
def dealer(candidate, exam):
    candidate.start(exam)
    candidate.answer(True)
    return candidate.take_the_seat()


def test_it_comes_last_and_once(candidate, exam):
    candidate.start(exam)
    assert candidate.take_the_seat().shift is None
    candidate.answer(True)
    assert candidate.take_the_seat().shift == candidate.take_the_seat().shift
    assert Shift.objects.get().mode == "audition"


def test_a_clean_audition_returns_to_a_pass(candidate, dealer):
    assert "data-exam-left" in dealer.page().text
    deal_a_round(dealer)
    for url in (
        dealer.url("debrief"),
        reverse("trainer:shift_replay", args=[dealer.shift.pk, 1, 1]),
    ):
        assert "closed-book" in candidate.client.get(url).url
    page = candidate.client.get(deal_a_round(dealer)["goTo"], follow=True)
    assert (candidate.sitting.is_passed, candidate.sitting.percent) == (True, 100)
    assert "You made no mistakes." in page.text


def test_late_moves_are_refused_and_undealt_rounds_count(candidate, dealer, wait):
    made = deal_a_round(dealer)["sequence"]
    wait(minutes=11)
    late = dealer.make(*right_moves(dealer.shift))
    assert (late["sequence"], late["goTo"]) == (made, candidate.url())
    finish_overdue(Sitting.objects.all())
    sitting = candidate.sitting
    assert (sitting.percent, sitting.result["failures"]) == (50, ["audition", "undealt"])
    assert sitting.finished_at == sitting.deadline
    assert "left unfinished" in candidate.result().text


def test_an_abandoned_audition_ends_with_its_sitting(candidate, dealer, wait):
    wait(minutes=11)
    assert candidate.result().status_code == 200
    assert (candidate.sitting.percent, Shift.objects.get().ended_at is None) == (0, False)


def test_everyone_meets_as_many_incidents(candidate, school_class):
    candidate.start(set_exam(school_class, (), Audition(1, 7, 3)))
    assert len(candidate.take_the_seat().shift.carried["incident_rounds"]) == 3


@pytest.mark.parametrize(
    ("fault", "pace", "failures"),
    [("call", 40, []), ("money", 40, ["fatal_move"]), ("call", 39, ["slow_dealing"])],
)
def test_fatal_classes_and_pace(fault, pace, failures):
    terms = Terms((), Audition(1, 2, 0), 10, 90, 150, fatal_faults=("money",))
    summary = {
        "right": 19,
        "mistakes": 1,
        "mistakes_by_class": {fault: 1},
        "rounds_finished": 2,
        "is_finished": True,
        "rounds_an_hour": pace,
        "target_rounds_an_hour": 60,
    }
    result = result_of(terms, [], summary)
    assert (result["percent"], result["failures"]) == (95, failures)


def test_an_instructor_reads_debriefs_under_the_class_rules_until_a_trainee_leaves(
    enrolment, instructor, other_instructor, sign_in, make_rule_set
):
    def debrief(version):
        shift = service.start(enrolment.user_id, version, Mode.PRACTICE, Options(1, 1, Crowd.TIMID))
        service.end(shift)
        return reverse("trainer:debrief", args=[shift.pk])

    teacher, in_class = sign_in(instructor), debrief(enrolment.school_class.rule_version)
    assert enrolment.user.name in teacher.get(in_class).text
    assert teacher.get(debrief(make_rule_set("Elsewhere").current)).status_code == 404
    assert sign_in(other_instructor).get(in_class).status_code == 404
    enrolment.left_at = timezone.now()
    enrolment.save()
    assert teacher.get(in_class).status_code == 200
    assert teacher.get(debrief(enrolment.school_class.rule_version)).status_code == 404


@pytest.mark.parametrize(("fatal", "failures"), [("money", []), ("method", ["fatal_move"])])
def test_the_wrong_chips_fail_outright_only_where_method_is_named(fatal, failures):
    terms = Terms((), Audition(1, 1, 0), 10, 85, fatal_faults=(fatal,))
    summary = {"rounds_finished": 1, "is_finished": True, "right": 19, "mistakes": 1}
    summary |= {"money_percent": 100, "mistakes_by_class": {"money": 0, "method": 1}}
    assert result_of(terms, [], summary)["failures"] == failures
