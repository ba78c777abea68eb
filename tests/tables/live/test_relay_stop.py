import asyncio
from contextlib import suppress

import pytest

from tables.live.sockets import relay


class Layer:
    """One of its calls swallows a cancellation, as one that ends at that very moment can."""

    def __init__(self, swallowing):
        self.swallowing, self.is_inside = swallowing, asyncio.Event()

    async def _call(self, name):
        if name == self.swallowing and not self.is_inside.is_set():
            self.is_inside.set()
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
            return True
        return False

    async def new_channel(self):
        if await self._call("new_channel"):
            raise ConnectionError
        return "channel"

    async def group_add(self, group, channel):
        await self._call("group_add")

    async def group_send(self, group, message):
        await self._call("group_send")

    async def receive(self, channel):
        if not await self._call("receive"):
            await asyncio.Event().wait()
        return {}


@pytest.mark.parametrize("call", ["new_channel", "group_add", "group_send", "receive"])
def test_the_relay_stops_though_redis_swallows_the_cancellation(monkeypatch, call):
    monkeypatch.setattr(relay, "RETRY_SECONDS", 0)

    async def stop_inside_the_call():
        layer = Layer(call)
        monkeypatch.setattr(relay, "_shared_layer", lambda: layer)
        running = asyncio.create_task(relay.run(lambda message, snapshot: None))
        await asyncio.sleep(0)
        relay.send({"type": "table.changed"})
        await layer.is_inside.wait()
        running.cancel()
        await asyncio.wait([running], timeout=5)
        return running.cancelled()

    assert asyncio.run(stop_inside_the_call())
