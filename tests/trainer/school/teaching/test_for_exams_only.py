import json
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.pages import words
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.records.leaving import download as own_data
from trainer.models import Sprint
from trainer.school.exams.terms import Section

SKILL = "house-questions"
SECRET = {"en-right": "Vault 7", "en-wrong-1": "Vault 9", "en-why": "Because of the keys."}
TELLING = ("Which vault?", *SECRET.values())


def tells(text):
    return [each for each in TELLING if each in text]


def download(client):
    return json.dumps(own_data(client))


@pytest.fixture(params=["house", "irene"])
def author(request, spring):
    return request.getfixturevalue(request.param)


@pytest.mark.sample(1)
def test_it_leaves_all_practice_when_it_is_kept_for_exams(author, irene, spring, learner_under):
    number, learner = author.write("Which vault?", answers=SECRET), learner_under(spring.rule_set)
    learner.url = sprint = learner.client.post(learner.address("sprint", SKILL)).url
    learner.page()
    missed = learner.open_attempt()
    learner.answer(right=False)
    assert tells(words(learner.go_to("mistakes"))) and tells(download(learner.client))
    author.write("Tips?")
    author.write("Which vault?", number, SECRET, is_for_exams="on")
    kind = learner.open_attempt().kind
    pages = [
        learner.go_to("drill", SKILL, query=f"?kind={kind}"),
        learner.go_to("drill", SKILL, query=f"?after={missed.pk}"),
        learner.answer(right=False, attempt=missed),
        learner.go_to("lesson", SKILL),
        *map(learner.go_to, ("review", "mistakes", "course", "progress")),
        irene.client.get(irene.shelf.url("worksheet"), {"skill": SKILL, "seed": "1"}),
    ]
    assert "Tips?" in pages[0].text and "Tips?" in pages[-1].text
    Sprint.objects.update(ends_at=timezone.now() - timedelta(minutes=1))
    pages.append(learner.client.get(sprint))
    assert not tells(" ".join(page.text for page in pages) + download(learner.client))


@pytest.mark.sample(2)
@pytest.mark.parametrize("is_right", [True, False])
def test_an_exam_asks_it_first_and_gives_nothing_back(
    author, irene, spring, alice, sign_in, is_right
):
    for each in range(5):
        author.write(f"Practised {each}?")
    number = author.write("Which vault?", answers=SECRET, is_for_exams="on")
    candidate = Candidate(sign_in(alice), spring.enrolments.get())
    assert "Which vault?" in candidate.start(set_exam(spring, [Section(SKILL, 1, 1)])).text
    candidate.answer(is_right)
    assert candidate.sitting.percent == 100 * is_right
    assert tells(irene.client.get(candidate.url("sitting_result")).text)

    def seen():
        return tells(candidate.result().text + download(candidate.client))

    assert not seen() and "for exams only" in words(candidate.result())
    (question,) = json.loads(download(candidate.client))["sittings"][0]["questions"]
    assert question["answer"] and not {"key", "is_right"} & question.keys()
    author.write("Which vault?", number, SECRET)
    assert seen()
    # A later class may have a copy of it.
    author.delete(number)
    assert not seen()
