"""Carries messages to this process's audience, and by the channel layer to the other processes.

A process listens once, not once for each socket. No move waits for the layer, or fails with it.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer

from ..snapshot import Snapshot

Message = dict[str, Any]
Hearer = Callable[[Message, Snapshot | None], None]

GROUP = "casino"
MOST_WAITING = 1000
RETRY_SECONDS = 1
ECHO_TRIES, ECHO_SECONDS = 10, 0.2

log = logging.getLogger(__name__)


def _is_stopping() -> bool:
    """Python 3.11's `wait_for`, which the Redis client uses, can swallow a cancellation."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


class _Relay:
    def __init__(self, hear: Hearer) -> None:
        self.hear, self.name = hear, uuid4().hex
        self.loop, self.context = asyncio.get_running_loop(), copy_context()
        self.layer = _shared_layer()
        self.waiting: asyncio.Queue[Message] = asyncio.Queue(MOST_WAITING)
        self.is_cut_off = False
        self.has_heard_itself = asyncio.Event()

    def carry(self, message: Message, snapshot: Snapshot | None) -> None:
        if self.layer and not self.waiting.full():
            self.waiting.put_nowait({**message, "from": self.name})
        self.hear(message, snapshot)

    async def publish(self) -> None:
        while not _is_stopping():
            message = await self.waiting.get()
            try:
                await self.layer.group_send(GROUP, message)
            except Exception as error:
                self._note_failure(error)
            else:
                self._note_success()

    async def listen(self) -> None:
        while not _is_stopping():
            try:
                channel = await self.layer.new_channel()
                await self.layer.group_add(GROUP, channel)
                break
            except Exception as error:
                self._note_failure(error)
                await asyncio.sleep(RETRY_SECONDS)
        # From here the layer subscribes again by itself after an outage.
        while not _is_stopping():
            message = await self.layer.receive(channel)
            if message.get("from") == self.name:
                self.has_heard_itself.set()
            else:
                self.hear(message, None)

    def _note_failure(self, error: Exception) -> None:
        if not self.is_cut_off:
            log.warning("Redis cannot be reached, so screens follow a second late: %s", error)
        self.is_cut_off = True

    def _note_success(self) -> None:
        if self.is_cut_off:
            log.warning("Redis can be reached again")
        self.is_cut_off = False


_running: _Relay | None = None


def _shared_layer() -> Any:
    """None if no other process can be listening."""
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


async def run(hear: Hearer) -> None:
    global _running
    relay = _running = _Relay(hear)
    try:
        async with asyncio.TaskGroup() as tasks:
            if relay.layer:
                tasks.create_task(relay.publish())
                tasks.create_task(relay.listen())
            await asyncio.Event().wait()
    finally:
        _running = None


async def message_comes_back() -> bool:
    """Whether this process hears the channel layer. The layer's errors are raised."""
    if (relay := _running) is None or relay.layer is None:
        return relay is not None
    relay.has_heard_itself.clear()
    # Again and again, since Redis drops what is sent before a subscription has taken effect.
    for _ in range(ECHO_TRIES):
        await relay.layer.group_send(GROUP, {"type": "echo", "from": relay.name})
        with suppress(TimeoutError):
            return await asyncio.wait_for(relay.has_heard_itself.wait(), ECHO_SECONDS)
    return False


def send(message: Message, snapshot: Snapshot | None = None) -> None:
    """From any thread. Sockets in this process share the snapshot; others read the database."""
    if relay := _running:
        # The loop may have closed since, as the server stops.
        with suppress(RuntimeError):
            relay.loop.call_soon_threadsafe(relay.carry, message, snapshot, context=relay.context)
    elif layer := _shared_layer():
        _send_from_a_command(layer, message)


def _send_from_a_command(layer: Any, message: Message) -> None:
    try:
        # On a thread of its own, because the caller's may be running some other loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(async_to_sync(layer.group_send), GROUP, message).result()
    except Exception as error:
        log.warning("Redis cannot be reached: %s", error)
