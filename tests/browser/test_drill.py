import math
import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from trainer.models import Attempt


def count_the_bet(page):
    text = page.locator("#question chip-stack").text_content()
    piles = re.findall(r"(\d+) chips? of (\d+(?:\.\d+)?)", text)
    drawn = page.locator("#question chip-stack svg > g")
    expect(drawn).to_have_count(sum(int(count) for count, _ in piles))
    return sum(int(count) * Decimal(value) for count, value in piles)


def three_to_two(bet):
    return Decimal(math.floor(bet * 3)) / 2


def type_answer(page, answer):
    expect(page.get_by_label("Winnings, without the stake")).to_be_focused()
    page.keyboard.type(str(answer))
    page.keyboard.press("Enter")


@pytest.fixture
def start_drill(new_page, alice, make_rule_set):
    def start_drill(**options):
        make_rule_set()
        page = new_page(user=alice, **options)
        page.goto("/trainer/")
        page.get_by_role("link", name="Practise blackjack payouts").click()
        page.wait_for_url("**/blackjack-payout/")
        return page

    return start_drill


# The short one is a phone with its keyboard up.
@pytest.mark.parametrize(("width", "height"), [(1440, 900), (390, 460)])
def test_one_right_answer_and_one_wrong(start_drill, width, height):
    page = start_drill(width=width, height=height)

    type_answer(page, three_to_two(count_the_bet(page)))
    expect(page.locator("#verdict")).to_contain_text("Right")

    bet = count_the_bet(page)
    type_answer(page, bet + three_to_two(bet))
    expect(page.locator("#verdict")).to_contain_text("You counted the stake")
    expect(page.locator("#score")).to_have_text("Score: 1 of 2")
    expect(page.locator("#working chip-stack svg").first).to_be_visible()
    for part in ("#verdict", "#question", "#id_answer"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    type_answer(page, "lots")
    expect(page.locator("#answer-errors")).to_contain_text("Enter an amount")
    expect(page.locator("#working")).to_be_visible()
    type_answer(page, three_to_two(count_the_bet(page)))
    expect(page.locator("#score")).to_have_text("Score: 2 of 3")

    marks = Attempt.objects.order_by("id").values_list("is_right", flat=True)
    assert list(marks) == [True, False, True, None]


def test_an_answer_that_does_not_get_through_can_be_sent_again(start_drill):
    page = start_drill(expected_error="ERR_INTERNET_DISCONNECTED|sendError|afterRequest")
    answer = three_to_two(count_the_bet(page))

    page.context.set_offline(True)
    type_answer(page, answer)
    expect(page.get_by_text("Your answer did not get through")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Right")
