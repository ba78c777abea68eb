"""The way of a WebSocket to its consumer. Other sites' pages cannot open one with our cookies."""

from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from casino.environment import WEB_PORTS
from casino.server.hosts import is_ours
from casino.server.types import Application, Receive, Scope, Send, header


def route_sockets(routes: list[Any]) -> Application:
    # Channels treats a path without a route as a server error.
    refuse: Application = WebsocketDenier.as_asgi()
    routes = [*routes, re_path("", refuse)]
    return SameOriginOnly(AuthMiddlewareStack(URLRouter(routes)))


class SameOriginOnly:
    """Refuse a socket unless its Origin has the host and port of its Host header.

    Channels checks the Origin against ALLOWED_HOSTS, which ignores ports, and on a LAN allows all.
    """

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        host = header(scope, b"host")
        if is_ours(host) and _is_same_origin(header(scope, b"origin"), host):
            await self.application(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})


def _is_same_origin(origin: str, host: str) -> bool:
    try:
        page, server = urlsplit(origin), urlsplit(f"//{host}")
        default = WEB_PORTS[page.scheme]
        return (page.hostname, page.port or default) == (server.hostname, server.port or default)
    except (KeyError, ValueError):
        return False
