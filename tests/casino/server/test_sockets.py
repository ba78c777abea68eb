import asyncio
import threading
from unittest.mock import AsyncMock

import pytest
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from casino.asgi import application
from casino.server import runner
from casino.server.sockets import SameOriginOnly, route_sockets
from tests.processes import PATIENCE


def is_let_in(host, *origins):
    inner = AsyncMock()
    headers = [(b"host", host.encode()), *((b"origin", origin.encode()) for origin in origins)]
    asyncio.run(SameOriginOnly(inner)({"headers": headers}, AsyncMock(), AsyncMock()))
    return inner.called


@pytest.mark.parametrize(
    ("host", "origins", "expected"),
    [
        ("pit:8000", ["http://pit:8000"], True),
        ("PIT", ["https://pit"], True),
        ("pit:443", ["https://pit"], True),
        ("[::1]:8000", ["http://[::1]:8000"], True),
        ("pit:8000", ["http://pit:8001"], False),
        ("pit:8000", ["http://pit"], False),
        ("pit", ["http://pit:8000"], False),
        ("pit:8000", ["http://other:8000"], False),
        ("pit:8000", ["http://pit:port"], False),
        ("pit:8000", ["ftp://pit:8000"], False),
        ("pit:8000", ["null"], False),
        ("pit:8000", [], False),
        ("pit:8000", ["http://other", "http://pit:8000"], False),
        ("", ["http://"], False),
        ("192.0.2.1:8000", ["http://192.0.2.1:8000"], True),
        ("rebound.example:8000", ["http://rebound.example:8000"], False),
    ],
)
def test_the_origin_must_be_the_host_and_port(settings, host, origins, expected):
    settings.ALLOWED_HOSTS = ["*", "pit"]
    assert is_let_in(host, *origins) == expected


def test_a_host_that_pages_would_refuse_gets_no_socket_either():
    assert not is_let_in("pit:8000", "http://pit:8000")


class Greeter(AsyncWebsocketConsumer):
    async def receive(self, text_data):
        await self.send(str(self.scope["user"]))


@pytest.fixture
def open_socket(server, monkeypatch):
    sockets = route_sockets([path("greeter/", Greeter.as_asgi())])
    monkeypatch.setitem(application.application_mapping, "websocket", sockets)

    def open_socket(where="/greeter/", origin=server, **options):
        url = server.replace("http", "ws") + where
        return connect(url, origin=origin, proxy=None, open_timeout=PATIENCE, **options)

    return open_socket


def test_a_socket_knows_its_user(open_socket, sign_in, alice):
    session = sign_in(alice).cookies["sessionid"].value
    with open_socket(additional_headers={"Cookie": f"sessionid={session}"}) as socket:
        socket.send("Who am I?")
        assert socket.recv(PATIENCE) == "alice"


@pytest.mark.parametrize("wrong", [{"origin": "http://127.0.0.1:1"}, {"where": "/nowhere/"}])
def test_another_origin_or_an_unknown_path_is_refused(open_socket, wrong):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(**wrong)


def test_a_long_message_closes_the_socket(open_socket, settings):
    with open_socket() as socket, pytest.raises(ConnectionClosed, match="1009"):
        socket.send("x" * (settings.SOCKET_MESSAGE_MAX_BYTES + 1))
        socket.recv(PATIENCE)


def test_a_viewer_who_stops_reading_is_cut_off(monkeypatch, request):
    was_cut_off = threading.Event()

    async def flood(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        try:
            while True:
                await send({"type": "websocket.send", "bytes": bytes(1 << 16)})
        except OSError:
            was_cut_off.set()

    monkeypatch.setattr(runner, "PING_SECONDS", 0.1)
    monkeypatch.setattr(runner, "PONG_SECONDS", 0.1)
    open_socket = request.getfixturevalue("open_socket")
    monkeypatch.setitem(application.application_mapping, "websocket", flood)
    with open_socket(compression=None, max_queue=1, close_timeout=0):
        assert was_cut_off.wait(PATIENCE)
