from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from tables.houserules.versions import save_version
from tables.lib.storage import AppendOnlyError
from tests.fixtures import house_with
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.drills.answers import Reply
from trainer.models import Attempt, HouseQuestion, KindStanding, SkillStanding, Target
from trainer.school.exams import sitting as sittings
from trainer.school.exams.finishing import finish_overdue
from trainer.school.exams.terms import Section
from trainer.school.models import Enrolment, Exam, Sitting
from trainer.school.overview.board import progress_in
from trainer.school.records.own_data import json_of


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait(10)
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_an_exam_can_ask_the_table_routines(candidate, school_class):
    sections = (Section("table-routines", 1, 1), Section("table-routines", 3, 1))
    candidate.start(set_exam(school_class, sections))
    candidate.answer(True, False)
    marked = candidate.sitting.questions.order_by("number").values_list("is_right", flat=True)
    assert list(marked) == [True, False]
    assert "Table routines" in candidate.result().text


@pytest.mark.parametrize(
    ("verdicts", "percent", "failures"),
    [
        ((False, True, True, True), 75, []),
        ((False, False, True, True), 50, ["questions"]),
        ((True, True, True, False), 75, ["fatal_answer"]),
    ],
)
def test_marking(candidate, school_class, verdicts, percent, failures):
    candidate.start(set_exam(school_class, fatal_groups=("payouts",)))
    last = candidate.answer(*verdicts)
    sitting = candidate.sitting
    assert last.headers["HX-Redirect"] == candidate.url("sitting_result")
    assert (sitting.percent, sitting.result["failures"]) == (percent, failures)
    assert sitting.is_passed == (not failures)
    page = candidate.result().text
    assert page.count("The working") == 4
    assert ('id="reasons"' in page) == bool(failures)


@pytest.mark.parametrize(("slow", "is_passed"), [(2, True), (3, False)])
def test_half_of_the_right_answers_must_be_in_time(candidate, school_class, wait, slow, is_passed):
    candidate.start(set_exam(school_class, time_percent=200))
    for number in range(4):
        wait(seconds=60 if number < slow else 0)
        candidate.answer(True)
    assert candidate.sitting.is_passed is is_passed


def test_sittings_have_the_same_kinds_and_new_questions(candidate, school_class, bob):
    exam = set_exam(school_class, (Section("hand-total", 2, 5), Section("table-results", 1, 1)))
    other = Enrolment.objects.create(school_class=school_class, user=bob)
    one, two = (sittings.start(exam, each).questions.all() for each in (candidate.enrolment, other))
    assert Counter(q.kind for q in one) == Counter(q.kind for q in two)
    assert [q.given for q in one] != [q.given for q in two]


def test_nothing_is_told_before_the_end(candidate, exam, sign_in, instructor):
    candidate.start(exam)
    page = candidate.answer(True, False).text
    assert "Question 3 of 4" in page
    assert not any(word in page for word in ("Right", "Missed", "The answer", "working"))
    assert candidate.result().url == candidate.url()
    assert sign_in(instructor).get(candidate.url("sitting_result")).status_code == 302
    assert not any(model.objects.exists() for model in (Attempt, KindStanding, SkillStanding))
    assert progress_in(exam.school_class) == {candidate.enrolment.user_id: ("Week one", 2, 4)}


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_a_download_holds_a_sitting_s_marks_only_after_the_end(candidate, exam):
    def download():
        return b"".join(candidate.client.get(reverse("school:my_data")))

    candidate.start(exam)
    candidate.answer(True, False)
    assert "hand-total" not in "".join(json_of(candidate.enrolment.user_id))
    candidate.answer(True, True)
    assert b"hand-total" in download()


def test_it_resumes_with_the_clock_running(candidate, exam, wait, sign_in):
    candidate.start(exam)
    before = candidate.sitting.questions.values().first()
    wait(minutes=4)
    page = Candidate(sign_in(candidate.enrolment.user), candidate.enrolment).start(exam, 2)
    assert "Question 1 of 4" in page.text
    assert page.context["sitting"].milliseconds_left <= 6 * 60_000
    assert Sitting.objects.get().questions.values().first() == before


def test_a_late_answer_gains_nothing(candidate, exam, wait):
    candidate.start(exam)
    candidate.answer(True)
    wait(minutes=11)
    assert progress_in(exam.school_class) == {}
    candidate.answer(True)
    sitting = candidate.sitting
    assert (sitting.percent, sitting.result["unanswered"]) == (25, 3)
    assert sitting.finished_at == sitting.deadline
    assert candidate.result().text.count("Not answered") == 4


def test_a_second_answer_or_one_ahead_gains_nothing(candidate, exam):
    candidate.start(exam)
    assert candidate.send(candidate.reply(number=2)).status_code == 404
    from_another_tab = candidate.reply(True)
    candidate.answer(False)
    assert "the first answer stands" in candidate.send(from_another_tab).text
    marks = candidate.sitting.questions.values_list("is_right", flat=True)
    assert list(marks) == [False, None, None, None]


def test_an_answer_that_is_sent_again_gets_no_reproach(candidate, exam):
    candidate.start(exam)
    reply = candidate.reply()
    candidate.send(reply)
    page = candidate.send(reply).text
    assert "Question 2 of 4" in page and 'class="notice"' not in page


def test_an_unreadable_answer_is_asked_again(candidate, exam):
    candidate.start(exam)
    response = candidate.send({"attempt": 1, "answer": "what"})
    assert response.headers["HX-Retarget"] == "#answer-errors"
    assert not candidate.sitting.questions.exclude(answered_at=None).exists()


def test_attempts_are_counted_and_a_resent_start_uses_none(candidate, exam):
    for number, expected in [(1, 1), (1, 1), (2, 2), (3, 2)]:
        candidate.start(exam, number)
        candidate.client.post(candidate.url("sitting_hand_in"))
        assert Sitting.objects.count() == expected


def test_a_closed_exam_cannot_be_started_but_can_be_finished(candidate, exam):
    candidate.start(exam)
    Exam.objects.update(is_open=False)
    candidate.answer(False, False, True, True)
    assert "This exam is not open." in candidate.start(exam, 2).text
    assert Sitting.objects.get().percent == 50


@pytest.mark.django_db(transaction=True)
def test_simultaneous_starts_answers_and_endings_count_once(exam, enrolment, wait):
    def start():
        return sittings.start(Exam.objects.get(), Enrolment.objects.get(), 1).pk

    assert len(set(at_once(start, start, start))) == 1
    question = sittings.open_question(Sitting.objects.get())

    def answering(value):
        return lambda: sittings.answer(Sitting.objects.get(), question, Reply(value))

    is_wrong_taken, is_right_taken = at_once(answering("3"), answering(question.key))
    assert is_wrong_taken != is_right_taken
    question = sittings.open_question(Sitting.objects.get())
    wait(minutes=11)
    late = at_once(answering(question.key), lambda: finish_overdue(Sitting.objects.all()))
    assert not late[0]
    assert Sitting.objects.get().result["right"] == is_right_taken


def test_a_finished_sitting_refuses_change(candidate, exam):
    candidate.start(exam)
    stale = candidate.sitting
    candidate.answer(True, True, True, False)
    question = stale.questions.last()
    for change in (
        stale.save,
        stale.delete,
        question.save,
        question.delete,
        stale.questions.all().delete,
        lambda: stale.questions.update(is_right=True),
        lambda: Sitting.objects.update(percent=100),
    ):
        with pytest.raises(AppendOnlyError):
            change()


def test_a_result_outlives_every_edit(candidate, school_class, instructor):
    rule_set = school_class.rule_set
    written = {"en": {"text": "Who signs?", "right": "The floor", "wrong": ["I"], "why": "Policy"}}
    HouseQuestion.objects.create(rule_set=rule_set, versions=written, saved_by=instructor)
    sections = (Section("blackjack-payout", 1, 2), Section("house-questions", 1, 1))
    candidate.start(set_exam(school_class, sections, time_percent=100))
    candidate.answer(True, False, False)
    before = candidate.result().text.split("<main")[1].split("</main>")[0]
    assert "Who signs?" in before

    Exam.objects.update(title="Other", terms=set_exam(school_class, pass_percent=1).terms)
    HouseQuestion.objects.all().delete()
    Target.objects.create(rule_set=rule_set, skill="blackjack-payout", percent=1, milliseconds=1)
    save_version(rule_set, house_with(blackjack_pays="6:5"), instructor)
    rule_set.refresh_from_db()
    school_class.rule_version = rule_set.current
    school_class.save()
    note = '<p class="notice warning">Under other rules, so it no longer counts</p>'
    after = candidate.result().text
    assert note in after and before in after.replace(note, "")


def test_who_may_see_a_sitting(candidate, exam, sign_in, bob, instructor, other_instructor):
    candidate.start(exam)
    assert sign_in(instructor).post(candidate.url(), candidate.reply()).status_code == 404
    assert sign_in(bob).post(reverse("school:exam_start", args=[exam.pk])).status_code == 404
    candidate.answer(True, True, True, True)
    url = candidate.url("sitting_result")
    seen = [sign_in(user).get(url).status_code for user in (instructor, other_instructor, bob)]
    assert seen == [200, 404, 404]
