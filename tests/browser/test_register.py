import pytest
from playwright.sync_api import expect

from tests.fixtures import class_under
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.overview.classes import certify, enrol
from trainer.school.models import Recertification


@pytest.mark.slow
def test_a_manager_recertifies_all_that_match_on_a_phone(
    new_page, make_class, instructor, monkeypatch
):
    monkeypatch.setattr("trainer.school.register.views.PEOPLE_ON_A_PAGE", 2)
    intake = make_class()
    standing = class_under(intake.rule_set, instructor, "Serving dealers")
    set_exam(standing)
    for number, days in enumerate([10, 20, 30, 200]):
        certify(enrol(intake, f"d{number}", f"佐藤 由紀{number}"), days)
    page = new_page(390, 750, user=instructor, touch=True)
    page.goto("/school/register/")
    page.get_by_role("link", name="Expires within 60 days").click()
    everyone, chosen = page.get_by_label("Choose all 3, on every page"), page.locator("#chosen")
    everyone.check()
    expect(chosen).to_have_text("Chosen: 3")
    page.get_by_label("佐藤 由紀0").uncheck()
    expect(chosen).to_have_text("Chosen: 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    everyone.check()
    page.get_by_role("button", name="Start recertification").click()
    expect(page.locator("#placing")).to_contain_text("In this class already")
    page.get_by_label("Class", exact=True).select_option(label="Serving dealers")
    expect(page.locator("#placing")).to_contain_text("Will be added to this class")
    page.get_by_role("button", name="Start for 3 people").dblclick()
    expect(page.get_by_text("Recertification has started for 3 people.")).to_be_visible()
    expect(page.get_by_role("heading", name="3 people")).to_be_visible()
    assert [each.exam.title for each in Recertification.objects.all()] == ["Week one"] * 3
