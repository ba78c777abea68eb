"""Putting the table routines in order."""

from collections import Counter
from random import Random

import pytest
from django.utils import translation

from tables.blackjack.house.routines import STOCK_CHECKLISTS, Routine
from tests.fixtures import house_with
from trainer.course.keys import settings_of
from trainer.drills.course import Course, all_skills
from trainer.drills.exhibits.basic import in_words

SKILL = all_skills()["table-routines"]
ORDER = ["Cover", "Lock the chip tray", "<b>数える</b>", "Sign", "Leave"]
STEPS = [
    {"en": "Cover"},
    {"step": "lock_tray"},
    {"ja": "<b>数える</b>"},
    {"step": "sign_slip", "en": "Sign"},
    {"en": "Leave", "ja": "離れる"},
]


def closing_by(steps):
    return house_with(procedure={"checklists": {"closing": steps}})


HOUSE = closing_by(STEPS)


def asked(kind, count=60):
    course, random = Course(HOUSE), Random(1)
    for _ in range(count):
        question = course.ask(SKILL, course.kind(SKILL, kind), random)
        yield question, SKILL.pose(HOUSE, kind, question.given)


def test_the_next_step_follows_the_one_shown_and_is_anywhere_among_the_options():
    places = Counter()
    for question, (_prompt, (_title, *done), form) in asked("closing_next"):
        after = ORDER.index(done[0].removeprefix("Just done: ")) + 1 if done else 0
        assert form.words(question.key) == ORDER[after]
        places[[option.value for option in form.options].index(question.key)] += 1
    assert len(places) == 4 and max(places.values()) < 25


@pytest.mark.parametrize(("kind", "lengths"), [("closing_part", {3, 4}), ("closing_whole", {5})])
def test_the_key_is_the_houses_order_and_never_the_order_shown(kind, lengths):
    questions = list(asked(kind))
    assert {len(question.key) for question, _posed in questions} == lengths
    for question, posed in questions:
        shown = [option.value for option in posed.form.options]
        assert posed.form.words(question.key) in " → ".join(ORDER)
        assert sorted(shown) == sorted(question.key) and shown != question.key


def test_an_options_value_says_nothing_of_its_place():
    def values(house):
        form = SKILL.pose(house, "closing_whole", {"mix": 1}).form
        return [(option.value, option.label) for option in form.options]

    assert values(HOUSE) == values(closing_by(STEPS[::-1]))


def test_a_wrong_order_is_named_by_its_first_slip():
    question, _posed = next(asked("closing_whole"))
    first, second, third, *rest = question.key
    mistake = SKILL.diagnose(HOUSE, question, [first, third, second, *rest])
    assert mistake.text == "“Lock the chip tray” comes before “<b>数える</b>”."


def test_a_wrong_order_is_corrected_at_its_first_wrong_place():
    [(question, posed)] = asked("closing_whole", 1)
    first, *rest = question.key
    corrections = posed.form.corrections(question.key, [first, *reversed(rest)])
    assert corrections == ["Number 2 should be “Lock the chip tray”."]


def test_the_lesson_shows_each_language_its_own_words_where_there_are_any():
    with translation.override("ja"):
        listed = in_words(list(SKILL.lesson(HOUSE))[-1], HOUSE).splitlines()
    assert [line.split("。")[0] for line in listed] == [
        *("1. Cover", "2. チップトレイを施錠する", "3. <b>数える</b>"),
        *("4. 伝票に署名し、フロアにも署名してもらう", "5. 離れる"),
    ]


def test_nothing_is_asked_that_the_house_has_no_use_or_no_one_answer_for():
    def kinds(house):
        return {kind.name for kind in Course(house).kinds(SKILL)}

    every = kinds(house_with())
    shuffles = {"shuffle_next", "shuffle_part", "shuffle_whole"}
    assert every - kinds(house_with(shuffler="continuous")) == shuffles
    assert every - kinds(closing_by(STEPS[:3])) == {"closing_part"}
    assert not kinds(closing_by([*STEPS, {"en": "Lock the chip tray."}]))


def test_a_new_order_changes_the_keys_but_new_words_for_a_stock_step_do_not():
    stock = [{"step": step.stock} for step in STOCK_CHECKLISTS[Routine.CLOSING]]
    usual, reworded, reordered = (
        settings_of(closing_by(steps))["procedure.checklists"]
        for steps in (stock, [stock[0] | {"ja": "閉店を伝える"}, *stock[1:]], stock[::-1])
    )
    assert usual == reworded != reordered


def test_it_outdates_no_earlier_shift_or_audition_that_another_skill_did_not():
    others = {name for s in all_skills().values() if s is not SKILL for name in s.depends_on}
    assert set(SKILL.depends_on) - others == {"procedure.checklists"}
