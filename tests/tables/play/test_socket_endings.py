"""When a socket ends, and how it catches up when a message never comes."""

import asyncio
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from websockets.exceptions import ConnectionClosed

from casino.accounts.models import Role, User
from tables.live.sockets import audience, relay
from tables.live.sockets.viewers import MOST_WAITING, Viewer
from tests.pages import text_of
from tests.players import set_balance
from tests.tables.sockets import next_frame, open_socket


@pytest.fixture
def _only_messages(monkeypatch):
    monkeypatch.setattr(audience, "CHECK_SECONDS", 3600)


@pytest.fixture
def _no_messages(monkeypatch):
    monkeypatch.setattr(audience, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(relay, "send", lambda *lost: None)


@contextmanager
def watch(server, viewer):
    with open_socket(server, f"{viewer.url}socket/", viewer.client) as socket:
        assert 'id="state"' in next_frame(socket)
        yield socket


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        next_frame(socket)
    return closed.value.rcvd.code


def deactivate(user):
    user.is_active = False


def demote(user):
    user.role = Role.PLAYER


def change_password(user):
    user.set_password("hard-sixteen")


@pytest.mark.usefixtures("_only_messages")
def test_signing_out_ends_that_sessions_socket_and_no_other(server, player, alice, table):
    phone, laptop = player(alice, table), player(alice, table)
    with watch(server, phone) as leaving, watch(server, laptop) as staying:
        phone.client.post("/accounts/logout/")
        assert close_code(leaving) == 4401
        laptop.sit()
        assert "Lady Luck" in next_frame(staying)


@pytest.mark.usefixtures("_only_messages")
@pytest.mark.parametrize("change", [deactivate, demote, change_password])
def test_a_change_of_rights_ends_a_socket(server, player, admin, table, change):
    boss = player(admin, table)
    with watch(server, boss) as socket:
        admin.display_name = "Renamed"
        admin.save()
        boss.sit()
        assert "Renamed" in next_frame(socket)
        change(admin)
        admin.save()
        assert close_code(socket) == 4401


@pytest.mark.usefixtures("_no_messages")
def test_without_any_message_a_socket_still_follows_and_ends(server, player, alice, bob, table):
    lady, roller = player(alice, table), player(bob, table)
    with watch(server, lady) as hers, watch(server, roller) as his:
        lady.sit()
        assert "Lady Luck" in next_frame(hers)
        assert "Lady Luck" in next_frame(his)
        set_balance(alice, 42)
        assert "Balance 42" in text_of(next_frame(hers))
        User.objects.filter(pk=alice.pk).update(is_active=False)
        assert close_code(hers) == 4401
        Session.objects.all().delete()
        assert close_code(his) == 4401


def test_a_socket_past_the_limit_is_told_so(server, settings, player, alice, bob, table):
    settings.SOCKETS_PER_USER = 2
    lady = player(alice, table)
    with ExitStack() as stack:
        first, second = (stack.enter_context(watch(server, lady)) for _ in range(2))
        with open_socket(server, f"{lady.url}socket/", lady.client) as third:
            assert close_code(third) == 4429
        stack.enter_context(watch(server, player(bob, table)))
        first.close()
        lady.sit()
        assert "Lady Luck" in next_frame(second)
        stack.enter_context(watch(server, lady))


def test_a_viewer_who_is_behind_keeps_only_the_newest_snapshots_in_order():
    async def versions_sent(*brought):
        viewer = Viewer(1, 1, "", ())
        for version in brought:
            viewer.show(SimpleNamespace(version=version, balances={}))
        sent = []
        while snapshot := await viewer.next_snapshot(0):
            sent.append(snapshot.version)
        return sent

    assert asyncio.run(versions_sent(1, 3, 2, 3, 4)) == [1, 3, 4]
    assert asyncio.run(versions_sent(*range(100))) == list(range(100 - MOST_WAITING, 100))
