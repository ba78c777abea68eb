"""The way of a WebSocket to its consumer."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from casino.server.origin import SameOriginOnly
from casino.server.types import Application


def route_sockets(routes: list[Any]) -> Application:
    # Channels treats a path without a route as a server error.
    refuse: Application = WebsocketDenier.as_asgi()
    routes = [*routes, re_path("", refuse)]
    return SameOriginOnly(AuthMiddlewareStack(URLRouter(routes)))
