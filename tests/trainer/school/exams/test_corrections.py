"""A house question is corrected or deleted while an exam is being sat."""

import pytest

from tests.pages import words
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.teaching.writing import CORRECTED, FIRST, Author
from trainer.school.exams.allowances import attempts_of
from trainer.school.exams.terms import Section
from trainer.school.overview.answers import answers_sheet
from trainer.school.overview.readiness import readiness_of_one

TOLD = "corrected or withdrawn, so your answer to it does not count"
HOUSE, TOTAL = Section("house-questions", 1, 1), Section("hand-total", 1, 1)


@pytest.fixture
def author(sign_in, instructor, school_class):
    return Author(sign_in(instructor), school_class)


@pytest.fixture
def tips(author):
    return author.write("Tips?")


@pytest.fixture
def sit(candidate, school_class, tips):
    return lambda *sections: candidate.start(set_exam(school_class, sections))


def outcome(candidate):
    sitting = candidate.sitting
    return sitting.percent, sitting.result["failures"], sitting.withdrawn


def test_a_question_yet_to_come_is_asked_as_corrected(candidate, author, tips, sit):
    sit(TOTAL, HOUSE)
    author.write("Tips?", tips, CORRECTED)
    candidate.answer(True, True)

    assert outcome(candidate) == (100, [], [])
    assert "Right: Pocket" in words(candidate.result())


@pytest.mark.parametrize("reloads_elsewhere", [False, True])
def test_a_question_on_screen_is_asked_afresh(candidate, author, tips, sit, reloads_elsewhere):
    old = {"showing": sit(HOUSE).context["showing"], **candidate.reply()}
    author.write("Tips?", tips, CORRECTED)
    if reloads_elsewhere:
        candidate.client.get(candidate.url())

    for _resent in range(2):
        assert TOLD in candidate.send(old).text
    candidate.answer(True)
    assert "Right: Pocket" in words(candidate.result())


def test_a_deleted_question_is_not_asked(candidate, author, tips, sit):
    sit(TOTAL, HOUSE)
    author.delete(tips)
    candidate.answer(True)

    assert outcome(candidate) == (100, [], [2])
    assert "100% · 1 of 1 right" in words(candidate.result())


@pytest.mark.parametrize(("was_right", "percent"), [(True, 0), (False, 100)])
def test_an_answer_marked_by_the_old_key_is_kept_and_does_not_count(
    candidate, author, tips, sit, school_class, was_right, percent
):
    sit(HOUSE, TOTAL)
    candidate.answer(was_right)
    author.write("Tips?", tips, CORRECTED)
    candidate.answer(not was_right)

    assert (candidate.sitting.percent, candidate.sitting.withdrawn) == (percent, [1])
    page = words(candidate.result())
    assert "Withdrawn" in page and f"Yours: {'Box' if was_right else 'Pocket'} Tips?" in page
    rows = [row for batch in answers_sheet(school_class).batches for row in batch]
    assert ["Withdrawn" in row for row in rows] == [True, False]


def test_a_better_reason_withdraws_nothing(candidate, author, tips, sit):
    sit(HOUSE, TOTAL)
    candidate.answer(False)
    author.write("Tips?", tips, FIRST | {"en-why": "Shared by all."})
    candidate.answer(True)

    assert outcome(candidate) == (50, ["questions"], [])


def test_nobody_passes_an_exam_with_no_question_left(candidate, author, tips, sit):
    sit(HOUSE)
    author.delete(tips)
    candidate.answer(True)

    assert outcome(candidate) == (0, ["nothing_marked"], [1])
    page = words(candidate.result())
    assert "Not marked" in page and "nothing to mark" in page and "Failed" not in page
    sitting = candidate.sitting
    assert attempts_of(sitting.exam, sitting.enrolment).used == 0
    assert readiness_of_one(sitting.enrolment).results == {}


def test_an_edit_after_the_deadline_changes_no_result(candidate, author, tips, sit, wait):
    sit(HOUSE, TOTAL)
    candidate.answer(True)
    wait(minutes=11)
    author.delete(tips)
    candidate.result()

    assert outcome(candidate) == (50, ["questions"], [])
