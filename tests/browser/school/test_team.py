import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from casino.accounts.models import Role, User
from trainer.school.models import Enrolment
from trainer.school.slip_holders import keep_holders


@pytest.mark.long
@pytest.mark.parametrize(("width", "language"), [(390, "ja"), (1280, "en")])
def test_a_second_instructor_is_added_and_takes_the_class_over(
    new_page, instructor, alice, make_class, width, language
):
    school_class = make_class("春の新人クラス")
    Enrolment.objects.create(school_class=school_class, user=alice)
    User.objects.filter(pk=alice.pk).update(is_password_from_slip=True, last_login=timezone.now())
    keep_holders([alice], [instructor])
    ito = User.objects.create_user("ito", display_name="伊藤 美咲", role=Role.INSTRUCTOR)
    pit = User.objects.create_user("pit", display_name="佐々木 健太郎", role=Role.ASSESSOR)
    User.objects.update(language=language)
    team = reverse("school:team", args=[school_class.pk])

    def choose(page, field, person):
        page.locator(field).select_option(str(person.pk))
        page.locator(f"{field} + button").click()

    lead = new_page(width, 800, language, instructor)
    lead.goto(team)
    choose(lead, "#new-instructor", ito)
    expect(lead.locator(f"#instructor-{ito.pk}")).to_be_visible()
    choose(lead, "#new-assessor", pit)
    expect(lead.locator(f"#assessor-{pit.pk}")).to_be_visible()

    second = new_page(width, 800, language, ito)
    second.goto(team)
    assert second.evaluate("document.documentElement.scrollWidth") <= width
    choose(second, "#new-lead", ito)
    second.locator("[name=ends_passwords]").check()
    second.locator("#hand-over-and-leave").click()
    expect(second.locator(f"#instructor-{ito.pk} .badge")).to_be_visible()
    expect(second.locator(f"#instructor-{instructor.pk}")).to_have_count(0)
    second.goto(reverse("school:people", args=[school_class.pk]))
    second.locator(".roster-waiting a").click()
    expect(second.locator(".roster-slip")).to_contain_text(alice.username)
