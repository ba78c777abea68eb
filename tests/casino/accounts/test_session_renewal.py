from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from casino.accounts.session_renewal import RENEWED_AT
from tables.live.sockets.viewers import Viewer, rights_of, signed_out

PROFILE = "/accounts/profile/"


def test_a_session_and_its_sockets_last_while_it_is_used(alice, sign_in, wait):
    client = sign_in(alice)
    socket = Viewer(1, alice.pk, client.session.session_key, rights_of(alice))
    for _ in range(3):
        wait(days=13)
        page = client.get(PROFILE)
        assert page.status_code == 200
        assert page.cookies["sessionid"]["max-age"] == 14 * 24 * 60 * 60
        assert signed_out([socket]) == []
    wait(days=14, minutes=1)
    assert signed_out([socket]) == [socket]
    assert client.get(PROFILE).status_code == 302


def test_it_is_written_once_an_hour(alice, sign_in, wait):
    client = sign_in(alice)
    wrote = []
    for _ in range(10):
        wait(minutes=10)
        with CaptureQueriesContext(connection) as queries:
            client.get(PROFILE)
        wrote.append(any(query["sql"].startswith("UPDATE") for query in queries))
    assert wrote.count(True) == 1


def test_a_page_is_shown_though_its_session_cannot_be_saved(alice, sign_in, wait):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    client = sign_in(alice)
    wait(days=1)
    with connection.execute_wrapper(full_disk):
        assert client.get(PROFILE).status_code == 200


def test_a_session_of_an_earlier_release_is_renewed(alice, sign_in):
    client = sign_in(alice)
    session = client.session
    del session[RENEWED_AT]
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=1))
    client.get(PROFILE)
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=13)


def test_a_visitor_gets_no_session(client, db):
    assert "sessionid" not in client.get("/").cookies
