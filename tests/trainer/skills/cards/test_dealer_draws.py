import pytest

from tests.fixtures import house_with
from tests.trainer import plain_cards as plain
from tests.trainer.houses import questions_of
from trainer.drills.skill import Question
from trainer.drills.skills.cards.dealer_draws import DealerDraws

SKILL = DealerDraws()


@pytest.mark.parametrize("house", plain.HOUSES.values(), ids=plain.HOUSES)
def test_the_dealer_could_hold_the_hand_and_the_key_follows_the_felt(house):
    for question in questions_of(SKILL, house):
        hand = plain.ranks(question.given["cards"])
        plain.assert_in_the_shoe(house.rules, " ".join(question.given.values()).split())
        plain.assert_dealer_drew_properly(house.rules, hand)
        assert question.key == ("hit" if plain.dealer_hits(house.rules, hand) else "stand")


@pytest.mark.parametrize(("hits", "key"), [(True, "hit"), (False, "stand")])
def test_only_soft_17_has_one_answer_and_the_house_chooses_it(hits, key):
    keys = {}
    for question in questions_of(SKILL, house_with(dealer_hits_soft_17=hits)):
        keys.setdefault(question.kind, set()).add(question.key)
    assert keys.pop("soft_17") == {key}
    assert all(both == {"hit", "stand"} for both in keys.values())


def test_the_players_hand_tempts_the_dealer_the_wrong_way():
    shown = [q for q in questions_of(SKILL, house_with()) if "player" in q.given]
    assert shown
    for question in shown:
        dealer, player = (plain.best(plain.ranks(cards)) for cards in question.given.values())
        assert (dealer > player) == (question.key == "hit")


@pytest.mark.parametrize(
    ("cards", "answer", "code"),
    [
        ("AS 6D", "stand", "soft_17"),
        ("AS 7D", "hit", "soft_hit"),
        ("AS 5D", "stand", "card_too_few"),
        ("TS 6D AC", "hit", "hard_17_hit"),
        ("TS 7D", "hit", "card_too_many"),
    ],
)
def test_the_mistake_is_named(cards, answer, code):
    house = house_with(dealer_hits_soft_17=True)
    assert SKILL.diagnose(house, Question("soft", {"cards": cards}, ""), answer).code == code
