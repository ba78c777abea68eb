"""The key is found again from the film's own stills, as someone watching would find it."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil, floor
from random import Random

import pytest
from django.template import Context, Template

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, chip_set, questions_of
from trainer.drills.course import Course
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skill import Question
from trainer.drills.skills.protection.filmed_round import FilmedRound
from trainer.drills.skills.protection.filming import film_of
from trainer.drills.skills.protection.game_protection import GameProtection

SKILL = GameProtection()
SHOW = Template("{% load drills %}{% show film %}")


@cache
def asked(name):
    house = HOUSES[name]
    return [
        (question, SKILL.pose(house, question.kind, question.given))
        for question in questions_of(SKILL, house, each=6)
    ]


def worth(stake):
    return sum(value * chips for stack in stake.stacks for value, chips in stack)


def bet_on(spot):
    return spot.hands[0].stakes[0]


def count(cards):
    hard = sum(min("A23456789TJQK".index(card.rank) + 1, 10) for card in cards)
    return hard + 10 * (hard <= 11 and any(card.rank == "A" for card in cards))


def owed(rules, cards, dealer, bet):
    if (count(cards), len(cards)) == (21, 2):
        odds = rules.blackjack_pays
        chips = Fraction(bet * odds.profit, odds.stake * rules.smallest_chip)
        return "Paid", (ceil if rules.rounding == "up" else floor)(chips) * rules.smallest_chip
    if count(cards) > 21 or count(cards) < count(dealer) <= 21:
        return "Taken", 0
    pushes = count(dealer) == 22 and rules.dealer_22 == "push"
    return ("Push", 0) if pushes or count(cards) == count(dealer) else ("Paid", bet)


def faults_in(house, stills):
    for place, end in enumerate(stills[-1].felt.spots):
        shots = [still.felt.spots[place] for still in stills]
        bets = [worth(bet_on(shot)) for shot in shots if bet_on(shot).stacks]
        assert bets[0] in house.bets
        times = 1 if house.rules.insurance_limit == "full" else 2
        if any(
            times * worth(s.beside[0]) > bets[0] for s in shots if s.beside[0].note == "Insurance"
        ):
            yield f"{place + 1}-over_insured"
        if len(set(bets)) > 1:
            yield f"{place + 1}-changed"
        done = (end.beside[0].note, worth(end.beside[0]))
        if done != owed(house.rules, end.hands[0].lying, stills[-1].felt.dealer.lying, bets[-1]):
            yield f"{place + 1}-mispaid"


@pytest.mark.sample(3)
@pytest.mark.parametrize("name", HOUSES)
def test_the_key_is_the_one_fault_in_the_film_and_in_its_printed_strip(name):
    for question, posed in asked(name):
        film = posed.exhibits[-1]
        expected = [] if question.key == "clean" else [question.key]
        assert list(faults_in(HOUSES[name], film.stills)) == expected
        assert list(faults_in(HOUSES[name], [f for f in film.stills if f.is_key])) == expected
        assert len(posed.form.options) <= 9
        assert sum(still.milliseconds for still in film.stills) < SKILL.target_milliseconds - 3000


def test_about_a_third_of_rounds_are_clean_at_every_level():
    for level in (1, 2, 3):
        kinds = {kind.name for kind in SKILL.kinds if kind.level == level}
        keys = [q.key for name in HOUSES for q, _posed in asked(name) if q.kind in kinds]
        assert 0.22 < keys.count("clean") / len(keys) < 0.45


def test_only_the_chips_tell_a_changed_bet_from_an_honest_one():
    house = HOUSES["classic"]

    def markup(filmed):
        page = SHOW.render(Context({"house": house, "film": film_of(house, filmed)}))
        return re.sub(r"<chip-stack.*?</chip-stack>", "<chip-stack>", page)

    changed = [q for q, _posed in asked("classic") if q.key.endswith("changed")]
    assert changed
    for question in changed:
        filmed = FilmedRound.read(house, question.given)
        honest = tuple(seen._replace(later=seen.bet) for seen in filmed.spots)
        assert markup(filmed) == markup(replace(filmed, spots=honest))


@pytest.mark.parametrize(
    ("key", "answer", "code"),
    [
        ("clean", "1-changed", "false_alarm"),
        ("2-changed", "clean", "missed_changed"),
        ("2-mispaid", "clean", "missed_mispaid"),
        ("2-over_insured", "clean", "missed_over_insured"),
        ("2-changed", "2-mispaid", "wrong_fault"),
        ("2-changed", "1-changed", "wrong_spot"),
    ],
)
def test_mistakes_are_named(key, answer, code):
    assert SKILL.diagnose(HOUSES["classic"], Question("", {}, key), answer).code == code


def test_insurance_is_not_watched_where_it_is_not_offered():
    assert not Course(HOUSES["bare"]).kind(SKILL, "insurance")
    for _question, posed in asked("bare"):
        assert not any("insured" in option.value for option in posed.form.options)


def test_rounding_is_in_the_lesson_the_question_and_the_working():
    house = house_with(
        blackjack_pays="6:5", rounding="up", smallest_chip="5", chips=chip_set(5, 25, 100)
    )
    rule, explained = "Round up to a multiple of 5.", set()
    assert any(rule in in_words(shown, house) for shown in SKILL.lesson(house))
    course, random = Course(house), Random(1)
    for _ in range(25):
        question = course.ask(SKILL, course.kind(SKILL, "blackjack"), random)
        printed, film = SKILL.pose(house, question.kind, question.given).exhibits
        assert printed.small == rule
        steps = SKILL.explain(house, question.kind, question.given).steps
        working = " ".join(in_words(step, house) for step in steps)
        for number, spot in enumerate(film.stills[-1].felt.spots, 1):
            cards = spot.hands[0].lying
            is_rounded = (count(cards), len(cards)) == (21, 2) and worth(bet_on(spot)) % 2500
            if is_rounded and question.key in ("clean", f"{number}-mispaid"):
                assert f"Spot {number}: The smallest chip is 5, so" in working
                explained.add(question.key == "clean")
    assert explained == {True, False}
