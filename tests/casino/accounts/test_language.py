import pytest
from django.utils.translation import gettext, override


def language_shown(client, browser):
    response = client.get("/accounts/login/", headers={"Accept-Language": browser})
    assert f'<html lang="{response["Content-Language"]}"' in response.text
    return response["Content-Language"]


@pytest.mark.parametrize(("browser", "shown"), [("ja,en;q=0.5", "ja"), ("fr", "en"), ("", "en")])
def test_a_visitor_gets_the_browsers_language(client, db, browser, shown):
    assert language_shown(client, browser) == shown


def test_the_switch_comes_before_the_browser(client, db):
    assert client.post("/language/", {"language": "ja", "next": "/tables/"}).url == "/tables/"
    assert language_shown(client, browser="en") == "ja"


def test_a_users_own_language_comes_before_both(sign_in, alice):
    client = sign_in(alice)
    client.cookies["django_language"] = "ja"
    assert language_shown(client, browser="ja") == "en"


def test_the_switch_follows_a_user_to_another_browser(sign_in, alice):
    sign_in(alice).post("/language/", {"language": "ja"})
    assert language_shown(sign_in(alice), browser="en") == "ja"


def test_an_unknown_language_is_refused(sign_in, alice):
    assert sign_in(alice).post("/language/", {"language": "fr"}).status_code == 400
    alice.refresh_from_db()
    assert alice.language == "en"


def test_our_catalogue_is_loaded():
    with override("ja"):
        assert not gettext("display name").isascii()
