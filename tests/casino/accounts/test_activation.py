"""Single-use links, the public address, reset by mail and closed sign-up."""

import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth import get_user
from django.template import Context, Template
from django.test import Client

from casino import environment
from casino.accounts import reset_mail
from casino.accounts.models import ResetMail, SiteSettings, User
from casino.errors import CannotRun
from tests.accounts import PASSWORD, sign_up
from tests.fixtures import class_under
from trainer.school import links
from trainer.school.models import Enrolment, SchoolClass

NEW = {"new_password1": "hard-sixteen", "new_password2": "hard-sixteen"}
SMTP = {"SMTP_HOST": "mail.test", "MAIL_FROM": "A <a@b.test>", "PUBLIC_URL": "http://b.test"}


@pytest.fixture
def school_class(instructor, make_rule_set):
    rules = make_rule_set()
    return class_under(rules, instructor)


@pytest.fixture
def ask_by_mail(settings, client, alice):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "mail.test", "https://school.test"
    User.objects.filter(pk=alice.pk).update(email="alice@example.com", language="ja")

    def ask(account):
        response = client.post("/accounts/reset/", {"account": account})
        reset_mail.sender.submit(int).result()
        return response.status_code, response["Location"]

    return ask


def try_sign_in(username, password):
    return Client().post("/accounts/login/", {"username": username, "password": password})


def test_a_link_survives_being_opened_then_works_once_and_unlocks(client, alice):
    assert [try_sign_in("alice", "wrong").status_code for _ in range(5)][-1] == 429
    link = links.activation_path(alice)
    page = client.get(link)
    assert 'value="alice"' in page.text
    assert page["Referrer-Policy"] == "strict-origin"
    assert client.post(link, {"new_password1": "1", "new_password2": "1"}).status_code == 200
    assert client.post(link, NEW)["Location"] == "/school/"
    assert get_user(client) == alice
    assert Client().post(link, NEW).status_code == 404
    assert try_sign_in("alice", "hard-sixteen").status_code == 302


@pytest.mark.parametrize("change", [{"role": "instructor"}, {"is_active": False}])
def test_a_link_dies_when_the_account_changes(client, alice, change):
    link = links.activation_path(alice)
    User.objects.update(**change)
    assert client.post(link, NEW).status_code == 404


@pytest.mark.parametrize(("days", "status"), [(13, 200), (15, 404)])
def test_a_link_lasts_two_weeks(client, alice, monkeypatch, days, status):
    link, later = links.activation_path(alice), datetime.now() + timedelta(days)  # noqa: DTZ005
    monkeypatch.setattr(links._Tokens, "_now", lambda self: later)
    assert client.get(link).status_code == status


def test_a_mangled_link_is_not_found(client, alice, bob):
    signed = links.activation_path(alice).split("-", 1)[1]
    for token in ["", "-", "あ-あ-あ", "z" * 13 + "-1-1", "z" * 99, f"{bob.pk}-{signed}"]:
        assert client.get("/accounts/activate/", {"token": token}).status_code == 404


def test_a_qr_code_needs_no_inline_style():
    drawn = Template("{% load qr %}{% qr_code 'http://a.test/<b>' %}").render(Context())
    assert drawn.startswith('<svg class="qr"') and "viewBox" in drawn
    assert "style" not in drawn and "<b>" not in drawn


def test_the_environment_is_read(monkeypatch):
    for name, value in (SMTP | {"PUBLIC_URL": " HTTPS://School.test:443/ "}).items():
        monkeypatch.setenv(f"CUTCARD_{name}", value)
    assert environment.public_url() == "https://school.test"
    assert (environment.smtp().port, environment.smtp().security) == (587, "starttls")


@pytest.mark.parametrize(
    ("name", "value"),
    [("PUBLIC_URL", url) for url in ["", "b.test", "http://b.test/x", "http://*", "http://b:x"]]
    + [("SMTP_PORT", "0"), ("SMTP_SECURITY", "yes"), ("MAIL_FROM", "")],
)
def test_a_setting_that_cannot_be_used_is_refused_by_name(monkeypatch, name, value):
    for each, given in (SMTP | {name: value}).items():
        monkeypatch.setenv(f"CUTCARD_{each}", given)
    with pytest.raises(CannotRun, match=f"CUTCARD_{name}"):
        environment.smtp()


def test_a_reset_is_mailed_in_the_users_language(ask_by_mail, mailoutbox, client):
    assert ask_by_mail("nobody") == ask_by_mail("ALICE@example.com")
    (mail,) = mailoutbox
    assert mail.to == ["alice@example.com"] and "パスワード" in mail.subject
    path = re.search(r"^https://school\.test(\S+)$", mail.body, re.MULTILINE)[1]
    assert client.post(path, NEW).status_code == 302


def test_resets_by_mail_are_throttled_without_saying_so(ask_by_mail, mailoutbox):
    assert len({ask_by_mail("alice") for _ in range(5)}) == 1
    assert len(mailoutbox) == 3
    ResetMail.objects.update(sent_at=ResetMail.objects.first().sent_at - timedelta(hours=1))
    ask_by_mail("alice")
    assert len(mailoutbox) == 4


def test_without_mail_the_sign_in_page_says_whom_to_ask(client, db):
    assert "Ask your instructor or an admin" in client.get("/accounts/login/").text
    assert client.get("/accounts/reset/").status_code == 404


def test_closed_sign_up_lets_in_only_a_live_join_link(client, sign_in, admin, school_class):
    staff, join = sign_in(admin), f"/school/join/{school_class.join_token}/"
    staff.post(staff.get("/admin/accounts/sitesettings/")["Location"], {})
    for page in ["/", "/accounts/login/"]:
        assert "/accounts/signup/" not in client.get(page).text
    assert "/accounts/signup/" in client.get("/accounts/login/", {"next": join}).text
    for destination in ["", "/school/join/wrong/", "/tables/"]:
        assert sign_up(client, "eve", next=destination).status_code == 403
    assert sign_up(client, "eve", next=join)["Location"] == join
    SchoolClass.objects.update(is_open_to_join=False)
    assert sign_up(Client(), "mallory", next=join).status_code == 403


@pytest.mark.slow
def test_thirty_trainees_behind_one_address_join_and_lock_out_only_themselves(school_class):
    SiteSettings.objects.create(is_sign_up_open=False)
    join, names = f"/school/join/{school_class.join_token}/", [f"t{n}" for n in range(30)]
    for name in names:
        phone = Client()
        phone.post(sign_up(phone, name, next=join, full_name=f"Trainee {name}")["Location"])
        assert try_sign_in(name, "a slip").status_code == 200
    assert school_class.members.exclude(user__full_name="").count() == 30
    for _ in range(6):
        try_sign_in("t0", "wrong")
    assert [try_sign_in(name, PASSWORD).status_code for name in names] == [429] + [302] * 29


def test_a_profile_cannot_rename_a_record_nor_take_an_address_unasked(sign_in, alice, school_class):
    def save(**fields):
        fields = {"display_name": "Ace", "language": "en"} | fields
        sign_in(alice).post("/accounts/profile/", fields)
        alice.refresh_from_db()
        return alice.name, alice.email

    Enrolment.objects.create(school_class=school_class, user=alice)
    assert save(full_name="Alice Abe") == ("Alice Abe", "")
    assert save(full_name="Someone Else") == ("Alice Abe", "")
    assert save(email="a@example.com") == ("Alice Abe", "")
    assert save(email="a@example.com", current_password=PASSWORD) == ("Alice Abe", "a@example.com")
