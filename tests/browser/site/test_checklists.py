"""Editing a table routine's checklist, and being asked it."""

import pytest
from playwright.sync_api import expect

from tables.houserules.models import RuleSet
from tests.browser.access import assert_accessible
from tests.browser.question_page import until_seen
from trainer.models import Attempt


@pytest.mark.slow
def test_an_admin_edits_a_checklist_on_a_phone(new_page, admin, table):
    page = new_page(390, 844, user=admin)
    page.goto(f"/admin/rules/{table.rule_set_id}/")
    page.get_by_label("Find a setting").fill("closing the table")
    closing = page.locator("#id_procedure-checklists-closing")
    rows, words = closing.locator("li"), closing.locator("[data-words]")

    rows.last.get_by_role("button", name="Move up").press("Enter")
    page.keyboard.press("Enter")
    expect(words.nth(2)).to_have_text("Lock the chip tray")
    rows.first.locator("summary").click()
    rows.first.get_by_role("button", name="Remove this step").click()
    closing.get_by_role("button", name="Tell the players").click()
    expect(words.first).to_contain_text("Tell the players")
    rows.nth(1).locator("summary").click()
    rows.nth(1).get_by_label("In English").focus()
    page.keyboard.press("End")
    page.keyboard.type(" at once")
    page.keyboard.press("Enter")
    closing.get_by_role("button", name="Add a step").click()
    page.keyboard.type("Lock the chip tray!")
    closing.get_by_role("button", name="Go back to the standard list").click()
    expect(rows).to_have_count(5)
    closing.get_by_role("button", name="Undo").click()
    # axe counts a control that lies half under the sticky bar as too small.
    page.get_by_label("Find a setting").fill("")
    page.evaluate("scrollTo(0, 0)")
    assert_accessible(page)

    page.get_by_role("button", name="Review and publish").click()
    expect(rows.last).to_contain_text("Steps 3 and 6 read alike")
    rows.last.get_by_label("In English").fill("")
    rows.last.get_by_label("In Japanese").fill("<b>カバー</b>")
    expect(words.last).to_have_text("<b>カバー</b>")
    page.get_by_role("button", name="Review and publish").click()
    with page.expect_navigation():
        page.locator('[name="publish"]').click()
    assert RuleSet.objects.get(pk=table.rule_set_id).current.document["procedure"][
        "checklists"
    ] == {
        "closing": [
            {"step": "tell_players"},
            {"step": "call_floor", "en": "Call the floor to the table at once"},
            {"step": "lock_tray"},
            {"step": "count_tray"},
            {"step": "sign_slip"},
            {"ja": "<b>カバー</b>"},
        ]
    }


@pytest.mark.slow
def test_a_step_is_put_in_order_once_however_often_it_is_tapped(new_page, alice, table):
    page = new_page(390, 750, user=alice, touch=True)
    page.goto(f"/trainer/{table.rule_set_id}/table-routines/?level=3")
    until_seen(page)
    key = Attempt.objects.get().key
    options = [page.locator(f'.option[value="{value}"]') for value in key]
    options[1].tap()
    page.locator("[data-undoes]").tap()
    for option in (options[0], *options):
        option.tap()
    expect(options[1]).to_have_attribute("data-turn", "2")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator(".check:visible").tap()
    assert Attempt.objects.earliest("pk").is_right
