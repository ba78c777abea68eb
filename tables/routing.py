from typing import Any, cast

from django.urls import path

from .play.consumers import TableConsumer

# Channels routes with Django's path(), whose stubs expect a view.
websocket_urlpatterns: list[Any] = [
    path("tables/<int:table_id>/socket/", cast(Any, TableConsumer.as_asgi())),
]
