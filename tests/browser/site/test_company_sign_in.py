import json

import pytest
from playwright.sync_api import expect

from tests.accounts import PASSWORD
from tests.browser.access import assert_accessible
from tests.casino.accounts.company.people import BY_ID, add_by_roster


@pytest.fixture(autouse=True)
def _at_the_server(server, company, settings):
    company.set_up(settings, server)


def sign_in_at_the_company(page, **claims):
    page.locator(".company-sign-in a").click()
    page.get_by_label("Claims").fill(json.dumps(claims))
    page.get_by_role("button", name="Continue").click()


def test_a_rosters_trainee_follows_a_join_link_with_no_password(new_page, make_class):
    hanako, autumn = add_by_roster(make_class()), make_class("Autumn")
    page = new_page(390, 750, language="ja")
    page.goto(autumn.join_path)
    page.get_by_role("main").get_by_role("link", name="ログイン").click()
    expect(page.get_by_role("link", name="会社アカウントでログイン")).to_be_visible()
    assert_accessible(page)
    sign_in_at_the_company(page, **BY_ID)
    expect(page.get_by_role("status")).to_contain_text("山田 花子（E0042）")
    page.locator("main form .primary").click()
    expect(page.get_by_role("status")).to_contain_text("Autumn")
    assert hanako.enrolments.count() == 2


@pytest.mark.slow
def test_an_unverified_address_asks_for_the_password_once(new_page, alice):
    page = new_page(390, 750)
    page.goto("/accounts/profile/")
    sign_in_at_the_company(page, sub="s-1", email="alice@example.com", email_verified=False)
    expect(page.get_by_text("has not verified your email address")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Username").fill("alice")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Link and sign in").click()
    expect(page.get_by_role("heading", name="Profile")).to_be_visible()
    assert alice.company_link.subject == "s-1"
