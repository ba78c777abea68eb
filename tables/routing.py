from typing import Any, cast

from channels.generic.websocket import WebsocketConsumer
from django.urls import path, re_path

from .consumers import TableConsumer


class NoSuchSocket(WebsocketConsumer):
    """Without this, an unknown path is logged as a server error."""

    def connect(self) -> None:
        self.close()


# Channels routes with Django's path(), whose stubs expect a view.
websocket_urlpatterns: list[Any] = [
    path("tables/<int:table_id>/socket/", cast(Any, TableConsumer.as_asgi())),
    re_path("", cast(Any, NoSuchSocket.as_asgi())),
]
