"""What is believed of the provider, and what happens when it does not answer."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import timezone

from casino.accounts.company import provider
from casino.accounts.models import CompanyLink
from casino.server.redaction import Redactor
from tests.casino.accounts.company.people import BY_ID, who
from tests.casino.accounts.signing_in import LOGIN, attempt
from tests.openid.provider import BEGIN, RETURN
from tests.waiting import until

NOT_CONFIRMED, OUT_OF_DATE, DOWN = "could not be confirmed", "out of date", "is not answering"


def begun(client):
    return client.get(BEGIN)["Location"]


def asked_in(url):
    return {name: value for name, (value,) in parse_qs(urlsplit(url).query).items()}


def assert_refused(page, words):
    assert (page.request["PATH_INFO"], who(page)) == (LOGIN, None)
    assert words in page.text
    assert not CompanyLink.objects.exists()


@pytest.mark.parametrize(
    ("swap", "logged"),
    [
        ("audience", "'aud'"),
        ("issuer", "'iss'"),
        ("key", "bad_signature"),
        ("unsigned", "algorithm"),
        ("missing", "no ID token"),
    ],
)
def test_a_token_that_is_not_for_us_from_our_provider(company, hanako, caplog, swap, logged):
    assert_refused(company.sign_in(**BY_ID, swap=swap), NOT_CONFIRMED)
    assert logged in caplog.text
    assert who(company.sign_in(**BY_ID, swap="same")) == hanako


def test_an_expired_token(company, hanako, client, caplog):
    back = company.answer(begun(client), **BY_ID)
    with time_machine.travel(timezone.now() + timedelta(minutes=30)):
        assert_refused(client.get(back, follow=True), NOT_CONFIRMED)
    assert "expired_token" in caplog.text


def test_a_wrong_state_and_an_answer_meant_for_another_browser(company, hanako, client):
    back, other = company.answer(begun(client), **BY_ID), Client()
    begun(other)
    assert_refused(other.get(back, follow=True), OUT_OF_DATE)
    for query in ({"state": "wrong"}, {}):
        wrong = {"code": asked_in(back)["code"]} | query
        assert_refused(client.get(RETURN, wrong, follow=True), OUT_OF_DATE)
    assert who(client.get(back)) == hanako
    again = client.get(back, follow=True)
    assert (who(again), OUT_OF_DATE in again.text) == (hanako, False)


def test_a_code_from_another_sign_in(company, hanako, client, caplog):
    theirs = asked_in(company.answer(begun(Client()), **BY_ID))
    mixed = {"code": theirs["code"], "state": asked_in(begun(client))["state"]}
    assert_refused(client.get(RETURN, mixed, follow=True), NOT_CONFIRMED)
    assert "invalid_grant" in caplog.text


def test_a_wrong_nonce(company, hanako, client, caplog):
    url = begun(client)
    back = company.answer(url.replace(asked_in(url)["nonce"], "another"), **BY_ID)
    assert_refused(client.get(back, follow=True), NOT_CONFIRMED)
    assert "'nonce'" in caplog.text


def test_cancelling_keeps_the_destination(company):
    page = company.sign_in(next="/wallet/")
    assert_refused(page, "was cancelled")
    assert page.context["next"] == "/wallet/"


@pytest.mark.parametrize("asked", ["/wallet/?page=1", "", "//example.com/", "javascript:x"])
def test_it_lands_where_a_password_does(company, hanako, client, asked):
    back = company.answer(client.get(BEGIN, {"next": asked})["Location"], **BY_ID)
    landed = client.get(back)["Location"]
    hanako.set_password("her-own-password")
    hanako.save()
    assert landed == attempt("E0042", "her-own-password", f"{LOGIN}?next={asked}")["Location"]


def test_it_goes_by_the_public_address_and_asks_who_is_there(company, settings, client):
    settings.PUBLIC_URL = "https://school.example.com"
    assert (
        f'href="https://school.example.com{BEGIN}?next=%2Fa%2F"'
        in client.get(LOGIN, {"next": "/a/"}).text
    )
    asked = asked_in(begun(client))
    assert asked["redirect_uri"] == f"https://school.example.com{RETURN}"
    assert (asked["prompt"], asked["code_challenge_method"]) == ("login", "S256")


def test_a_provider_that_names_another_issuer(company, settings, client, caplog):
    settings.OPENID = replace(settings.OPENID, issuer=f"{company.issuer}/")
    assert_refused(client.get(BEGIN, follow=True), DOWN)
    assert "mismatching_issuer" in caplog.text


def test_a_provider_that_is_down(company, settings, client, alice):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        issuer = f"http://127.0.0.1:{closed.getsockname()[1]}"
        settings.OPENID = replace(settings.OPENID, issuer=issuer)
        assert_refused(client.get(BEGIN, follow=True), DOWN)
        assert who(attempt("alice")) == alice


def test_a_provider_that_hangs_is_given_up(company, hanako, alice, client, monkeypatch):
    back = company.answer(begun(client), **BY_ID)
    monkeypatch.setattr(provider, "WAIT_SECONDS", 0.05)
    with company.hanging():
        assert_refused(client.get(back, follow=True), DOWN)
        assert_refused(client.get(BEGIN, follow=True), DOWN)
        assert who(attempt("alice")) == alice


def test_those_who_wait_hold_few_threads_and_no_connection(
    company, transactional_db, alice, client, monkeypatch
):
    monkeypatch.setattr(provider, "turns", threading.BoundedSemaphore(1))
    databases = []

    def wait_for_it():
        databases.append(connection.cursor().db)
        try:
            return begun(Client())
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        with company.hanging():
            waiting = threads.submit(wait_for_it)
            until(lambda: databases and databases[0].connection is None)
            assert_refused(client.get(BEGIN, follow=True), DOWN)
            assert who(attempt("alice")) == alice
            assert not waiting.done()
        assert waiting.result().startswith(company.issuer)
    until(lambda: client.get(BEGIN)["Location"].startswith(company.issuer))


def test_the_log_has_neither_the_code_nor_the_secret(company, client, monkeypatch):
    monkeypatch.setenv("CUTCARD_OIDC_CLIENT_SECRET", "hunter2")
    back = company.answer(begun(client), **BY_ID)
    assert Redactor()(f"GET {back} hunter2") == f"GET http://testserver{RETURN}?[hidden] [hidden]"


def test_with_no_provider_nothing_is_offered(client, db):
    assert "company" not in client.get(LOGIN).text
