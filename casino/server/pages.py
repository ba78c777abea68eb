"""Django's ASGI handler, for a site whose views and middleware are all synchronous."""

from contextlib import nullcontext
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from casino.server import collector
from casino.server.turns import turn
from trainer.course.arrivals import in_hand


class Pages(ASGIHandler):
    """Runs a request in one hop to its thread.

    Django's own goes from the middleware's thread back to the loop, and to the thread again for
    each `process_view` and for the view.
    """

    def __init__(self) -> None:
        super().__init__()
        # SQLite's writers queue in any case. While a request waits for PostgreSQL, others can run.
        self._turn = turn if connection.vendor == "sqlite" else nullcontext

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with collector.busy():
            await super().__call__(scope, receive, send)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        with in_hand(request):
            async with self._turn():
                return await sync_to_async(self._respond)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        # When a client gives up, the task above is cancelled but this thread goes on.
        with in_hand(request):
            return self.get_response(request)
