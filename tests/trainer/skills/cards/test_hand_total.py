import pytest

from tests.trainer import plain_cards as plain
from tests.trainer.houses import questions_of
from trainer.drills.course import Course
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skill import Question
from trainer.drills.skills.cards.hand_total import HandTotals

SKILL, CLASSIC = HandTotals(), plain.HOUSES["classic"]


@pytest.mark.parametrize("house", plain.HOUSES.values(), ids=plain.HOUSES)
def test_the_key_is_the_sum_of_a_hand_that_could_be_held(house):
    for question in questions_of(SKILL, house, each=8):
        hand = plain.ranks(question.given["cards"])
        plain.assert_in_the_shoe(house.rules, question.given["cards"].split())
        plain.assert_could_be_held(house.rules, hand)
        totals = [plain.best(hand)]
        if SKILL.pose(house, question.kind, question.given).form.may_be_soft:
            totals = sorted({plain.low(hand), plain.best(hand)})
        assert question.key == "/".join(map(str, totals)) != "11/21"


def test_nothing_but_the_cards_tells_whether_a_hand_is_soft():
    levels = {kind.name: kind.level for kind in SKILL.kinds}
    asked = {}
    for question in questions_of(SKILL, CLASSIC):
        prompt, _exhibits, form = SKILL.pose(CLASSIC, question.kind, question.given)
        asked.setdefault(levels[question.kind], set()).add((prompt, form))
    assert [len(ways) for ways in asked.values()] == [1, 1, 1, 1]


def test_hands_run_to_seven_cards_unless_five_under_ends_them():
    sizes = {len(question.given["cards"].split()) for question in questions_of(SKILL, CLASSIC)}
    assert sizes == {2, 3, 4, 5, 6, 7}
    assert Course(plain.HOUSES["everything"]).kind(SKILL, "seven_cards") is None


@pytest.mark.parametrize(
    ("cards", "answer", "code"),
    [
        ("AS 6D", "7", "soft_missed"),
        ("AS 6D", "17", "called_one_way"),
        ("AS AD 4C", "26", "two_aces_high"),
        ("AS 6D 9C", "26", "ace_kept_high"),
        ("AS 6D 9C", "16/26", "ace_kept_high"),
        ("2S 3D 2C 4H", "11/21", "soft_without_ace"),
        ("5S 6D 4C 6H", "22", "live_called_bust"),
        ("5S 6D 4C 7H", "21", "bust_missed"),
        ("5S 6D 4C", "14", None),
    ],
)
def test_a_mistake_is_named_when_the_answer_reveals_it(cards, answer, code):
    mistake = SKILL.diagnose(CLASSIC, Question("five_cards", {"cards": cards}, ""), answer)
    assert (mistake and mistake.code) == code


def test_the_best_total_is_defined_in_the_lesson_and_where_it_is_asked():
    assert any("best total" in in_words(shown, CLASSIC) for shown in SKILL.lesson(CLASSIC))
    assert "11 unless" in SKILL.pose(CLASSIC, "ace_high", {"cards": "AS 6D"}).prompt
