"""What holds for every skill under every house. Each skill's own test checks its keys."""

import json
import re
from random import Random

import pytest
from django.template import Context, Template
from django.utils import translation

from tables.blackjack.money import parse_amount
from tests.trainer.houses import HEAPS, HOUSES, TINY_CHIPS, questions_of, random_house
from tests.trainer.replies import near_misses, sent_for
from trainer.drills.answers import Money
from trainer.drills.course import Course, all_skills
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skill import Group, Question

SKILLS = [skill for skill in all_skills().values() if skill.group is not Group.HOUSE]
PAID_IN_CHIPS = [skill for skill in SKILLS if skill.group in (Group.PAYOUTS, Group.CHIPS)]
every_skill = pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.name)
SHOW = Template("{% load drills %}{% show exhibits %}")


def as_stored(question):
    return Question(question.kind, *json.loads(json.dumps([question.given, question.key])))


def assert_shows(house, exhibits):
    assert exhibits
    assert all(in_words(exhibit, house).strip() for exhibit in exhibits)
    assert SHOW.render(Context({"house": house, "exhibits": exhibits})).strip()


@pytest.mark.sample(104)
@every_skill
@pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)
def test_the_key_is_right_near_misses_are_wrong_and_the_working_arrives(skill, house):
    assert not Course(house).kinds(skill) or skill.applies_to(house)
    assert_graded_rightly(skill, house, each=2)


def assert_graded_rightly(skill, house, each):
    for question in map(as_stored, questions_of(skill, house, each)):
        form = skill.pose(house, question.kind, question.given).form
        labels = [option.label for option in getattr(form, "options", ())]
        assert all(labels.count(label) == 1 for label in labels)
        assert form.read(sent_for(form, question.key)).value == question.key
        assert skill.explain(house, question.kind, question.given).result == question.key
        misses = near_misses(form, question.key)
        assert misses
        for miss in misses[:8]:
            answer = form.read(sent_for(form, miss)).value
            assert answer != question.key
            mistake = skill.diagnose(house, question, answer)
            assert mistake is None or (mistake.text and len(mistake.code) <= 40)


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(24))
def test_every_skill_holds_under_random_rules(seed):
    house = random_house(seed)
    course = Course(house)
    assert bool(course.skill("betting-behind")) == (house.rules.bettors_per_spot > 1)
    for skill in course.skills:
        assert_graded_rightly(skill, house, each=1)
        assert_shows(house, list(skill.lesson(house)))
        for question in questions_of(skill, house, each=1):
            shown = skill.pose(house, question.kind, question.given).exhibits
            assert_shows(
                house, [*shown, *skill.explain(house, question.kind, question.given).steps]
            )


@pytest.mark.sample(30)
@every_skill
@pytest.mark.parametrize("language", ["en", "ja"])
def test_lessons_questions_and_workings_show_as_pages_and_as_text(skill, language):
    with translation.override(language):
        for house in (HOUSES["everything"], HOUSES["unusual"], HOUSES["bare"]):
            if Course(house).kinds(skill):
                assert_shows(house, list(skill.lesson(house)))
            for question in map(as_stored, questions_of(skill, house, each=1)):
                posed = skill.pose(house, question.kind, question.given)
                assert posed.prompt and posed.form.words(question.key)
                if posed.exhibits:
                    assert_shows(house, posed.exhibits)
                assert_shows(house, skill.explain(house, question.kind, question.given).steps)


@every_skill
def test_every_kind_is_asked_by_some_house_and_is_what_was_asked_for(skill):
    asked = set()
    for house in HOUSES.values():
        course = Course(house)
        for kind in course.kinds(skill):
            assert course.ask(skill, kind, Random(1)).kind == kind.name
            asked.add(kind)
    assert asked == set(skill.kinds)


def test_a_kind_that_misses_every_try_still_gives_a_question_in_any_language(monkeypatch):
    course, skill = Course(HOUSES["classic"]), all_skills()["dealer-draws"]
    kind = course.kinds(skill)[0]
    monkeypatch.setattr(skill, "ask", lambda *_: None)
    with translation.override("ja"):
        assert course.ask(skill, kind, Random(1)).kind == kind.name


@every_skill
def test_a_seed_gives_the_same_questions_again(skill):
    house = next(house for house in HOUSES.values() if Course(house).kinds(skill))
    course = Course(house)
    for kind in course.kinds(skill):
        assert course.ask(skill, kind, Random(2)) == course.ask(skill, kind, Random(2))


@pytest.mark.parametrize("skill", PAID_IN_CHIPS, ids=lambda skill: skill.name)
def test_no_key_needs_more_than_two_stacks_of_chips(skill):
    for house in (*HOUSES.values(), TINY_CHIPS):
        for question in questions_of(skill, house, each=2):
            form = skill.pose(house, question.kind, question.given).form
            if isinstance(form, Money) and form.tray:
                assert 0 < sum(pile.chips for pile in form.fewest(parse_amount(question.key))) <= 40


@pytest.mark.sample(6)
@pytest.mark.parametrize("skill", PAID_IN_CHIPS, ids=lambda skill: skill.name)
def test_an_amount_that_would_be_a_heap_of_chips_may_be_typed(skill):
    for house in HEAPS.values():
        for question in questions_of(skill, house, each=2):
            form = skill.pose(house, question.kind, question.given).form
            if isinstance(form, Money) and form.may_type:
                assert form.read({"answer": [question.key]}).value == question.key
            elif isinstance(form, Money):
                assert 0 < sum(pile.chips for pile in form.fewest(parse_amount(question.key))) <= 40
            assert_shows(house, skill.explain(house, question.kind, question.given).steps)


@every_skill
@pytest.mark.parametrize(
    ("language", "winnings", "says_so"),
    [("en", "winnings", "without the stake"), ("ja", "配当は", "賭け金を除")],
)
def test_winnings_are_asked_without_the_stake_and_no_multiple_is_shown(
    skill, language, winnings, says_so
):
    house = HOUSES["unusual" if skill.name == "betting-behind" else "everything"]
    with translation.override(language):
        shown = list(skill.lesson(house))
        for question in questions_of(skill, house, each=2):
            posed = skill.pose(house, question.kind, question.given)
            assert (
                skill.group is not Group.PAYOUTS
                or winnings not in posed.prompt
                or says_so in posed.prompt
            )
            shown += [*posed.exhibits, *skill.explain(house, question.kind, question.given).steps]
        assert not re.search(r"（[\d.約]+倍", " ".join(in_words(each, house) for each in shown))
