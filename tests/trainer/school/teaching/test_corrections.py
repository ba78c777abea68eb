"""A house question is corrected or deleted while a trainee is at it."""

import pytest
from django.utils import timezone

from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.pages import words
from tests.trainer.school.teaching.writing import CORRECTED, Author
from trainer.models import Attempt, HouseQuestion, SkillStanding, Sprint

TOLD = "corrected or withdrawn, so your answer to it does not count"
GONE = "no longer part of this course"
SKILL = "house-questions"
MODES = ["drill", "one kind", "sprint", "review", "mistakes"]


@pytest.fixture
def author(teacher, rule_set):
    return Author(teacher, rule_set)


@pytest.fixture
def learner(learner_under, rule_set):
    return learner_under(rule_set)


@pytest.fixture(params=MODES)
def opened(request, author, learner):
    """The only house question, open in each mode."""
    number = author.write("Tips?")
    if request.param == "sprint":
        learner.url = learner.client.post(learner.address("sprint", SKILL)).url
        learner.page()
    else:
        query = f"?kind=question-{number}" * (request.param == "one kind")
        learner.go_to("drill", SKILL, query=query)
    if request.param in ("review", "mistakes"):
        learner.answer(right=False)
        learner.go_to(request.param)
    return learner.open_attempt()


def right_answer(attempt):
    return attempt.given["versions"]["en"]["right"]


@pytest.mark.sample(4)
@pytest.mark.parametrize("reloads", [False, True])
def test_a_corrected_question_is_asked_afresh(author, learner, opened, reloads):
    author.write("Tips?", HouseQuestion.objects.get().pk, CORRECTED)
    if reloads:
        learner.page()
        assert right_answer(learner.open_attempt()) == "Pocket"

    for _resent in range(2):
        assert TOLD in words(learner.answer(attempt=opened))
    assert opened.is_open
    assert "Right: Pocket" in words(learner.answer())


@pytest.mark.sample(4)
@pytest.mark.parametrize("htmx", [True, False])
def test_a_deleted_question_gives_way_to_another(author, learner, opened, htmx):
    deleted = HouseQuestion.objects.get().pk
    author.write("Keys?")
    author.delete(deleted)

    response = learner.answer(attempt=opened, htmx=htmx)
    page = words(response if htmx else learner.client.get(response.url))
    assert TOLD in page and "Tips?" not in page
    assert opened.is_open


def test_deleting_the_last_question_leads_on(author, learner, opened):
    author.delete(HouseQuestion.objects.get().pk)

    response = learner.answer(attempt=opened)
    if "HX-Redirect" in response:
        assert GONE in learner.client.get(response["HX-Redirect"]).text
    else:
        assert TOLD in response.text and "Back to the course" in words(response)
    reloaded = learner.client.get(learner.url, follow=True)
    assert reloaded.status_code == 200 and "Tips?" not in reloaded.text
    assert opened.is_open


def test_a_finished_sprint_outlives_its_questions(author, learner):
    number = author.write("Tips?")
    learner.url = learner.client.post(learner.address("sprint", SKILL)).url
    learner.page()
    learner.answer(right=False)
    Sprint.objects.update(ends_at=timezone.now())
    author.delete(number)

    assert "0 of 1 right" in words(learner.page()) and "Tips?" in learner.page().text
    assert (Attempt.objects.filter(is_right=False).count(), SkillStanding.objects.count()) == (1, 1)


def test_a_skill_that_the_rules_drop_leads_on_too(learner, rule_set):
    learner.go_to("drill", "surrender")
    save_version(rule_set, house_with(surrender="none"))

    assert GONE in learner.client.get(learner.answer()["HX-Redirect"]).text
