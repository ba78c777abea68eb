"""An intake from the six-week plan, changed and saved as the school's own."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from casino.accounts.models import User
from tests.browser.school.desk import button, link, open_tab
from trainer.school.models import Assignment, Plan, SchoolClass

pytestmark = pytest.mark.slow


def test_a_plan_starts_an_intake_which_is_saved_as_another(new_page, instructor, make_rule_set):
    make_rule_set()
    desk = new_page(user=instructor, width=390)
    desk.goto("/school/plans/")
    link(desk, "Start a class from it").click()
    desk.get_by_label("Class name").fill("春の新人")
    desk.get_by_label("Start date").fill(str(timezone.localdate()))
    button(desk, "Create the class").dblclick()
    expect(desk.locator(".messages")).to_contain_text("Skills left out")
    for username, name, reading in [
        ("007", "山田 花子", "やまだ はなこ"),
        ("008", "髙橋 一郎", ""),
    ]:
        user = User.objects.create_user(username, display_name=name, reading=reading)
        SchoolClass.objects.get().enrolments.create(user=user)

    open_tab(desk, "Assignments")
    expect(desk.locator(".week")).to_have_count(6)
    expect(desk.locator(".week[open] h2")).to_have_text("Week 1")
    link(desk, "Assign a skill").click()
    search = desk.get_by_label("Name or ID")
    expect(search).to_be_hidden()
    desk.get_by_role("radio", name="Chosen people").check()
    search.fill("ﾔﾏﾀﾞ")
    search.press("Enter")
    desk.locator(".choosing-list label:visible").click()
    expect(desk.locator("output")).to_have_text("1")
    button(desk, "Save").click()

    link(desk, "Save as a plan").click()
    assert Assignment.objects.get(is_for_all=False).assignees.get().username == "007"
    desk.get_by_label("Plan name").fill("Ours")
    button(desk, "Save the plan").click()
    expect(desk.locator("h1")).to_have_text("Ours")
    assert len(Plan.objects.get().content["assignments"]) == Assignment.objects.count() - 1
