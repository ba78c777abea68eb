import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client

from casino import backends
from casino.accounts.first_admin import LIFETIME, issue_link
from casino.accounts.forms import SignUpForm
from casino.accounts.models import FirstAdminLink, Role, User
from tests.accounts import PASSWORD

pytestmark = pytest.mark.django_db

FORM = {"display_name": "Boss", "username": "root", "password1": PASSWORD, "password2": PASSWORD}


def test_the_link_creates_an_admin_and_signs_them_in(client, alice):
    link = issue_link()
    assert client.get(link).status_code == 200
    assert client.post(link, FORM).url == "/admin/"
    assert get_user(client).role == Role.ADMIN


def test_it_works_once_even_if_that_admin_is_demoted(client):
    link = issue_link()
    client.post(link, FORM)
    User.objects.update(role=Role.PLAYER)
    assert Client().post(link, FORM | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1


def test_a_mistake_in_the_form_does_not_use_it_up(client):
    link = issue_link()
    assert client.post(link, FORM | {"password2": "typo"}).context["form"].errors
    assert client.post(link, FORM).status_code == 302


def test_it_dies_when_an_admin_is_made_some_other_way(client):
    link = issue_link()
    User.objects.create_superuser("morgan", display_name="Pit Boss")
    assert "This link no longer works" in client.get(link).text
    assert issue_link() is None


def test_of_two_forms_sent_at_once_one_wins(client, monkeypatch):
    link = issue_link()

    def let_the_other_finish(form):
        monkeypatch.undo()
        Client().post(link, FORM | {"username": "quicker"})
        return form.is_valid()

    monkeypatch.setattr(SignUpForm, "is_valid", let_the_other_finish)
    assert client.post(link, FORM).status_code == 404
    assert User.objects.get().username == "quicker"


def test_a_new_link_ends_the_old(client, monkeypatch):
    monkeypatch.setattr(backends, "is_shared", lambda: False)
    old = issue_link()
    issue_link()
    assert client.get(old).status_code == 404


def test_among_several_servers_each_link_lasts_a_day(client, monkeypatch):
    monkeypatch.setattr(backends, "is_shared", lambda: True)
    old = issue_link()
    issue_link()
    assert client.get(old).status_code == 200
    FirstAdminLink.objects.update(issued_at=F("issued_at") - LIFETIME)
    assert client.get(old).status_code == 404


@pytest.mark.parametrize("query", ["", "?token=", "?token=guess", "?token=鍵"])
def test_nothing_is_created_without_the_token(client, query):
    issue_link()
    assert client.post(f"/accounts/first-admin/{query}", FORM).status_code == 404
    assert not User.objects.exists()
