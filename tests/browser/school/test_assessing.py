"""An assessor on a phone, while an instructor edits the checklist at a desk."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from casino.accounts.models import Role, User
from tests.trainer.school.overview.classes import enrol, sit
from trainer.school.models import SignOff


@pytest.mark.long
def test_a_table_test_outlasts_an_edit_of_its_checklist(new_page, make_class, instructor):
    school_class = make_class()
    sit(enrol(school_class, "1001", "佐藤 結衣"), 90)
    enrol(school_class, "1002", "Ben Ito")
    assessor = User.objects.create_user("mori", display_name="Mori", role=Role.ASSESSOR)
    school_class.assessors.add(assessor)
    phone, desk = new_page(width=390, user=assessor, touch=True), new_page(user=instructor)

    phone.goto(reverse("school:assessing"))
    phone.get_by_role("searchbox").fill("佐藤")
    phone.get_by_role("button", name="Find").tap()
    expect(phone.get_by_role("link", name="Ben Ito")).to_have_count(0)
    phone.get_by_role("link", name="佐藤 結衣").tap()
    expect(phone.get_by_label("Assessor")).to_be_disabled()
    phone.get_by_role("button", name="Mark the rest as met").tap()

    desk.goto(reverse("school:checklist", args=[school_class.pk]))
    desk.get_by_role("link", name="Add an item").click()
    desk.get_by_role("textbox", name="English").fill("Clears the hands.")
    desk.get_by_label("Place in the list").select_option(label="At the top")
    desk.get_by_role("button", name="Save").click()
    items = desk.locator("ol.checklist-items > li")
    items.first.get_by_role("button", name="Move down").click()
    expect(items.nth(1)).to_contain_text("Clears the hands.")

    phone.get_by_label("Passed", exact=True).check()
    phone.get_by_role("button", name="Record the test").tap()
    expect(phone.locator(".messages")).to_contain_text("saved with the words that you saw")
    assert "Clears the hands." not in str(SignOff.objects.get(assessor_account=assessor).checklist)
    phone.get_by_role("link", name="Ben Ito").tap()
    expect(phone.locator(".checklist legend").nth(1)).to_have_text("Clears the hands.")

    desk.get_by_role("button", name="Back to the standard checklist").click()
    desk.get_by_role("button", name="Delete the changes").click()
    expect(desk.locator("main")).not_to_contain_text("Clears the hands.")
