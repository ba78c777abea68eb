from random import Random

import pytest

from tables.blackjack.scripting import Script, SpotScript
from tests.fixtures import house_with
from tests.trainer import plain_cards as plain
from tests.trainer.houses import questions_of
from trainer.drills.course import Course
from trainer.drills.rounds import deal_scripted, write_round
from trainer.drills.skill import Question
from trainer.drills.skills.cards.hand_result import HandResult
from trainer.drills.skills.cards.results import mistake_in
from trainer.drills.skills.cards.showdowns import deal_showdown

SKILL = HandResult()


@pytest.mark.parametrize("house", plain.HOUSES.values(), ids=plain.HOUSES)
def test_the_key_follows_from_the_two_hands_shown(house):
    for question in questions_of(SKILL, house, each=6):
        shown, player = SKILL.pose(house, question.kind, question.given).exhibits[-1].things
        dealer, hand = plain.ranks(shown.cards), plain.ranks(player.cards)
        plain.assert_in_the_shoe(house.rules, [*shown.cards, *player.cards])
        plain.assert_dealer_drew_properly(house.rules, dealer)
        plain.assert_could_be_held(house.rules, hand, not player.caption)
        assert not plain.dealer_hits(house.rules, dealer)
        assert question.key == plain.result(house.rules, player, dealer)
        if question.kind == "one_point":
            assert abs(plain.best(hand) - plain.best(dealer)) == 1
        if question.kind == "both_bust":
            assert min(plain.low(hand), plain.low(dealer)) > 21
        if question.kind == "split_21":
            assert (len(hand), plain.best(hand), player.caption) == (2, 21, "after a split")


def test_splits_and_premiums_are_asked_only_where_the_rules_have_them():
    def kinds(name):
        return {kind.name for kind in Course(plain.HOUSES[name]).kinds(SKILL)}

    assert kinds("everything") - kinds("bare") == {"split_21", "premium", "near_premium"}


@pytest.mark.parametrize(
    ("dealer", "hands", "answer", "code"),
    [
        ("T8", ["99"], "win", "push_paid"),
        ("T8", ["99"], "lose", "push_taken"),
        ("T8", ["T9"], "push", "one_point_win"),
        ("T8", ["T7"], "push", "one_point_loss"),
        ("T8", ["TK"], "lose", None),
        ("T8", ["T66"], "win", "bust_missed"),
        ("T69", ["T66"], "push", "both_bust"),
        ("T69", ["T3"], "lose", "live_hand_unpaid"),
        ("T8", ["AK", "A9"], "blackjack", "split_21"),
        ("T8", ["T56"], "blackjack", "drawn_21"),
        ("T56", ["AK"], "push", "blackjack_missed"),
        ("AK", ["AK"], "blackjack", "blackjacks_push"),
        ("AK", ["T56"], "push", "dealer_blackjack"),
        ("T8", ["687"], "win", "premium_overlooked"),
        ("T8", ["777", "7K"], "premium", "premium_not_earned"),
    ],
)
def test_a_mistake_is_named_when_the_answer_reveals_it(dealer, hands, answer, code):
    house = plain.HOUSES["strict"]
    round = deal_showdown(house, dealer, [SpotScript(hands), SpotScript(["Q9"])], Random(0))
    mistake = SKILL.diagnose(house, Question("clear", {"round": write_round(round)}, ""), answer)
    assert (mistake and mistake.code) == code


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        (["777", "7K"], "split or doubled"),
        (["8K", "8Q"], "not one of"),
    ],
)
def test_a_split_is_blamed_only_for_a_hand_that_would_be_a_premium(hands, words):
    house = house_with(triple_seven="2:1", premiums_on="original")
    round = deal_scripted(house, Script.of("T8", SpotScript(hands)), Random(0))
    assert words in mistake_in(round, round.spots[0].hands[0], "premium").text
