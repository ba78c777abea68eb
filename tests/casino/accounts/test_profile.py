import pytest
from django.contrib.auth import get_user

from casino.accounts.models import Role
from tests.accounts import PASSWORD

NEW = {"new_password1": "hard-sixteen", "new_password2": "hard-sixteen"}


@pytest.mark.parametrize("url", ["/accounts/profile/", "/accounts/password/"])
def test_a_visitor_is_asked_to_sign_in(client, url):
    assert client.get(url).url == f"/accounts/login/?next={url}"


def test_only_the_name_and_the_language_can_be_changed(sign_in, alice):
    fields = {"display_name": " Ace ", "language": "ja", "role": "admin", "username": "eve"}
    sign_in(alice).post("/accounts/profile/", fields)
    alice.refresh_from_db()
    assert (alice.display_name, alice.language) == ("Ace", "ja")
    assert (alice.role, alice.username) == (Role.PLAYER, "alice")


def test_a_name_that_is_refused_is_neither_saved_nor_worn(sign_in, alice):
    fields = {"display_name": "A\N{RIGHT-TO-LEFT MARK}", "language": "en"}
    page = sign_in(alice).post("/accounts/profile/", fields).text
    assert "invisible or control characters" in page
    assert "Lady Luck" in page
    alice.refresh_from_db()
    assert alice.display_name == "Lady Luck"


def test_changing_the_password_ends_every_other_session(sign_in, alice):
    here, elsewhere = sign_in(alice), sign_in(alice)
    here.post("/accounts/password/", {"old_password": PASSWORD, **NEW})
    assert get_user(here).check_password("hard-sixteen")
    assert get_user(elsewhere).is_anonymous


def test_changing_the_password_takes_the_old_one(sign_in, alice):
    response = sign_in(alice).post("/accounts/password/", {"old_password": "wrong", **NEW})
    assert list(response.context["form"].errors) == ["old_password"]


def test_a_weak_new_password_is_refused(sign_in, alice):
    fields = {"old_password": PASSWORD, "new_password1": "1234", "new_password2": "1234"}
    response = sign_in(alice).post("/accounts/password/", fields)
    assert list(response.context["form"].errors) == ["new_password1"]


def test_the_dealers_name_cannot_be_taken_but_may_be_kept(sign_in, alice):
    def save(name, language):
        sign_in(alice).post("/accounts/profile/", {"display_name": name, "language": language})
        alice.refresh_from_db()
        return alice.display_name, alice.language

    assert save("ﾃﾞｨｰﾗｰ", "ja") == ("Lady Luck", "en")
    alice.display_name = "Dealer"
    alice.save()
    assert save("Dealer", "ja") == ("Dealer", "ja")
    assert save("ディーラー", "en") == ("Dealer", "ja")
