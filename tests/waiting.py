"""Tests wait for a condition, never for a time. The limit only ends a test that would hang."""

import time

from tests.processes import PATIENCE


def until(condition, page=None):
    """Returns what came true. Playwright hands on a page's events only while it is called."""
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, "Waited in vain"
        if page:
            page.wait_for_timeout(20)
        else:
            time.sleep(0.02)
    return result
