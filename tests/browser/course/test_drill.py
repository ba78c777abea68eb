import re
from datetime import timedelta
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tables.blackjack.house.chips import cut_of
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import format_amount
from tables.houserules.models import RuleSet
from tables.houserules.versions import create_rule_set
from tests.browser.access import assert_accessible
from tests.browser.question_page import until_seen
from tests.trainer.houses import HOUSES
from tests.trainer.replies import taught_for
from trainer.course.practice import views
from trainer.course.practice.attempt_words import Asked
from trainer.models import Attempt, KindStanding

CHIPS = [Decimal(value) for value in ["0.5", "1", "2.5", "5", "25", "100", "500", "1000"]]


@pytest.fixture
def open_drill(new_page, alice):
    def open_drill(path, house="classic", language="en", **options):
        alice.language = language
        alice.save()
        rule_set = create_rule_set("Rules", HOUSES[house])
        page = new_page(user=alice, language=language, **options)
        page.goto(f"/trainer/{rule_set.pk}/{path}")
        expect(page.locator("[data-unseen]")).to_have_count(0)
        return page

    return open_drill


def winnings(page):
    """From the chips that are drawn, at 3:2 rounded down to a half."""
    stack = page.locator("#question chip-stack")
    piles = re.findall(r"([\d.]+)(?:\*(\d+))?", stack.get_attribute("chips"))
    expect(stack.locator("svg > g")).to_have_count(sum(int(count or 1) for _, count in piles))
    return Decimal(int(3 * sum(Decimal(value) * int(count or 1) for value, count in piles))) / 2


def taps_for(amount):
    """Each chip to take, and whether as a cut pile, to pay that much the house's way."""
    taught = taught_for(Attempt.objects.get(answered_at=None))
    assert stake_of(taught) == amount * 100
    for value, count in taught:
        chip, (piles, singles) = Decimal(format_amount(value)), divmod(count, cut_of(value))
        yield from [(chip, True)] * piles + [(chip, False)] * singles


def type_answer(page, answer):
    expect(page.locator("#id_answer")).to_be_focused()
    until_seen(page)
    page.keyboard.type(str(answer))
    page.keyboard.press("Enter")


def expect_answered(page, right):
    expect(page.locator("#verdict.right")).to_be_visible()
    expect(page.locator("#score")).to_contain_text(str(right))
    assert Attempt.objects.filter(is_right=True).count() == right


@pytest.mark.sample(1)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_payout_in_chips_by_touch_on_a_phone(open_drill, language):
    page = open_drill(
        "blackjack-payout/?level=3", language=language, width=390, height=700, touch=True
    )
    expect(page.locator("html")).to_have_attribute("lang", language)
    for part in ("#question", ".tray", ".check"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    for button in page.locator(".tray button").all():
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44

    page.locator('[data-value="500"] [data-adds="1"]').tap()
    page.locator(".built button").tap()
    for chip, is_pile in taps_for(winnings(page)):
        page.locator(f'[data-value="{chip}"] [data-adds]').nth(int(is_pile)).tap()
    assert_accessible(page)
    page.locator(".check").tap()
    expect_answered(page, 1)

    page.locator('[data-value="1000"] [data-adds="1"]').tap()
    page.locator(".check").tap()
    expect(page.locator(".working chip-stack svg").first).to_be_visible()
    expect(page.locator("#question")).to_be_hidden()
    assert_accessible(page)
    page.locator("#go-on").tap()
    expect(page.locator("#question")).to_be_visible()


@pytest.mark.sample(1)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_payouts_in_chips_by_keys_alone(open_drill, language):
    page = open_drill("blackjack-payout/", language=language)
    expect(page.locator("#id_answer")).to_be_focused()
    page.keyboard.press("t")
    for answered in (1, 2):
        expect(page.locator(".in-chips")).to_be_focused()
        until_seen(page)
        for key in ("8", "Escape", "Shift+Digit7", "Backspace"):
            page.keyboard.press(key)
        for chip, is_pile in taps_for(winnings(page)):
            page.keyboard.press(f"{'Shift+' * is_pile}Digit{CHIPS.index(chip) + 1}")
        page.keyboard.press("Enter")
        expect(page.locator("#score")).to_contain_text(str(answered))
        expect_answered(page, answered)


def test_the_keypad_a_miss_and_an_unreadable_answer(open_drill):
    page = open_drill("blackjack-payout/", width=390, height=700, touch=True)
    expect(page.locator("#id_answer")).to_have_attribute("inputmode", "none")
    for sign in f"{winnings(page)}9":
        page.locator(f'[data-types="{sign}"]').tap()
    page.get_by_label("Erase").tap()
    page.locator(".typed .check").tap()
    expect_answered(page, 1)

    type_answer(page, "1..")
    expect(page.locator("#answer-errors")).to_contain_text("Enter an amount")
    type_answer(page, winnings(page) / 3 * 5)
    expect(page.locator("#verdict")).to_contain_text("You counted the stake")
    expect(page.locator("#go-on")).to_be_focused()
    until_seen(page)
    page.keyboard.press("Enter")
    type_answer(page, winnings(page))
    expect(page.locator("#score")).to_have_text("2 of 3 right")


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "skill", ["dealer-draws", "hand-actions", "table-results", "dealing-order"]
)
def test_every_way_of_choosing_works_by_keys(open_drill, skill):
    page = open_drill(f"{skill}/", house="everything")
    expect(page.locator("#answer-form [data-focus]")).to_be_focused()
    assert_accessible(page)
    attempt = Attempt.objects.get()
    values = [option.value for option in Asked.of(attempt).posed.form.options]
    for value in attempt.key if isinstance(attempt.key, list) else [attempt.key]:
        page.keyboard.press(str(values.index(value) + 1))
    if isinstance(attempt.key, list):
        page.keyboard.press("Enter")
    expect_answered(page, 1)


def test_a_working_links_to_the_lesson_of_its_own_skill(open_drill, alice):
    page = open_drill("review/")
    for skill, kind in (("hand-total", "two_cards"), ("blackjack-payout", "even_pile")):
        KindStanding.objects.create(
            user=alice, rule_set=RuleSet.objects.get(name="Rules"), skill=skill, kind=kind
        )
    page.reload()
    type_answer(page, 1)
    expect(page.locator("#go-on")).to_be_visible()
    lesson = page.locator(".standing a:visible")
    missed, following = Attempt.objects.order_by("id").values_list("skill", flat=True)

    expect(lesson).to_have_attribute("href", re.compile(missed))
    page.click("#go-on")
    expect(lesson).to_have_attribute("href", re.compile(following))


def test_a_sprint_ends_by_itself(open_drill, monkeypatch):
    monkeypatch.setattr(views, "SPRINT_TIME", timedelta(seconds=3))
    page = open_drill("dealer-draws/sprint/")
    page.get_by_role("button", name="Start the clock").click()
    expect(page.get_by_role("heading", name="Time is up")).to_be_visible()
