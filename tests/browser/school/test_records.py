"""What asks before it destroys something."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.school.desk import button, link, open_tab
from tests.fixtures import class_under
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.overview.classes import enrol
from trainer.school.models import ClassroomHours, Exam, SchoolClass
from trainer.school.records.signing import log_hours

pytestmark = pytest.mark.slow


def test_an_exam_a_link_and_hours_go_only_at_the_second_asking(new_page, instructor, make_rule_set):
    rules = make_rule_set()
    school_class = class_under(rules, instructor)
    exam = set_exam(school_class)
    Exam.objects.update(is_open=False)
    log_hours(
        instructor, [enrol(school_class, "h", "山田 花子")], timezone.localdate(), 90, "Chips"
    )
    page = new_page(390, 750, user=instructor)

    page.goto(f"/school/classes/{school_class.pk}/exams/{exam.pk}/")
    button(page, "Delete the exam").click()
    expect(page.get_by_role("dialog")).to_contain_text("go with it")
    button(page, "Cancel").click()
    assert Exam.objects.exists()
    button(page, "Delete the exam").click()
    button(page, "Delete").click()
    expect(page.locator(".empty")).to_contain_text("No exams yet")

    open_tab(page, "Settings")
    button(page, "Make a new link").click()
    assert SchoolClass.objects.get().join_token == school_class.join_token
    button(page, "Replace the link").click()
    expect(page.locator(".join-address")).not_to_contain_text(school_class.join_token)

    open_tab(page, "Classroom hours")
    page.locator("summary", has_text="Chips").click()
    link(page, "Remove this lesson for everyone").click()
    expect(page.locator("form.narrow")).to_contain_text("山田 花子")
    assert ClassroomHours.objects.exists()
    button(page, "Remove the hours").click()
    expect(page.locator(".messages")).to_contain_text("Removed 1 entry")
