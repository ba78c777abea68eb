from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F

from tests.casino.accounts.signing_in import LOGIN, attempt, lock_out


@pytest.mark.parametrize("spelling", ["alice", "Alice", "ＡＬＩＣＥ", " alice "])
def test_any_spelling_of_the_username_signs_in(alice, spelling):
    response = attempt(spelling)
    assert response.url == "/tables/"
    assert get_user(response.client) == alice


@pytest.mark.parametrize("username", ["alice", "nobody", "x" * 5000])
def test_a_failure_does_not_say_which_half_was_wrong(alice, username):
    assert "The username or the password is wrong." in attempt(username, "wrong").text


def test_a_deactivated_user_is_signed_out_and_stays_out(sign_in, alice):
    client = sign_in(alice)
    alice.is_active = False
    alice.save()
    assert get_user(client).is_anonymous
    assert get_user(attempt("alice").client).is_anonymous


def test_signing_out_takes_a_post(sign_in, alice):
    client = sign_in(alice)
    assert client.get("/accounts/logout/").status_code == 405
    assert client.post("/accounts/logout/").url == "/"
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("url", [LOGIN, "/admin/login/"])
def test_five_failures_lock_out_even_the_right_password(admin, url):
    lock_out(admin.username, url)
    response = attempt(admin.username, url=url)
    assert response.status_code == 429
    assert "paused for up to 10 minutes" in response.text
    assert get_user(response.client).is_anonymous


def test_other_spellings_get_no_guesses_of_their_own(alice):
    for spelling in ["alice", "Alice", "ALICE", "ａlice", "aLICE"]:
        attempt(spelling, "wrong")
    assert attempt("AlIcE").status_code == 429


def test_a_lock_holds_neither_a_classmate_nor_another_address(alice, bob):
    lock_out("alice")
    assert attempt("bob").status_code == 302
    assert attempt("alice", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_classmate_signing_in_does_not_lift_the_lock(alice, bob):
    lock_out("alice")
    attempt("bob")
    assert attempt("alice").status_code == 429


def test_a_lock_wears_off(alice):
    lock_out("alice")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert attempt("alice").status_code == 302


def test_signing_in_forgives_earlier_failures(alice):
    for _ in range(2):
        for _ in range(4):
            attempt("alice", "wrong")
        assert attempt("alice").status_code == 302


def test_a_mistyped_password_is_not_stored(alice):
    attempt("alice", "soft-sixteen")
    assert "soft-sixteen" not in str(AccessAttempt.objects.values().get())
