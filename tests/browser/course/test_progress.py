import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.trainer.course.progress.history import store_history
from trainer.course.trainee import Trainee


@pytest.mark.slow
@pytest.mark.parametrize(("width", "language"), [(390, "ja"), (1440, "en")])
def test_from_the_school_to_a_weak_spot(new_page, alice, make_rule_set, width, language):
    alice.language = language
    alice.save()
    rule_set = make_rule_set()
    make_rule_set("Other rules")
    store_history(Trainee(alice.pk, rule_set), 1000)
    page = new_page(width, 844, user=alice)

    page.goto("/trainer/")
    expect(page.locator(".next-step .button")).to_be_in_viewport()
    assert_accessible(page)

    page.locator(f"main a[href='/trainer/{rule_set.pk}/']").click()
    skill = page.locator(".course-skill").last
    skill.locator("summary").click()
    expect(skill.get_by_role("link")).to_have_count(3)
    assert_accessible(page)

    page.locator("main a[href$='/progress/']").click()
    page.locator("#trends select").select_option("dealer-draws")
    page.locator("#trends button").click()
    page.wait_for_url("**/?skill=dealer-draws#trends")
    expect(page.locator("#trends").get_by_role("img")).to_have_count(3)
    page.locator("#trends summary").click()
    assert_accessible(page)

    page.locator(".weak-spots a").first.click()
    expect(page.locator("input[name=attempt]")).to_be_attached()
