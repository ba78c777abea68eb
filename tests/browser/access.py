from axe_playwright_python.sync_playwright import Axe

# Preloading makes axe fetch style sheets in a way that the site's policy blocks.
_OPTIONS = {
    "resultTypes": ["violations"],
    "preload": False,
    "rules": {"target-size": {"enabled": True}},
}


def assert_accessible(page):
    """No axe violation, WCAG 2.2's target size included, and no sideways scrolling."""
    results = Axe().run(page, options=_OPTIONS)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
