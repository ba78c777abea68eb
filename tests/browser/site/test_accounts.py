import pytest
from playwright.sync_api import expect

from casino.accounts.first_admin import issue_link
from casino.accounts.models import User
from tests.accounts import PASSWORD
from tests.browser.access import assert_accessible


def fill_in_new_account(page):
    page.get_by_label("Display name").fill("Ace")
    page.get_by_label("Username").fill("carol")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.keyboard.press("Enter")


def test_a_newcomer_signs_up_and_arrives_where_they_were_going(new_page):
    page = new_page()
    page.goto("/accounts/profile/")
    page.get_by_role("link", name="New here? Sign up").click()
    fill_in_new_account(page)
    expect(page.get_by_role("heading", name="Profile")).to_be_visible()

    page.get_by_role("button", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert User.objects.get().language == "ja"


def test_the_first_admin_gives_a_player_a_role(new_page, alice):
    page = new_page()
    page.goto(issue_link())
    fill_in_new_account(page)
    page.get_by_role("link", name="Users", exact=True).click()
    page.get_by_role("link", name="alice", exact=True).click()
    page.get_by_label("Role").select_option("Instructor")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    alice.refresh_from_db()
    assert alice.role == "instructor"


@pytest.mark.sample(1)
@pytest.mark.parametrize(("width", "language"), [(1440, "en"), (390, "ja")])
def test_the_account_pages_are_accessible(new_page, alice, width, language):
    User.objects.update(language=language)
    visitor, player = (new_page(width, language=language, user=user) for user in (None, alice))
    pages = [(visitor, "login"), (visitor, "signup"), (player, "profile"), (player, "password")]
    for page, name in pages:
        page.goto(f"/accounts/{name}/")
        assert_accessible(page)
