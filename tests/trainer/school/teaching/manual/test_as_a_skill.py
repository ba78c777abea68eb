"""A lesson with questions is a skill like any other, whatever later becomes of it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from casino.accounts.models import User
from tests.casino.accounts.office import confirm, tables_that_hold
from tests.pages import body_of, page, words
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.teaching.manual.lessons import delete_lesson, write_lesson
from tests.trainer.school.teaching.writing import CORRECTED
from trainer.course.material import course_of_class
from trainer.course.progress.mastery import masteries_of
from trainer.course.trainee import Trainee
from trainer.models import Attempt
from trainer.school.assignments.setting import assign_to
from trainer.school.assignments.standing import standings_in
from trainer.school.exams.terms import Section
from trainer.school.overview.heat import HeatMap, as_enrolled


@pytest.fixture
def lesson(irene):
    return write_lesson(irene, "Tip boxes", questions=3)


@pytest.fixture
def learner(learner_under, rule_set, lesson):
    learner = learner_under(rule_set)
    learner.go_to("drill", lesson.skill_name)
    return learner


@pytest.fixture
def assignment(spring, lesson, alice):
    target = {"skill": lesson.skill_name, "level": 1, "percent": 90}
    return assign_to(spring, target, timezone.localdate(), [alice.pk])


def rename(author, lesson, title):
    assert author.open("edit_lesson", lesson.pk).save({"en-title": title}).status_code == 302


def test_a_short_lesson_is_judged_by_its_last_few_answers(irene, spring, learner, assignment):
    learner.answer(right=False)
    for _ in range(5):
        learner.answer()
    assert len({each.kind for each in Attempt.objects.order_by("pk")[:3]}) == 3
    assert not standings_in(spring, [assignment], [learner.user.pk])[0].is_met

    assert "6 of 6 right" in words(learner.answer())
    assert assignment.completions.exists()
    assert HeatMap(spring).cells_of(learner.user.pk)[-1].is_accurate
    listed = page(irene.client, "school:assignments", spring.pk)
    assert "Tip boxes" in listed
    assert "90% of 6 answers right" in listed


def test_it_has_targets_reviews_and_a_worksheet_under_its_title(irene, spring, lesson, learner):
    name = lesson.skill_name
    irene.set_targets({f"{name}-percent": "80"})
    trainee = Trainee(learner.user.pk, spring.rule_set)
    assert trainee.goal(trainee.course.skill(name)) == (80, 15_000, 6)
    learner.answer(right=False)
    for mode in ("review", "mistakes", "progress"):
        assert "Tip boxes" in words(learner.go_to(mode))
    sheet = irene.client.get(irene.shelf.url("worksheet"), {"skill": name, "seed": "1"})
    assert "Answer key: Tip boxes" in words(sheet)


def test_with_only_questions_for_exams_it_is_read_and_examined(irene, spring, alice, sign_in):
    lesson = write_lesson(irene, "Tip boxes")
    irene.write("Secret?", lesson=lesson.pk, is_for_exams="on")
    candidate = Candidate(sign_in(alice), spring.enrolments.get())
    assert course_of_class(spring).skill(lesson.skill_name) is None
    assert "Tip boxes" in page(candidate.client, "trainer:course", spring.rule_set_id)
    assert "Tip boxes" in page(irene.client, "school:exam_new", spring.pk)

    candidate.start(set_exam(spring, (Section(lesson.skill_name, 1, 1),)))
    candidate.answer(False)
    result = words(candidate.result())
    assert "Tip boxes" in result
    assert "Secret?" not in result


def test_a_sitting_follows_corrections_and_keeps_the_title(irene, spring, lesson, alice, sign_in):
    exam = set_exam(spring, (Section(lesson.skill_name, 1, 3),), time_percent=200)
    candidate = Candidate(sign_in(alice), spring.enrolments.get())
    candidate.start(exam)
    candidate.answer(True)
    for number, question in enumerate(lesson.questions.all()):
        irene.write(f"Tip boxes {number}?", question.pk, CORRECTED, lesson=lesson.pk)
    candidate.client.get(candidate.url())
    candidate.answer(True, False)
    assert candidate.sitting.result["withdrawn"] == [1]

    rename(irene, lesson, "Dress")
    assert "Nobody could start this exam" in words(irene.open("delete_lesson", lesson.pk).page)
    delete_lesson(irene, lesson)
    result = words(candidate.result())
    assert "3. Tip boxes" in result
    assert "Dress" not in result
    assert "no questions for Dress" in page(irene.client, "school:exam", spring.pk, exam.pk)


def test_a_deleted_lesson_leaves_the_course_and_lapses(irene, spring, lesson, learner, assignment):
    learner.answer(right=False)
    delete_lesson(irene, lesson, keeps_questions="on")
    assert "no longer part of this course" in words(learner.client.get(learner.url, follow=True))
    assert len(course_of_class(spring).skill("house-questions").kinds) == 3
    listed = page(irene.client, "school:assignments", spring.pk)
    assert "Tip boxes" in listed
    assert "no questions to practise now" in listed
    export = irene.client.get(reverse("school:export_answers_csv", args=[spring.pk]))
    assert ',"Tip boxes",' in body_of(export).decode()


def test_a_finished_record_keeps_its_lessons_as_they_were(irene, spring, lesson, learner, wait):
    for _ in range(6):
        learner.answer()
    spring.enrolments.update(left_at=timezone.now())
    wait(minutes=1)
    irene.write("A fourth?", lesson=lesson.pk)
    rename(irene, lesson, "Dress")
    delete_lesson(irene, lesson)
    write_lesson(irene, "Fire drill", questions=1)

    enrolment = spring.enrolments.get()
    last = masteries_of(as_enrolled(enrolment))[-1]
    assert (str(last.skill.title), last.is_accurate) == ("Tip boxes", True)
    for name in ("school:record", "school:trainee"):
        record = page(irene.client, name, enrolment.pk)
        assert "Tip boxes" in record
        assert "Fire drill" not in record


def test_lessons_add_no_query_to_an_answer(irene, spring, learner_under):
    learner = learner_under(spring.rule_set)
    learner.go_to("drill", "hand-total")
    write_lesson(irene, questions=1)
    attempt = learner.open_attempt()
    with CaptureQueriesContext(connection) as queries:
        learner.answer(attempt=attempt)
    assert not [each for each in queries if "lesson" in each["sql"]]


def test_a_leavers_name_goes_from_a_lesson_and_every_copy_of_its_title(
    irene, spring, learner_under, boss
):
    leaver = User.objects.create_user("quill", display_name="Quill", full_name="Quill")
    lesson = write_lesson(irene, "Quill’s way", "Ask Quill.", questions=1)
    irene.open("edit_lesson", lesson.pk).save({"en-text": "Do ask Quill."})
    learner = learner_under(spring.rule_set)
    learner.go_to("drill", lesson.skill_name)
    exam = set_exam(spring, (Section(lesson.skill_name, 1, 1),))
    Candidate(learner.client, spring.enrolments.get()).start(exam)
    assert {"trainer_lesson", "school_sitting"} <= tables_that_hold("quill")
    confirm(boss, leaver)
    assert tables_that_hold("quill") == set()
