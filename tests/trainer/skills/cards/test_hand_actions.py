import re

import pytest

from tests.fixtures import house_with
from tests.trainer import plain_cards as plain
from tests.trainer.houses import questions_of
from trainer.drills.course import Course
from trainer.drills.skill import Question
from trainer.drills.skills.cards.hand_actions import HandActions

SKILL = HandActions()


def allowed(rules, hand, up_card, hands, is_doubled):
    is_split, is_two = hands > 1, len(hand) == 2
    is_split_ace = is_split and hand[0] == "A"
    if is_doubled or plain.low(hand) >= 21 or plain.is_premium(rules, hand, not is_split):
        return []
    same = str if rules.split_by == "rank" else plain.low
    may_split = is_two and same(hand[0]) == same(hand[1]) and hands < rules.max_split_hands
    may_split = may_split and (rules.resplit_aces or not is_split_ace)
    if is_split_ace and not rules.hit_split_aces:
        return ["stand", "split"] if may_split else []
    if plain.best(hand) == 21:
        for_length = rules.five_under or rules.six_under or rules.seven_under
        may_earn = for_length and (rules.premiums_on == "any" or not is_split)
        return ["hit", "stand"] if may_earn and (is_split or not is_two) else []
    is_few = rules.double_cards == "any" or len(hand) <= rules.double_cards
    may_surrender = rules.surrender != "none" and (rules.surrender_against_ace or up_card != "A")
    may = {
        "stand": plain.best(hand) > 11 or not rules.must_hit_11,
        "double": is_few
        and plain.may_double_on(rules, hand)
        and (rules.double_after_split or hands < 2),
        "split": may_split,
        "surrender": is_two and not is_split and may_surrender,
    }
    return ["hit", *(action for action in may if may[action])]


@pytest.mark.parametrize("house", plain.HOUSES.values(), ids=plain.HOUSES)
def test_the_key_follows_from_what_is_shown(house):
    for question in questions_of(SKILL, house, each=5):
        dealer, player = SKILL.pose(house, question.kind, question.given).exhibits[0].things
        split = re.search(r"\d", player.caption)
        hand, hands = plain.ranks(player.cards), int(split[0]) if split else 1
        plain.assert_could_be_held(house.rules, hand)
        assert hands <= house.rules.max_split_hands
        assert (hands > 1) == (question.kind in {"after_split", "split_aces", "pair_again"})
        assert list(dealer.cards[1:]) == ([None] if house.rules.hole_card == "peek" else [])
        actions = allowed(house.rules, hand, dealer.cards[0].rank, hands, player.is_doubled)
        assert question.key == (actions or ["none"])


def test_a_house_without_splits_has_no_level_on_them():
    assert Course(plain.HOUSES["bare"]).levels(SKILL) == [1, 2]


@pytest.mark.parametrize(
    ("cards", "actions", "answer", "code", "words"),
    [
        ("2S 9D 3H 9C 5S", "hit stand", "hit stand double", "double_allowed", "on two cards"),
        ("2S 9D 3H 9C 5S", "hit stand", "hit stand surrender", "surrender_allowed", "first action"),
        ("2S 9D 3H 9C 5S", "hit stand", "none", "hand_skipped", "must be asked"),
        ("8S 9D 8H 9C 8D TS", "split stand stand", "hit stand double", "split_left_out", "4 hands"),
        ("AS 9D AH 9C 5D TS", "split", "hit stand", "asked_a_finished_hand", "split ace"),
    ],
)
def test_a_mistake_is_named_with_its_rule(cards, actions, answer, code, words):
    round = {"cards": cards, "spots": [{"bet": "5", "actions": actions.split()}]}
    question = Question("after_a_hit", {"round": round, "turn": 1}, [])
    mistake = SKILL.diagnose(plain.HOUSES["classic"], question, answer.split())
    assert mistake.code == code
    assert words in mistake.text


@pytest.mark.parametrize(
    ("answer", "words"),
    [("hit stand double", "Surrender. This house allows it"), ("hit split", "differ in rank")],
)
def test_a_mistake_gives_its_reason(answer, words):
    house = house_with(split_by="rank", surrender="late")
    round = {"cards": "JS 9D TH 9C", "spots": [{"bet": "5", "actions": ["stand"]}]}
    question = Question("tens", {"round": round, "turn": 0}, None)
    assert words in SKILL.diagnose(house, question, answer.split()).text
