"""Each way of answering works after each other way, with no page load between."""

from itertools import product
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tables.houserules.versions import create_rule_set
from tests.browser.question_page import QuestionPage
from tests.trainer.houses import HOUSES
from tests.trainer.replies import taught_for
from trainer.course.practice.attempt_words import Asked
from trainer.drills.answers import Money
from trainer.drills.course import Course
from trainer.models import Attempt

HOUSE = HOUSES["everything"]
TYPES = ["one_of", "some_of", "in_order", "each_of", "total", "typed", "chips", "typed or chips"]


def type_of(form):
    if not isinstance(form, Money):
        return form.template
    return " or ".join(["typed"] * form.may_type + ["chips"] * bool(form.tray))


@pytest.fixture(scope="module")
def specimens():
    course, found = Course(HOUSE), {}
    for skill in course.skills:
        for kind in course.kinds(skill):
            question = course.ask(skill, kind, Random(1))
            form = skill.pose(HOUSE, kind.name, question.given).form
            found.setdefault(type_of(form), (skill, question))
    assert sorted(found) == sorted(TYPES)
    return found


def every_pair():
    """The shortest run in which each type follows each."""
    run, left = [TYPES[0]], set(product(TYPES, TYPES))
    while left:
        run.append(next(each for each in reversed(TYPES) if (run[-1], each) in left))
        left.remove((run[-2], run[-1]))
    return run


@pytest.mark.parametrize("by_touch", [True, False], ids=["touch", "keys"])
@pytest.mark.parametrize(
    "run",
    [
        pytest.param(["one_of", "chips", "in_order", "total", "each_of"], id="a few"),
        pytest.param(every_pair(), id="every pair", marks=pytest.mark.slow),
    ],
)
def test_one_type_of_answer_after_another(new_page, alice, specimens, run, by_touch):
    rule_set = create_rule_set("Rules", HOUSE)
    for skill, question in map(specimens.get, run):
        Attempt.objects.create(
            user=alice,
            rule_set=rule_set,
            rule_version=rule_set.current,
            skill=skill.name,
            kind=question.kind,
            given=question.given,
            key=question.key,
            answer="missed",
            is_right=False,
            answered_at=timezone.now(),
            awaits_redo=True,
        )
    page = new_page(*((390, 750) if by_touch else (1280, 800)), user=alice, touch=by_touch)
    page.goto(f"/trainer/{rule_set.pk}/mistakes/")
    loads, answered, trainee = [], [], QuestionPage(page, by_touch)
    page.on("framenavigated", lambda frame: loads.append(frame.url))

    for left in range(len(run), 0, -1):
        expect(page.locator("#score")).to_have_text(f"{left} to go")
        attempt = Attempt.objects.get(answered_at=None)
        form = Asked.of(attempt).posed.form
        trainee.expect_question(attempt.pk)
        prefers_chips = answered.count(type_of(form)) % 2 == 1
        trainee.answer(form, attempt.key, prefers_chips, taught_for(attempt))
        answered.append(type_of(form))

    expect(page.get_by_text("No mistakes are waiting")).to_be_visible()
    marks = Attempt.objects.filter(stream="mistakes").values_list("is_right", flat=True)
    assert (answered, list(marks), loads) == (run, [True] * len(run), [])
