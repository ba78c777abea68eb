import socket
from smtplib import SMTPRecipientsRefused, SMTPServerDisconnected

import pytest
from django.contrib.auth import get_user_model
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from casino.accounts.leavers.anonymising import anonymise
from tests.fixtures import class_under
from tests.races import on_postgresql, overlap
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.overview.classes import certify, enrol
from tests.trainer.school.register.staffing import ask_for_briefing
from trainer.school.chores import CHORES
from trainer.school.models import Enrolment, Reminder
from trainer.school.register import recertifying
from trainer.school.register.mailing import mail_reminders
from trainer.school.register.reminders import needs_of

SMTP_BACKEND = "django.core.mail.backends.smtp.EmailBackend"


def with_address(user, **fields):
    fields["email"] = f"{user.username}@example.com"
    get_user_model().objects.filter(pk=user.pk).update(**fields)
    user.refresh_from_db()
    return user


@pytest.fixture
def mailed(settings, days_pass):
    """Does the chore, and gives what it sent by username."""
    settings.EMAIL_HOST, settings.PUBLIC_URL = "127.0.0.1", "https://school.example"

    def mailed():
        mail.outbox.clear()
        mail_reminders()
        sent = {each.to[0].partition("@")[0]: each for each in mail.outbox}
        assert len(sent) == len(mail.outbox)
        return sent

    return mailed


@pytest.fixture
def dealer(school_class):
    def dealer(name, days, **fields):
        member = enrol(school_class, name)
        with_address(member.user, **fields)
        certify(member, days)
        return member

    return dealer


@pytest.fixture
def on_sending(monkeypatch):
    """Calls a function with each message, before the mail server takes it."""
    send = EmailBackend.send_messages

    def on_sending(hook):
        def hooked(backend, messages):
            hook(messages[0])
            return send(backend, messages)

        monkeypatch.setattr(EmailBackend, "send_messages", hooked)

    return on_sending


def test_each_is_told_once_in_their_language_and_a_manager_in_one_digest_a_day(
    mailed, dealer, instructor, school_class, days_pass, admin
):
    with_address(instructor), with_address(admin)
    yuki, sam = dealer("yuki", 60, language="ja"), dealer("sam", 61)
    ask_for_briefing(yuki)
    first = mailed()
    assert set(first) == {"yuki", instructor.username}
    assert "ルール変更講習" in first["yuki"].body
    assert "有効期限" in first["yuki"].body
    assert first["yuki"].body.endswith("https://school.example/school/")
    assert first[instructor.username].body.count("(yuki)") == 2
    assert not mailed()

    recertifying.start(instructor, set_exam(school_class), timezone.localdate(), [sam.user_id])
    assert {name: "recertification" in each.body for name, each in mailed().items()} == {
        "sam": True
    }
    days_pass(1)
    second = mailed()
    assert "expires soon" in second["sam"].body
    assert "recertification" not in second["sam"].body
    digest = second[instructor.username].body
    assert (digest.count("(sam)"), digest.count("(yuki)")) == (2, 0)
    days_pass(65)
    assert not mailed()


def test_nobody_is_told_of_what_is_renewed_revoked_long_gone_or_a_leavers(
    mailed, dealer, instructor, admin, other_instructor, school_class
):
    with_address(instructor)
    elsewhere = class_under(school_class.rule_set, other_instructor, "Theirs")
    certify(Enrolment.objects.create(school_class=elsewhere, user=dealer("renewed", 10).user))
    dealer("revoked", 10).certificates.update(revoked_at=timezone.now())
    long_gone = dealer("long_gone", -31)
    dealer("deactivated", 10, is_active=False)
    anonymise(admin, dealer("anonymised", 10).user)
    assert not mailed()
    long_gone.leave()
    assert not needs_of(instructor)
    dealer("missed", -30)
    assert "has expired" in mailed()["missed"].body


def test_the_whole_team_is_told_and_admins_only_where_there_is_none(
    mailed, dealer, instructor, other_instructor, admin, school_class
):
    school_class.co_instructors.add(with_address(other_instructor))
    with_address(admin), dealer("sam", 10)
    with_address(instructor, is_active=False)
    assert set(mailed()) == {"sam", other_instructor.username}
    assert not needs_of(admin)
    with_address(other_instructor, role="player")
    assert set(mailed()) == {admin.username}
    assert [need.title for need in needs_of(admin)] == ["1 certificate needs renewing"]


def test_without_a_mail_server_it_costs_nothing(dealer, django_assert_num_queries):
    assert mail_reminders in CHORES
    dealer("sam", 10)
    with django_assert_num_queries(0):
        mail_reminders()


def test_a_server_that_goes_down_loses_and_repeats_nothing(mailed, dealer, on_sending):
    dealer("a", 10), dealer("b", 10), dealer("c", 10)

    def hang_up(message):
        if message.to == ["b@example.com"]:
            raise SMTPServerDisconnected

    on_sending(hang_up)
    assert set(mailed()) == {"a"}
    assert set(mailed()) == {"c"}
    on_sending(lambda message: None)
    assert set(mailed()) == {"b"}
    assert not mailed()


def test_nothing_is_taken_up_while_the_server_cannot_be_reached(mailed, dealer, settings):
    dealer("a", 10)
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, SMTP_BACKEND
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = not_listening.getsockname()[1]
        mail_reminders()
    assert not Reminder.objects.exists()
    settings.EMAIL_BACKEND = working
    assert set(mailed()) == {"a"}


def test_a_refused_address_holds_up_nobody_and_is_tried_the_next_day(
    mailed, dealer, on_sending, days_pass
):
    dealer("a", 10), dealer("b", 10)

    def refuse(message):
        if message.to == ["a@example.com"]:
            raise SMTPRecipientsRefused({message.to[0]: (550, b"No such user")})

    on_sending(refuse)
    assert set(mailed()) == {"b"}
    on_sending(lambda message: None)
    days_pass(0.5)
    assert not mailed()
    days_pass(0.5)
    assert set(mailed()) == {"a"}


def test_a_mail_in_hand_is_left_alone_until_its_process_must_have_died(
    mailed, dealer, on_sending, days_pass
):
    dealer("a", 10)

    def die(message):
        raise SystemExit

    on_sending(die)
    with pytest.raises(SystemExit):
        mailed()
    on_sending(lambda message: None)
    assert not mailed()
    days_pass(0.02)
    assert set(mailed()) == {"a"}


@on_postgresql
def test_two_processes_send_one(transactional_db, settings, dealer):
    settings.EMAIL_HOST = "127.0.0.1"
    dealer("a", 10)
    assert overlap(mail_reminders, mail_reminders) == (None, None)
    assert len(mail.outbox) == Reminder.objects.count() == 1
