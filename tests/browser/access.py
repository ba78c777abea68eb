from axe_playwright_python.base import AXE_SCRIPT, AxeResults

# Preloading makes axe fetch style sheets in a way that the site's policy blocks.
_OPTIONS = {
    "resultTypes": ["violations"],
    "preload": False,
    "rules": {"target-size": {"enabled": True}},
}
# Only the violations come back, because Playwright is slow to carry a large object.
_RUN = "async options => ({violations: (await axe.run(options)).violations})"


def assert_accessible(page):
    """No axe violation, WCAG 2.2's target size included, and no sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{AXE_SCRIPT}\n;null")
    results = AxeResults(page.evaluate(_RUN, _OPTIONS))
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
