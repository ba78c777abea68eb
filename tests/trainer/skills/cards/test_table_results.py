import pytest

from tests.trainer import plain_cards as plain
from tests.trainer.houses import questions_of
from trainer.dealing.mistakes import Mistake
from trainer.drills.course import Course
from trainer.drills.skill import Question
from trainer.drills.skills.cards.table_results import TableResults

SKILL = TableResults()


@pytest.mark.parametrize("house", plain.HOUSES.values(), ids=plain.HOUSES)
def test_each_result_follows_from_the_cards_shown_from_right_to_left(house):
    for question in questions_of(SKILL, house, each=4):
        posed = SKILL.pose(house, question.kind, question.given)
        shown, hands = posed.exhibits[-1], [item.picture for item in posed.form.items]
        dealer = plain.ranks(shown.cards)
        plain.assert_in_the_shoe(house.rules, [c for each in (shown, *hands) for c in each.cards])
        plain.assert_dealer_drew_properly(house.rules, dealer)
        assert not plain.dealer_hits(house.rules, dealer)
        for hand in hands:
            plain.assert_could_be_held(house.rules, plain.ranks(hand.cards), not hand.caption)
        assert question.key == [plain.result(house.rules, hand, dealer) for hand in hands]
        labels = [item.label for item in posed.form.items]
        assert labels == sorted(set(labels), reverse=True)
        spots = house.rules.spots
        assert len(hands) in ({3, 5, 7} if spots == 7 else {spots + (question.kind == "splits")})


def test_splits_and_premiums_are_asked_only_where_the_rules_have_them():
    def kinds(name):
        return {kind.name for kind in Course(plain.HOUSES[name]).kinds(SKILL)}

    assert kinds("everything") - kinds("bare") == {"splits", "premiums"}


def test_a_mistake_is_named_with_its_spot():
    spots = [{"bet": "5", "actions": ["stand"]}] * 2
    given = {"round": {"cards": "9S TH 8C 9D KS TC", "spots": spots}}
    question = Question("three_spots", given, ["win", "push"])
    mistake = SKILL.diagnose(plain.HOUSES["classic"], question, ["win", "win"])
    assert mistake == Mistake("push_paid", "Spot 1: You paid a push: the totals are equal.")
