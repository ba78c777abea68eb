"""The generic skill tests pass over this one, which has no questions until a house writes some."""

import json
from collections import Counter
from random import Random

import pytest
from django.utils import translation

from tests.trainer.houses import HOUSES
from tests.trainer.replies import near_misses, sent_for
from trainer.drills.course import Course, all_skills
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skills.house_questions import HouseQuestions, Written

HOUSE = HOUSES["classic"]
STOCK = all_skills()["house-questions"]


def stored(number, languages, wrong):
    return {
        code: {
            "text": f"{code} question {number}",
            "right": f"{code} right",
            "wrong": [f"{code} wrong {index}" for index in range(wrong)],
            "why": f"{code} why {number}",
        }
        for code in languages
    }


def skill_of(*questions):
    return HouseQuestions(tuple(Written.read(*one) for one in enumerate(questions, 1)))


@pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)
@pytest.mark.parametrize("reader", ["en", "ja"])
@pytest.mark.parametrize("languages", [["en"], ["ja"], ["ja", "en"]])
def test_the_stock_skill_poses_grades_and_explains_any_stored_question(house, reader, languages):
    skill = skill_of(*(stored(wrong, languages, wrong) for wrong in range(1, 6)))
    course, random = Course(house, [skill]), Random(1)
    shown = reader if reader in languages else languages[0]
    assert len(course.kinds(skill)) == 5
    with translation.override(reader):
        for number, kind in enumerate(course.kinds(skill), 1):
            question = course.ask(skill, kind, random)
            given = json.loads(json.dumps(question.given))
            prompt, _exhibits, form = STOCK.pose(house, kind.name, given)
            assert prompt == str(kind.title) == f"{shown} question {number}"
            assert sorted(option.label for option in form.options) == [
                f"{shown} right",
                *(f"{shown} wrong {index}" for index in range(number)),
            ]
            assert form.words(question.key) == f"{shown} right"
            assert form.read(sent_for(form, question.key)).value == question.key
            assert all("wrong" in form.words(miss) for miss in near_misses(form, question.key))
            steps, result = STOCK.explain(house, kind.name, given)
            assert (in_words(steps[0], house), result) == (f"{shown} why {number}", question.key)


def test_neither_place_nor_value_tells_the_right_answer():
    skill, random, keys = skill_of(stored(1, ["en"], 3)), Random(2), Counter()
    for _ in range(400):
        question = skill.ask(HOUSE, "question-1", random)
        options = skill.pose(HOUSE, question.kind, question.given).form.options
        assert [option.value for option in options] == ["1", "2", "3", "4"]
        keys[question.key] += 1
    assert len(keys) == 4 and min(keys.values()) > 70


def test_with_no_reason_the_working_gives_the_right_answer():
    written = stored(1, ["en"], 1)
    written["en"] |= {"right": "Box", "why": ""}
    skill = skill_of(written)
    question = skill.ask(HOUSE, "question-1", Random(1))
    steps = skill.explain(HOUSE, question.kind, question.given).steps
    assert steps == ["The right answer is “Box”."]


def test_with_no_questions_it_is_not_asked():
    assert Course(HOUSE).skill("house-questions") is None


def test_equal_questions_share_a_cache_key_in_any_language():
    first = skill_of(stored(1, ["en", "ja"], 2))
    with translation.override("ja"):
        assert skill_of(stored(1, ["ja", "en"], 2)) in {first}
    assert skill_of(stored(1, ["en", "ja"], 3)) != first


def test_a_long_question_has_a_short_title():
    long = stored(1, ["en"], 1)
    long["en"]["text"] = "Two\nlines " + "long " * 60
    title = str(skill_of(long).kinds[0].title)
    assert title.startswith("Two lines long") and title.endswith("…") and len(title) <= 70
