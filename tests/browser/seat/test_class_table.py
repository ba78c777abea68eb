"""A trainee deals to two classmates while their instructor watches, each in a browser."""

import pytest
from playwright.sync_api import expect

from tables.reports.audit import faults
from tables.wallets.ledger import balance_of
from tests.trainer.classtables.dealer import due_moves
from tests.trainer.seat.plans import move
from trainer.classtables.models import ClassTable

from ..access import assert_accessible
from ..seat_page import SeatPage
from ..table_page import bet, cards_at, press, set_speed

pytestmark = pytest.mark.slow


def test_a_class_table(new_page, make_rule_set, stack, instructor, alice, bob, django_user_model):
    carol = django_user_model.objects.create_user("carol", display_name="Carol")
    rule_set = make_rule_set(bet_seconds=300, turn_seconds=300)
    teacher = new_page(user=instructor)
    teacher.goto("/trainer/class-tables/")
    teacher.locator(f'[name=rule_set][value="{rule_set.pk}"]').check()
    teacher.locator("[name=dealer_seconds]").select_option("300")
    teacher.locator("#open-class-table").click()
    invitation = teacher.locator("#invitation").input_value()
    teacher.get_by_role("button", name="Done").click()
    table = ClassTable.objects.get().table
    stack(table, "TS 6D 9H 9D 5C 9C KH")

    first, second, third = new_page(user=alice), new_page(390, 750, user=bob), new_page(user=carol)
    for page in (first, second, third):
        set_speed(page, "instant")
        page.goto(invitation)
    first.locator("#sit-3").click()
    second.locator("#sit-5").click()
    teacher.locator(f"#pass-{carol.pk}").click()
    dealer = SeatPage(third, table.rules.house)
    dealer.settle()
    expect(second.locator(".dealer-name")).to_contain_text("Carol")
    expect(first.locator(".prompt")).to_have_text("Waiting for Carol to open the bets.")

    def deal(count=None):
        dealer.by_keys(*due_moves(table)[:count])
        dealer.settle()

    deal()
    before = balance_of(alice.pk)
    bet(first, 25), bet(second, 5)
    expect(third.locator("#class-news")).to_have_text("Everyone has bet.")
    deal(3)
    expect(cards_at(second, 3)).to_have_count(1)
    expect(cards_at(second, 5)).to_have_count(0)
    dealer.drag(dealer.shoe, dealer.target("5:0"), dealer.target("0:0"))
    dealer.settle()
    expect(cards_at(second, 5)).to_have_count(1)
    expect(third.locator("#microphone")).to_have_count(0)
    deal()
    press(first, "stand")
    deal()
    press(second, "double")
    expect(dealer.target("5:0", "stake").locator("chip-stack")).to_have_count(2)
    assert not any("r9 sC" in page.content() for page in (first, second, third, teacher))
    deal(5)

    dealer.by_keys(move("pay", 3, house=table.rules.house, amount="50"))
    expect(dealer.advice).to_contain_text("Money")
    expect(teacher.locator("#class-mistakes li")).to_contain_text(["Pay 50 to spot 3"])
    assert balance_of(alice.pk) == before - 2500
    assert_accessible(teacher), assert_accessible(third)

    teacher.locator(f"#pass-{alice.pk}").click()
    expect(teacher.locator(f"#guest-{alice.pk}")).to_contain_text("Deals next")
    dealer.by_keys(*due_moves(table))
    expect(first.locator(".results")).to_contain_text("19 against 18")
    expect(second.locator("#sit-3")).to_be_visible()
    expect(cards_at(second, 3).first).to_be_hidden()
    name, tray = (second.locator(each).bounding_box() for each in (".dealer-name", ".chip-tray"))
    assert name["x"] >= tray["x"] + tray["width"]
    first.wait_for_url("**/deal/")
    SeatPage(first, table.rules.house).settle()
    expect(third.locator(".dealer-name")).to_contain_text(alice.display_name)
    expect(teacher.locator(f"#guest-{carol.pk}")).to_contain_text("Money 1")
    assert balance_of(alice.pk) == before + 2500
    expect(third.locator(".table-bar [data-opens=invite]")).to_be_visible()
    teacher.locator("#ask-to-close").click()
    teacher.locator("#close-table").click()
    expect(third.locator(".table-bar [data-opens=invite]")).to_be_hidden()
    assert list(faults()) == []
    # Closing the table sends pages elsewhere, and closing one in mid-flight has no timeout.
    first.wait_for_url(lambda url: "/deal/" not in url)
