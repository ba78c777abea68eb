"""Back, on a classroom's shared computer and over plain HTTP."""

import threading

import pytest
from django.core.signals import request_started
from django.urls import reverse

from casino.accounts.models import User
from tests.browser.engines import launching
from tests.browser.engines.tab import sign_in_as
from tests.fixtures import class_under
from tests.processes import PATIENCE
from trainer.school.models import Enrolment

SIGN_OUT = "document.querySelector('form[action$=\"/logout/\"]').submit()"
IS_SHOWN = "return getComputedStyle(document.documentElement).opacity === '1'"


@pytest.fixture
def school_class(server, admin, make_rule_set):
    rules = make_rule_set()
    school_class = class_under(rules, admin)
    hanako = User.objects.create_user("hanako", display_name="花子", full_name="山田 花子")
    Enrolment.objects.create(school_class=school_class, user=hanako)
    return school_class


def go_back(tab, until_asked_for):
    """WebKit's driver never answers a script that it was given while a page was coming back."""
    asked = threading.Event()

    def note(scope, **kwargs):
        if scope["path"] in until_asked_for:
            asked.set()

    request_started.connect(note)
    try:
        tab.run("setTimeout(() => history.back(), 200)")
        assert asked.wait(PATIENCE), "The page came back without asking the server"
    finally:
        request_started.disconnect(note)


def sign_out_and_go_back(tab, leads_to):
    tab.until(lambda: any("山田 花子" in text for text in tab.texts("body")), "She is not named")
    tab.run(SIGN_OUT)
    tab.until(lambda: tab.run("return location.pathname") == "/" and tab.texts("h1"), "Still in")
    go_back(tab, leads_to)
    tab.until(lambda: tab.run("return location.pathname") in leads_to and tab.texts("main"), "Gone")
    assert "山田 花子" not in tab.run("return document.body.textContent")


def test_no_page_comes_back_after_signing_out(tab, admin, school_class):
    sheet, people = (
        reverse(f"school:{name}", args=[school_class.pk]) for name in ("activation_sheet", "people")
    )
    for path in sheet, people, "/admin/accounts/user/":
        sign_in_as(tab, admin, path)
        sign_out_and_go_back(tab, ["/accounts/login/", "/admin/login/"])
        tab.see("[name=password]")


@pytest.mark.parametrize("tab", [launching.webkit], indirect=True)
def test_nor_does_a_password_link_which_answers_a_form(tab, admin, school_class):
    """Firefox asks whether to send the form again, on a page of its own."""
    sign_in_as(tab, admin, reverse("school:people", args=[school_class.pk]))
    tab.press(".roster-members button")
    tab.see(".roster-url:not(#join-url)")
    sign_out_and_go_back(tab, ["/"])


def test_back_still_works_for_the_same_reader(tab, admin, school_class):
    people = reverse("school:people", args=[school_class.pk])
    sign_in_as(tab, admin, people)
    tab.press(".roster-waiting a")
    tab.see(".roster-slip")
    go_back(tab, [people, reverse("accounts:reader")])
    tab.see(".roster-members")
    tab.until(lambda: tab.run(IS_SHOWN), "The page stayed veiled")
    tab.press(".roster-waiting a")
    tab.see(".roster-slip")
