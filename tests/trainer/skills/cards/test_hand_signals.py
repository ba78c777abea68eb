import re

import pytest
from django.template import Context, Template

from tests.trainer import plain_cards as plain
from tests.trainer.houses import questions_of
from trainer.dealing.signals import Gesture, Signal
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skill import Question
from trainer.drills.skills.cards.hand_signals import HandSignals

SKILL, CLASSIC = HandSignals(), plain.HOUSES["classic"]
MEANINGS = {"tap": "hit", "wave": "stand", "one_finger": "double", "two_fingers": "split"}


@pytest.mark.parametrize("house", plain.HOUSES.values(), ids=plain.HOUSES)
def test_the_key_is_what_the_gesture_means_and_the_hand_may_do_it(house):
    rules = house.rules
    for question in questions_of(SKILL, house):
        gesture, hand = question.given["gesture"], plain.ranks(question.given["cards"])
        if house.procedure.surrender_signal == "spoken":
            surrenders = question.given["said"] == "surrender"
        else:
            surrenders = gesture == "line"
        assert question.key == ("surrender" if surrenders else MEANINGS.get(gesture, "wait"))
        if gesture in {"two_fingers", "chips_only"}:
            assert hand[0] == hand[1] and rules.max_split_hands > 1
        if gesture in {"one_finger", "chips_only"}:
            assert plain.may_double_on(rules, hand)


def test_signals_that_the_rules_do_not_use_are_neither_taught_nor_asked():
    house = plain.HOUSES["bare"]
    lesson = " ".join(in_words(exhibit, house) for exhibit in SKILL.lesson(house))
    assert not re.search("split|surrender", lesson, re.IGNORECASE)
    assert {q.key for q in questions_of(SKILL, house, each=30)} == {
        "hit",
        "stand",
        "double",
        "wait",
    }


@pytest.mark.parametrize("gesture", Gesture)
def test_a_drawing_describes_its_gesture_without_naming_an_action(gesture):
    context = Context({"house": CLASSIC, "signal": Signal(gesture)})
    html = Template("{% load drills %}{% show signal %}").render(context)
    assert re.search(r'role="img" aria-label="[^"]{10,}"', html)
    assert not re.search("hit|stand|double|split|surrender", html.replace("exhibit", "").lower())


@pytest.mark.parametrize(
    ("gesture", "said", "key", "answer", "code"),
    [
        ("still", "hit", "wait", "hit", "acted_on_words"),
        ("still", "surrender", "wait", "surrender", "surrender_form"),
        ("chips_only", None, "wait", "double", "guessed_from_chips"),
        ("two_fingers", None, "split", "double", "fingers"),
        ("one_finger", None, "double", "hit", "chips_missed"),
        ("wave", None, "stand", "hit", "tap_or_wave"),
        ("tap", "hit", "hit", "wait", "signal_missed"),
        ("tap", None, "hit", "split", None),
    ],
)
def test_a_mistake_is_named_when_the_answer_reveals_it(gesture, said, key, answer, code):
    question = Question("words", {"cards": "5S 5D", "gesture": gesture, "said": said}, key)
    mistake = SKILL.diagnose(CLASSIC, question, answer)
    assert (mistake and mistake.code) == code
