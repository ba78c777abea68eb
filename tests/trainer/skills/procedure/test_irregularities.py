from collections import Counter

import pytest

from tables.blackjack.money import parse_amount
from tables.wording.irregularities import IRREGULARITIES
from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skills.procedure.irregularities import Irregularities

SKILL = Irregularities()
FLOOR = "call_floor"
# Under the Japanese set, then under the South Dakota one.
KEYS = {
    "two_cards": ("use_in_order", FLOOR),
    "two_cards_mixed": ("void_round", FLOOR),
    "shoe_runs_out": ("finish_then_shuffle", "cut_and_finish"),
    "face_up": ("discard", "discard"),
    "unseen": ("next_card", "next_card"),
    "exposed": ("discard", "offer_card"),
    "improper_card": ("void_and_change_cards", FLOOR),
    "wrong_order": ("reorder", FLOOR),
    "wrong_order_played": ("void_round", FLOOR),
    "no_card": ("void_hand", "void_hand"),
    "one_card": ("void_hand", "deal_last"),
    "overdrawn": ("discard", "discard"),
    "overdrawn_unseen": ("next_card", "discard"),
    "offer_missed": ("offer_late", FLOOR),
    "offer_missed_shown": ("void_round", FLOOR),
    "hand_shown": ("void_waiting_hands", FLOOR),
    "hand_skipped": ("void_hand", FLOOR),
    "bet_raised": ("restore_bet", FLOOR),
    "bet_cut": ("restore_bet", FLOOR),
    "double_too_large": ("correct_stake", FLOOR),
    "split_too_small": ("correct_stake", FLOOR),
    "insurance_too_large": ("correct_stake", FLOOR),
    "under_minimum": ("settle_and_warn", "settle_and_warn"),
    "over_maximum": ("settle_in_full", "settle_in_full"),
}
SETTLED = {
    "settled_improper_card": "void_and_refund",
    "settled_wrong_order": "void_and_refund",
    "settled_bet_raised": "settle_again",
    "settled_double": "settle_again",
    "stake_taken": "return_stake",
    "stake_left": "collect_stake",
    "wrong_payout": "correct_difference",
}
TRIED = HOUSES | {"deep_japanese": house_with(penetration=95, procedure={"remedy_set": "japan"})}


def asked(house, mishap):
    questions = questions_of(SKILL, house, each=60)
    return next(q for q in questions if q.given["mishap"] == mishap and q.kind != "who")


@pytest.mark.parametrize("house", TRIED.values(), ids=TRIED)
def test_each_question_is_possible_and_has_the_remedy_of_its_set(house):
    rules, is_japanese = house.rules, house.procedure.remedy_set == "japan"
    for question in questions_of(SKILL, house, each=60):
        name, cards = question.given["mishap"], " ".join(question.given["hands"]).split()
        amounts = {label: parse_amount(amount) for label, amount in question.given["amounts"]}
        assert all(n <= rules.decks for card, n in Counter(cards).items() if card != "x")
        assert all(each > 0 and each % rules.smallest_chip == 0 for each in amounts.values())
        match name:
            case "hand_shown":
                assert rules.hole_card == "peek"
            case "offer_missed" | "offer_missed_shown":
                assert rules.insurance or rules.even_money
            case "insurance_too_large":
                assert rules.insurance and 2 * amounts["insurance"] > amounts["bet"]
            case "split_too_small":
                assert rules.max_split_hands > 1 and amounts["split"] < amounts["bet"]
            case "shoe_runs_out":
                assert rules.decks == 1 or house.penetration == 95
            case "under_minimum":
                assert amounts["bet"] < house.limits.least
            case "over_maximum":
                assert amounts["bet"] > house.limits.most
        if question.kind == "who":
            assert house.procedure.mended_by == "dealer"
            assert question.key == ("floor" if name in SETTLED else "dealer")
        elif name in SETTLED:
            assert is_japanese and question.key == SETTLED[name]
        else:
            assert question.key == KEYS[name][0 if is_japanese else 1]


def test_remedies_that_overlap_are_not_offered_together():
    for question in questions_of(SKILL, TRIED["deep_japanese"], each=80):
        options = set(question.given["options"])
        assert len(options) > 2 and "as_drawn_in_error" not in options
        assert not {"finish_then_shuffle", "cut_and_finish"} <= options
        assert not {"settle_in_full", "settle_and_warn"} <= options
        assert not {"correct_difference", "pay_again"} <= options


def test_leaving_everything_to_the_floor_does_not_pass():
    keys = [question.key for question in questions_of(SKILL, HOUSES["classic"], each=100)]
    assert 0.1 < keys.count(FLOOR) / len(keys) < 0.4


def test_a_house_may_change_a_remedy_or_fill_a_blank():
    house = house_with(
        procedure={"remedies": {"one_card": "void_round", "stake_left": "result_stands"}}
    )
    assert asked(house, "stake_left").key == "result_stands"
    question = asked(house, "one_card")
    assert question.key == "void_round"
    assert SKILL.diagnose(house, question, "deal_last").code == "remedy_changed"


@pytest.mark.parametrize(
    ("house", "mishap", "answer", "code"),
    [
        ("japan", "one_card", "deal_last", "other_sets_remedy"),
        ("classic", "one_card", "void_hand", "other_sets_remedy"),
        ("classic", "hand_skipped", "void_hand", "other_sets_remedy"),
        ("japan", "hand_skipped", FLOOR, "remedy_not_known"),
        ("japan", "wrong_order_played", "reorder", "too_late_to_mend"),
        ("japan", "wrong_order", "void_round", "voided_too_soon"),
        ("japan", "unseen", "discard", "seen_or_unseen"),
        ("japan", "one_card", "void_round", None),
    ],
)
def test_named_mistakes(house, mishap, answer, code):
    mistake = SKILL.diagnose(HOUSES[house], asked(HOUSES[house], mishap), answer)
    assert (mistake and mistake.code) == code


@pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)
def test_the_lesson_lists_every_fault_that_is_not_left_to_the_floor(house):
    lesson = " ".join(in_words(shown, house) for shown in SKILL.lesson(house))
    for fault, name in IRREGULARITIES.items():
        assert str(name) in lesson or house.procedure.written_remedy(fault) == "call_floor"
