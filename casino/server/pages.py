"""Django's ASGI handler, for a site whose views and middleware are all synchronous."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponseBase

from casino.server.types import Receive, Send
from trainer.course.arrivals import in_hand

# Further requests wait in order of arrival. Each thread may hold a connection to SQLite.
MOST_THREADS = 256


class Pages(ASGIHandler):
    """Runs a request in one hop to a thread of a pool.

    Django's own starts a thread for each request, and goes between that and the loop for each
    signal, each `process_view` and the view.
    """

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(MOST_THREADS, "page")

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            request, response = self.create_request(scope, body)
            if request:
                with in_hand(request):
                    # In a new context, so that no language is left over from the last request.
                    work = self._threads.submit(Context().run, self._respond, request)
                    response = await asyncio.wrap_future(work)
            assert response is not None
            if response.streaming:
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

    def _respond(self, request: ASGIRequest) -> HttpResponseBase:
        request_started.send(type(self), scope=request.scope)
        response = self.get_response(request)
        # This gives back the thread's connection.
        response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Receive, send: Send) -> None:
        """A download is made in a thread of its own, and only while somebody reads it."""
        hang_up = asyncio.ensure_future(receive())

        async def send_if_read(message: Any) -> None:
            if hang_up.done():
                raise RequestAborted
            await send(message)

        async with ThreadSensitiveContext():
            try:
                await self.send_response(response, send_if_read)
            finally:
                hang_up.cancel()
                await sync_to_async(close_old_connections)()
