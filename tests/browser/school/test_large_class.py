import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.trainer.school.overview.classes import certify, enrol, sign_off, sit

pytestmark = pytest.mark.slow


def test_the_page_filter_and_search_outlast_a_poll_a_reload_and_back(
    new_page, make_class, instructor
):
    school_class = make_class()
    members = [enrol(school_class, f"t{n}", f"山田 花子{n}") for n in range(54)]
    for member in members[1:]:
        certify(member)
    sit(members[0])
    page = new_page(user=instructor)
    page.goto(reverse("school:class", args=[school_class.pk]))
    rows, ready = page.locator("#heat tbody tr"), page.locator('.tallies [href="?show=ready"]')
    ready.click()
    page.get_by_role("searchbox").fill("山田")
    page.get_by_role("button", name="Find").click()
    page.wait_for_url("**/*q=*")
    page.get_by_role("link", name="Next").click()
    expect(rows).to_have_count(3)

    sign_off(members[1], is_passed=False)
    expect(ready).to_contain_text("52", timeout=20_000)
    expect(rows).to_have_count(2)
    rows.first.get_by_role("link").first.click()
    expect(page.get_by_role("heading", name="山田 花子52")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.get_by_role("heading", name=school_class.name)).to_be_visible()
        expect(rows).to_have_count(2)
        expect(ready).to_have_attribute("aria-current", "true")
        expect(page.get_by_role("searchbox")).to_have_value("山田")
