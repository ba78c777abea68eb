"""The limits on sign-ups and on moves."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from casino.accounts.models import SignUp, User
from tables.models import Seat
from tables.play import move_limit
from tests.accounts import sign_up
from tests.pages import HTMX


def visitor(address="192.0.2.7", **headers):
    return Client(REMOTE_ADDR=address, headers=headers)


def test_sign_ups_are_counted_by_address_for_an_hour(db, settings):
    assert settings.SIGN_UPS_PER_HOUR >= 2 * 200
    settings.SIGN_UPS_PER_HOUR = 2
    assert sign_up(visitor(), "typo", password2="mistyped").status_code == 200
    assert [sign_up(visitor(), name).status_code for name in ("ann", "ben")] == [302, 302]
    SignUp.objects.update(made_at=F("made_at") - timedelta(minutes=50))

    refused = sign_up(visitor(accept_language="ja", x_forwarded_for="192.0.2.8"), "cat")
    assert refused.status_code == 429
    assert 500 < int(refused["Retry-After"]) <= 600
    assert "10分後" in refused.text
    assert not User.objects.filter(username="cat").exists()
    assert sign_up(visitor("192.0.2.8"), "dan").status_code == 302

    SignUp.objects.update(made_at=F("made_at") - timedelta(minutes=10))
    assert sign_up(visitor(), "cat").status_code == 302


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 302),
        ("::ffff:192.0.2.7", "192.0.2.7", 429),
        ("::ffff:192.0.2.7", "::ffff:192.0.2.8", 302),
    ],
)
def test_an_ipv6_address_counts_as_its_network(db, settings, first, second, status):
    settings.SIGN_UPS_PER_HOUR = 1
    sign_up(visitor(first), "ann")
    assert sign_up(visitor(second), "ben").status_code == status


def test_a_bucket_allows_a_burst_then_the_rate_and_forgets_the_idle():
    buckets = move_limit.Buckets()
    waits = [buckets.take(1, 10, now=100) for _ in range(62)]
    assert waits == [0] * 60 + [0.1, 0.1]
    assert buckets.take(2, 10, now=100) == 0
    assert [buckets.take(1, 10, now=101) for _ in range(11)] == [0] * 10 + [0.1]
    buckets.take(3, 10, now=200)
    assert list(buckets.full_at) == [3]


def test_a_move_past_the_limit_is_not_made(sign_in, alice, bob, table, settings, monkeypatch):
    settings.MOVES_PER_SECOND = 1
    monkeypatch.setattr(move_limit, "buckets", move_limit.Buckets())
    monkeypatch.setattr(move_limit, "monotonic", lambda: 100)
    client, sit = sign_in(alice), f"/tables/{table.pk}/sit/"
    for _ in range(6):
        assert client.post(f"/tables/{table.pk}/choose/", headers=HTMX).status_code == 400

    refused = client.post(sit, headers=HTMX)
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    assert refused.text.startswith('<p id="refusal">You are moving too fast')
    assert not Seat.objects.exists()
    User.objects.update(language="ja")
    assert "操作が速すぎる" in client.post(sit).text
    assert client.post(f"/trainer/class-tables/{table.pk}/deal/inputs/").status_code == 429
    assert client.get(f"/tables/{table.pk}/").status_code == 200
    assert sign_in(bob).post(sit, headers=HTMX).status_code == 200
