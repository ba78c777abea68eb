"""Real Chromium, against the `server` fixture. Run as `pytest tests/browser`."""

import asyncio
import os
import re
import threading

import pytest
from django.urls import reverse
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import CHROMIUM, CHROMIUM_FLAGS
from tests.browser.question_page import DROPPED, Sheet
from tests.fixtures import class_under
from tests.trainer.school.exams.candidates import set_exam
from trainer.models import Attempt
from trainer.school.exams.sitting import start
from trainer.school.exams.terms import Section
from trainer.school.models import Enrolment, SittingQuestion

# A busy machine may make a test slow, but must not make it fail.
expect.set_options(timeout=20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"A browser test may not be skipped in CI: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    reasons = {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}
    for reason in sorted(reason for reason in reasons if reason.endswith("on PATH")):
        message = f"Browser tests were SKIPPED: {reason.removeprefix('Skipped: ')}."
        terminalreporter.write_line(message, yellow=True, bold=True)


def _running_loop_outside_tests():
    if threading.current_thread() is threading.main_thread():
        raise RuntimeError("no running event loop")
    return asyncio.get_running_loop()


@pytest.fixture(scope="session")
def browser(django_db_setup):
    if CHROMIUM is None:
        pytest.skip("there is no chromium on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes Playwright's loop for async code and refuses queries. Unlike
        # DJANGO_ALLOW_ASYNC_UNSAFE, this leaves that guard on in the server's thread.
        patch.setattr("django.utils.asyncio.get_running_loop", _running_loop_outside_tests)
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, server, sign_in):
    """Make pages, each with cookies of its own. A console or page error fails the test.

    URLs are relative to the server. `user` starts signed in. `expected_error` is a pattern for the
    errors that the test provokes, such as "429" for a response with that status.
    """
    contexts, errors = [], []

    def new_page(
        width=1440, height=900, language="en", user=None, expected_error=None, touch=False
    ):
        context = browser.new_context(
            base_url=server,
            viewport={"width": width, "height": height},
            locale=language,
            has_touch=touch,
        )
        contexts.append(context)
        if user:
            session = sign_in(user).cookies["sessionid"]
            context.add_cookies([{"name": session.key, "value": session.value, "url": server}])

        def note(error):
            if not (expected_error and re.search(expected_error, error)):
                errors.append(error)

        def note_console(message):
            if message.type == "error":
                note(f"{message.text} ({message.location['url']})")

        context.on("console", note_console)
        context.on("weberror", lambda event: note(str(event.error)))
        return context.new_page()

    yield new_page
    for context in contexts:
        # Any call brings in the events that are waiting.
        context.cookies()
    noted = list(errors)
    for context in contexts:
        # A route's handler that is still at work would fail when its page closes.
        for page in context.pages:
            page.unroute_all(behavior="ignoreErrors")
        context.close()
    assert not noted


@pytest.fixture
def open_sheet(new_page, alice, instructor, make_rule_set):
    def open_sheet(place, skill="dealer-draws"):
        rule_set = make_rule_set()
        page = new_page(390, 750, user=alice, touch=True, expected_error=DROPPED)
        if place == "drill":
            return Sheet(page, f"/trainer/{rule_set.pk}/{skill}/", Attempt.objects)
        if place == "sprint":
            page.goto(f"/trainer/{rule_set.pk}/{skill}/sprint/")
            page.get_by_role("button", name="Start the clock").tap()
            expect(page.locator("#countdown")).to_be_visible()
            return Sheet(page, page.url, Attempt.objects)
        school_class = class_under(rule_set, instructor, "Class")
        enrolment = Enrolment.objects.create(school_class=school_class, user=alice)
        sitting = start(set_exam(school_class, (Section(skill, 1, 2),)), enrolment)
        return Sheet(page, reverse("school:sitting", args=[sitting.pk]), SittingQuestion.objects)

    return open_sheet
