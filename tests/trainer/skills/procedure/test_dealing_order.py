import pytest

from tests.trainer.houses import HOUSES, questions_of
from trainer.drills.course import Course
from trainer.drills.skill import Question
from trainer.drills.skills.procedure.dealing_order import DealingOrder

SKILL = DealingOrder()


def strength(cards, is_split=False):
    hard = sum(min("A23456789TJQK".index(card.rank) + 1, 10) for card in cards)
    total = hard + 10 * (hard <= 11 and any(card.rank == "A" for card in cards))
    return 0 if total > 21 else 22 if (total, len(cards), is_split) == (21, 2, False) else total


@pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)
def test_the_key_follows_from_the_table_on_show(house):
    for question in questions_of(SKILL, house, each=6):
        table = SKILL.pose(house, question.kind, question.given).exhibits[-1].felt
        if question.kind.startswith("deal"):
            spots = [str(spot.number) for spot in table.spots if spot.stakes]
            hole = ["0"] if house.rules.hole_card == "peek" else []
            assert question.key == [*spots, "0", *spots, *hole]
            assert (len(spots) < len(table.spots)) == (question.kind == "deal_gaps")
            continue
        hands = [
            (f"{spot.number}.{index}{behind}", strength(hand.lying, len(spot.hands) > 1))
            for spot in table.spots
            for index, hand in enumerate(spot.hands)
            if hand.note not in ("Paid", "Taken")
            for behind in ("", ".1", ".2")[: len(hand.stakes)][::-1]
        ][::-1]
        if house.procedure.pay_order == "losers_first":
            hands.sort(key=lambda hand: hand[1] >= strength(table.dealer.lying))
        assert question.key == [value for value, _strength in hands]


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ("1 2 0 1 3", "dealt_to_empty_spot"),
        ("0 1 3 1 3", "dealer_first"),
        ("3 1 0 3 1", "dealt_from_the_right"),
        ("1 1 3 3 0", "two_cards_at_once"),
        ("1 3 0 1 0", "no_hole_card"),
        ("1 3 0 3 1", None),
    ],
)
def test_mistakes_in_the_deal(answer, code):
    question = Question("deal_gaps", {"bets": ["1000", None, "1000"]}, ["1", "3", "0", "1", "3"])
    mistake = SKILL.diagnose(HOUSES["japan"], question, answer.split())
    assert (mistake and mistake.code) == code


# Against 19: spot 1 loses, spot 2 splits into a loser and a winner, and spot 3 is bust.
ROUND = {
    "cards": "TS 8S TH 9D 7S 8H 6H TD TC 2D QS KS",
    "spots": [
        {"bet": "10", "actions": ["stand"]},
        {"bet": "10", "actions": ["split", "stand", "hit", "stand"]},
        {"bet": "10", "actions": ["hit"]},
    ],
}


@pytest.mark.parametrize(
    ("name", "answer", "code"),
    [
        ("classic", "3.0 2.1 2.0", "settled_twice"),
        ("classic", "1.0 2.0 2.1", "settled_from_the_left"),
        ("classic", "2.0 1.0 2.1", "losers_first"),
        ("classic", "2.0 2.1 1.0", "split_hands_swapped"),
        ("everything", "2.1 2.0 1.0", "losers_not_first"),
    ],
)
def test_mistakes_in_take_and_pay(name, answer, code):
    house, given = HOUSES[name], {"round": ROUND}
    question = Question("settle_splits", given, SKILL.explain(house, "settle_splits", given).result)
    assert answer.split() != question.key
    assert SKILL.diagnose(house, question, answer.split()).code == code


def test_splits_are_not_asked_where_there_are_none():
    assert Course(HOUSES["bare"]).levels(SKILL) == [1, 2]
