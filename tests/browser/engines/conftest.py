"""WebKit and Firefox, against the `server` fixture. Run as `pytest tests/browser/engines`."""

import pytest
from django.test import override_settings

from casino.asgi import pages
from tests.browser.engines import launching, script_errors
from tests.browser.engines.tab import Tab


@pytest.fixture
def _pages_note_errors(settings):
    with override_settings(
        MIDDLEWARE=[*settings.MIDDLEWARE, f"{script_errors.__name__}.middleware"]
    ):
        pages.load_middleware()
    yield
    pages.load_middleware()


@pytest.fixture(params=[launching.webkit, launching.firefox])
def tab(request, server, tmp_path, _pages_note_errors):
    """A page in a new browser. A script error fails the test."""
    with request.param(tmp_path) as driver:
        tab = Tab(driver, server)
        tab.go_to("/")
        tab.until(lambda: tab.run("return innerWidth") == launching.WIDTH, "The page is too wide")
        yield tab
        assert tab.run(script_errors.READ) == []
