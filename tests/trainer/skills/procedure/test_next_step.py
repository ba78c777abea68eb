"""The key is checked against the cards on show, by the rules as a dealer would apply them."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from tables.blackjack.steps import DEALER, Collect
from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.seat.plans import plan_of, up_to
from trainer.drills.course import Course
from trainer.drills.exhibits.basic import in_words
from trainer.drills.exhibits.layout import Layout
from trainer.drills.skill import Question
from trainer.drills.skills.procedure.next_step import NextStep, _state
from trainer.drills.skills.procedure.wrong_steps import wrong_steps
from trainer.seat.position import Position

SKILL = NextStep()
every_house = pytest.mark.parametrize("name", HOUSES)


@cache
def asked(name):
    house = HOUSES[name]
    return [
        (question, SKILL.pose(house, question.kind, question.given))
        for question in questions_of(SKILL, house, each=6)
    ]


def everything_asked():
    return [(HOUSES[name], *pair) for name in HOUSES for pair in asked(name)]


def layout(posed):
    return next((shown.felt for shown in posed.exhibits if isinstance(shown, Layout)), None)


def count(cards):
    hard = sum(min("A23456789TJQK".index(card.rank) + 1, 10) for card in cards)
    is_soft = hard <= 11 and any(card.rank == "A" for card in cards)
    return hard + 10 * is_soft, is_soft


def dealer_draws(house, cards):
    total, is_soft = count(cards)
    return total < 17 or (total == 17 and is_soft and house.rules.dealer_hits_soft_17)


def hand_named(table, words):
    spot = int(re.search(r"spot (\d)", words)[1])
    hand = re.search(r"hand (\d)", words)
    return table.spots[spot - 1].hands[int(hand[1]) - 1 if hand else 0]


@pytest.mark.sample(3)
@every_house
def test_the_key_suits_the_cards_on_show(name):
    house = HOUSES[name]
    for question, posed in asked(name):
        key, table = posed.form.words(question.key), layout(posed)
        own = table.dealer.lying if table else ()
        if key == "Peek to check for blackjack":
            assert own[0].rank in {"ace_or_ten": "ATJQK", "ace": "A"}[house.rules.peek_under]
            assert own[1] is None
        elif key in ("Call “Insurance?”", "Call “Even money?”"):
            is_ten_too = "Even" in key and house.rules.even_money_against_ten
            assert own[0].rank in ("ATJQK" if is_ten_too else "A")
        elif key == "Deal yourself a card face down":
            assert house.rules.hole_card == "peek"
            assert all(len(spot.hands[0].cards) == 2 for spot in table.spots)
        elif key == "Deal yourself a card face up" and len(own) > 1:
            assert dealer_draws(house, own)
        elif said := re.fullmatch(r"Announce (?:\d+ or )?(\d+) on .*", key):
            assert count(hand_named(table, key).lying)[0] == int(said[1])
        elif key.startswith("Collect the cards"):
            assert f"spot {max(spot.number for spot in table.spots if spot.hands)}" in key
        elif question.kind == "dealing" and key.startswith("Deal a card"):
            held = [len(spot.hands[0].cards) if spot.hands else 0 for spot in table.spots]
            assert key.endswith(f"spot {held.index(min(held)) + 1}")
            assert len(own) == min(held)


@every_house
def test_hands_are_settled_by_their_totals(name):
    checked = 0
    for question, posed in asked(name):
        key = posed.form.words(question.key)
        if question.kind != "settling" or not re.match("Pay (spot|hand)|Take the bet|Leave", key):
            continue
        hand, own = hand_named(layout(posed), key), layout(posed).dealer.lying
        mine, theirs = count(own)[0], count(hand.lying)[0]
        if (mine, len(own)) == (21, 2) or (theirs, len(hand.lying), hand.label) == (21, 2, ""):
            continue
        verb = "Pay" if mine > 21 or theirs > mine else "Take" if theirs < mine else "Leave"
        if mine == 22 and HOUSES[name].rules.dealer_22 == "push":
            verb = "Leave"
        assert key.startswith("Take" if theirs > 21 else verb)
        checked += 1
    assert checked


@every_house
def test_the_hole_card_is_not_on_show(name):
    house = HOUSES[name]
    for question, posed in asked(name):
        state = _state(house, question.given)
        if state.hole_card_down:
            assert layout(posed).dealer.lying == [state.up_card, None]
            assert not re.search(r"Dealer: (turns over|has)", posed.exhibits[-1])


def test_the_key_is_in_every_place_about_as_often():
    places = Counter(question.key for _house, question, _posed in everything_asked())
    assert set(places) == set("abcd")
    assert max(places.values()) < 0.36 * places.total()


def test_each_wrong_option_has_a_named_mistake_that_is_true_of_it():
    seen = set()
    for name in ("everything", "japan"):
        house = HOUSES[name]
        for question, posed in asked(name):
            for option in posed.form.options:
                if option.value == question.key:
                    continue
                code = SKILL.diagnose(house, question, option.value).code
                own = layout(posed).dealer.lying if layout(posed) else ()
                seen.add(code)
                if code == "needless_peek":
                    assert own[0].rank in "23456789"
                elif code == "no_hole_card":
                    assert house.rules.hole_card == "none"
                elif code == "insurance_without_ace":
                    assert own[0].rank != "A"
                elif code == "no_signal":
                    hand = hand_named(layout(posed), option.label)
                    assert not hand.is_doubled
                    assert count(hand.lying)[0] <= 21
                elif code == "card_too_many":
                    assert None not in own
    assert {"no_signal", "card_too_many", "no_hole_card", "hole_card_shown"} <= seen


def test_side_bets_are_asked_only_where_there_are_some():
    assert Course(HOUSES["everything"]).kind(SKILL, "side_bets")
    assert not Course(HOUSES["bare"]).kind(SKILL, "side_bets")


def test_announcing_the_hand_in_play_is_often_wrong():
    right = miscounted = 0
    for house, question, posed in everything_asked():
        right += posed.form.words(question.key).startswith("Announce")
        for option in posed.form.options:
            mistake = option.value != question.key and SKILL.diagnose(house, question, option.value)
            if mistake and mistake.code == "wrong_total":
                table, said = layout(posed), re.search(r"(\d+)( on |$)", option.label)
                hand = hand_named(table, option.label) if said[2] else table.dealer
                assert count(hand.lying)[0] != int(said[1])
                miscounted += 1
    assert miscounted > right / 2 > 0


def test_a_stored_question_outlives_its_wrong_steps(monkeypatch):
    house, before = HOUSES["everything"], asked("everything")
    monkeypatch.setattr("trainer.drills.skills.procedure.next_step.wrong_steps", lambda _state: {})
    for question, posed in before:
        given = json.loads(json.dumps(question.given | {"slips": ["retired"] * 4}))
        assert SKILL.pose(house, question.kind, given).form == posed.form
        assert SKILL.diagnose(house, Question(question.kind, given, question.key), "a") is None


def test_amounts_in_the_log_have_the_currency_sign():
    told = " ".join(posed.exhibits[-1] for _question, posed in asked("everything"))
    assert set(re.findall(r"(?:bets|for|Wins|stake of) (\$?)\d", told)) == {"$"}


@pytest.mark.parametrize(("name", "splits"), [("classic", True), ("bare", False)])
def test_the_lesson_has_splits_only_where_the_house_does(name, splits):
    house = HOUSES[name]
    assert any("split" in in_words(shown, house) for shown in SKILL.lesson(house)) == splits


def test_clearing_a_dead_hand_first_is_never_a_wrong_option():
    house = house_with()
    bets = dict.fromkeys((1, 2, 3, 4), 10)
    plan = plan_of(house, "TS TH TD 9S 9C 9H 6H 9D 9H 9C KC", bets, (2, "hit"))
    round = up_to(Position.start(house, plan), lambda duty: isinstance(duty.step, Collect)).round
    wrong = [step.spot for step, _slip in wrong_steps(round).values() if isinstance(step, Collect)]

    # Spot 4 is due, spot 2 is bust, and spot 1 has just been settled.
    assert wrong == [3, DEALER]
