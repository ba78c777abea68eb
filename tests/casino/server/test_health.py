import asyncio
import json
import threading

import pytest
from channels.layers import InMemoryChannelLayer

from casino.server import health
from tables.live.clock import sweep
from tables.live.sockets import relay

WELL = {"status": "ok", "database": "ok", "disk": "ok", "channel_layer": "ok", "clock": "ok"}


@pytest.fixture(autouse=True)
def layer(monkeypatch):
    layer = InMemoryChannelLayer()
    monkeypatch.setattr(relay, "_shared_layer", lambda: layer)
    monkeypatch.setattr(health, "_database_answers", lambda: True)
    monkeypatch.setattr(sweep, "seconds_since_sweep", lambda: 0.4)
    return layer


def ask(times=1):
    async def ask_at_once():
        application, sent = health.Health(None), []

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "path": "/healthz"}
        relaying = asyncio.create_task(relay.run(lambda *_: None))
        await asyncio.gather(*(application(scope, None, send) for _ in range(times)))
        relaying.cancel()
        return sent[0]["status"], json.loads(sent[1]["body"])

    return asyncio.run(ask_at_once())


def test_all_is_well():
    assert ask() == (200, WELL)


@pytest.mark.parametrize("seconds", [None, 11])
def test_a_clock_that_does_not_sweep(monkeypatch, seconds):
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(sweep, "seconds_since_sweep", lambda: seconds)
    status, report = ask()
    assert (status, report["database"]) == (503, "ok")
    assert report["clock"] != "ok"


def test_a_layer_that_takes_messages_and_loses_them(layer, monkeypatch):
    monkeypatch.setattr(relay, "ECHO_TRIES", 1)
    layer.group_send = lambda *_: asyncio.sleep(0)
    status, report = ask()
    assert (status, report["database"]) == (503, "ok")
    assert report["channel_layer"] != "ok"


def test_a_database_that_hangs_is_asked_once_and_not_waited_for(monkeypatch):
    asked, release = [], threading.Event()
    monkeypatch.setattr(health, "_database_answers", lambda: asked.append(1) or release.wait())
    try:
        assert ask(times=20) == (503, WELL | {"status": "failing", "database": "no answer"})
    finally:
        release.set()
    assert asked == [1]
