import pytest
from django.utils import translation

from tables.blackjack.house.house_rules import CALLS
from tables.blackjack.money import parse_amount
from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.plain_cards import may_double_on, ranks
from trainer.drills.skills.procedure.calls import Calls

SKILL = Calls()
POINTS = {"A": 11, **dict.fromkeys("TJQK", 10), **{str(n): n for n in range(2, 10)}}


def points(hand):
    return sum(POINTS[card[0]] for card in hand.split() if card != "x")


def options(house, question):
    return SKILL.pose(house, question.kind, question.given).form.options


@pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)
def test_the_table_shown_is_possible_and_needs_that_call(house):
    rules, peeks = house.rules, house.rules.hole_card == "peek"
    checked = {"ace_or_ten": 10, "ace": 11, "never": None}[rules.peek_under]
    for question in questions_of(SKILL, house, each=40):
        call, hands = question.given["call"], question.given["hands"]
        totals = [points(hand) for hand in hands]
        amounts = [parse_amount(amount) for amount in question.given["amounts"]]
        assert peeks or "x" not in " ".join(hands)
        assert not amounts or amounts[0] in house.bets
        match call:
            case "dealer_busts":
                assert totals[0] > 21 and points(hands[0][:5]) < 17
                assert totals[0] != 22 or rules.dealer_22 == "bust"
            case "dealer_pushes":
                assert totals == [22] and rules.dealer_22 == "push"
            case "dealer_blackjack":
                assert totals == [21] and len(hands[0].split()) == 2
            case "even_money":
                assert rules.even_money and totals == [
                    10 if rules.even_money_against_ten else 11,
                    21,
                ]
            case "insurance" | "insurance_closed":
                assert rules.insurance and totals[0] == 11 and totals[1] < 21
            case "early_surrender":
                assert peeks and rules.surrender == "early" and totals[0] == checked
            case "no_blackjack":
                assert peeks and totals[0] == checked
            case "double_for_less":
                assert rules.double_for_less and may_double_on(rules, ranks(hands[1]))
                assert 0 < amounts[1] < amounts[0]
            case "double_hard_12":
                assert may_double_on(rules, ranks(hands[1]))
                assert totals[1] == 12 and amounts[0] == amounts[1]
            case "bet_at_limit":
                assert amounts == [house.limits.most]
            case "change" | "color_up":
                assert len(house.chips.values) > 1 and question.given["chips"]
        if question.kind.startswith("wait"):
            waits = call in ("color_up", "foreign_chips", "bet_at_limit")
            assert question.key == ("approval" if waits else "alert")
        else:
            assert question.key == call


def test_the_house_says_what_needs_approval():
    house = house_with(procedure={"floor_calls": {"buy_in": "approval", "color_up": "alert"}})
    asked = {q.given["call"]: q for q in questions_of(SKILL, house, 30) if q.kind == "wait_chips"}
    assert (asked["buy_in"].key, asked["color_up"].key) == ("approval", "alert")
    assert SKILL.diagnose(house, asked["buy_in"], "alert").code == "went_on_unapproved"
    assert SKILL.diagnose(house, asked["color_up"], "approval").code == "waited_on_alert"


def test_calls_reworded_alike_are_never_offered_together():
    house = house_with(calls={"place_your_bets": "Bets, please", "no_more_bets": "BETS PLEASE!"})
    seen = set()
    for question in questions_of(SKILL, house, each=40):
        labels = {option.label for option in options(house, question)}
        assert not {"Bets, please", "BETS PLEASE!"} <= labels
        seen |= labels
    assert {"Bets, please", "BETS PLEASE!"} <= seen
    assert "No more bets" not in seen


def test_a_house_with_one_word_for_everything_is_asked_only_about_the_floor():
    house = house_with(calls=dict.fromkeys(CALLS, "Yes"))
    assert {q.kind for q in questions_of(SKILL, house, 1)} == {"floor", "wait_chips", "wait_play"}


def test_a_japanese_reader_gets_the_english_with_its_reading():
    house = house_with(calls={"shuffle": "Fresh shoe"})
    with translation.override("ja"):
        shown = {o.label: o.gloss for q in questions_of(SKILL, house) for o in options(house, q)}
    assert shown["No more bets"] == "ノー・モア・ベッツ（ベット締切）"
    assert shown["Colour up"].startswith("カラーアップ")
    assert shown["Fresh shoe"] == ""


def test_a_wrong_call_is_told_where_it_belongs():
    house = HOUSES["classic"]
    question = next(q for q in questions_of(SKILL, house, 30) if q.key == "no_more_bets")
    assert "Opening the betting" in SKILL.diagnose(house, question, "place_your_bets").text
