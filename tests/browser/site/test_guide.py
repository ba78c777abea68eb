import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.fixtures import PREMIUMS, SIDE_BETS


@pytest.mark.sample(1)
@pytest.mark.parametrize(("width", "height", "language"), [(390, 844, "ja"), (1440, 900, "en")])
def test_a_visitor_reads_the_guide(new_page, make_rule_set, width, height, language):
    make_rule_set("Plain")
    make_rule_set("Everything", **PREMIUMS, **SIDE_BETS)
    page = new_page(width=width, height=height, language=language)

    page.goto("/rules/")
    page.locator(".rule-sets").get_by_role("link", name="Everything").click()
    page.locator(".contents a[href='#side-bets']").click()
    expect(page.locator("#side-bets h2")).to_be_in_viewport()
    expect(page.locator("#aim chip-stack svg").first).to_be_visible()

    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    page.set_viewport_size({"width": 360, "height": height})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.emulate_media(media="print")
    expect(page.locator(".contents")).to_be_hidden()
