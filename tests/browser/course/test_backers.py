"""A trainee on a phone reads each stake on a spot, and a house's own side bets, in Japanese."""

from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tables.houserules.versions import create_rule_set
from tests.browser.question_page import QuestionPage
from tests.trainer.houses import HOUSES
from tests.trainer.replies import taught_for
from trainer.course.practice.attempt_words import Asked
from trainer.dealing.notation import read_piles
from trainer.drills.course import Course
from trainer.models import Attempt

HOUSE = HOUSES["unusual"]
ASKED = [
    ("betting-behind", "split_doubled"),
    ("betting-behind", "dealer_blackjack"),
    ("betting-behind", "whole_spot"),
    ("betting-behind", "dealer_22"),
    ("betting-behind", "side_bet"),
    ("side-bets", "near_miss"),
    ("side-bets", "house_built"),
    ("side-bets", "timing"),
    ("next-step", "backers"),
    ("next-step", "waiting_side_bets"),
    ("dealing-order", "settle_backers"),
]
SPILLS = "document.documentElement.scrollWidth > innerWidth"


@pytest.mark.slow
def test_each_question_fits_a_phone_and_is_answered_by_touch(new_page, alice):
    rule_set, course = create_rule_set("Rules", HOUSE), Course(HOUSE)
    for skill, kind in (course.find(*names) for names in ASKED):
        drawn = [course.ask(skill, kind, Random(seed)) for seed in range(6)]
        fullest = max(drawn, key=lambda question: len(str(question.given)))
        Attempt.objects.create(
            user=alice,
            rule_set=rule_set,
            rule_version=rule_set.current,
            skill=skill.name,
            kind=kind.name,
            given=fullest.given,
            key=fullest.key,
            answer="missed",
            is_right=False,
            answered_at=timezone.now(),
            awaits_redo=True,
        )
    alice.language = "ja"
    alice.save()
    page = new_page(390, 750, user=alice, touch=True)
    page.goto(f"/trainer/{rule_set.pk}/mistakes/")
    trainee = QuestionPage(page, by_touch=True)

    for left in range(len(ASKED), 0, -1):
        expect(page.locator("#score")).to_contain_text(str(left))
        attempt = Attempt.objects.get(answered_at=None)
        trainee.expect_question(attempt.pk)
        assert not page.evaluate(SPILLS)
        if attempt.skill == "betting-behind":
            for name in ("オーナー", "バックベッター1", "バックベッター2"):
                expect(page.get_by_text(name, exact=True).first).to_be_in_viewport()
        trainee.answer(Asked.of(attempt).posed.form, attempt.key, taught=taught_for(attempt))

    expect(page.locator("#answer-form")).to_have_count(0)
    marks = Attempt.objects.filter(stream="mistakes").values_list("is_right", flat=True)
    assert list(marks) == [True] * len(ASKED)


@pytest.mark.slow
def test_three_bettors_and_the_keypad_fit_a_phone(new_page, alice):
    house = HOUSES["japan"]
    rule_set, course = create_rule_set("Rules", house), Course(house)
    skill, kind = course.find("betting-behind", "blackjack")
    drawn = (course.ask(skill, kind, Random(seed)) for seed in range(10))
    fullest = max(drawn, key=lambda question: sum(map(chips_in, question.given["stakes"])))
    assert len(fullest.given["stakes"]) == 3
    alice.language = "ja"
    alice.save()
    page = new_page(390, 750, user=alice, touch=True)
    page.goto(f"/trainer/{rule_set.pk}/betting-behind/?level=1")
    Attempt.objects.update(kind=kind.name, given=fullest.given, key=fullest.key)
    page.reload()

    expect(page.locator(".bettor chip-stack:defined")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollHeight") <= 750


def chips_in(stake):
    return sum(pile.chips for pile in read_piles(stake))
