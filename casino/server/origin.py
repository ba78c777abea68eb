"""Keeps other sites' pages from opening sockets with a player's cookies."""

from urllib.parse import urlsplit

from casino.server.hosts import is_ours
from casino.server.types import Application, Receive, Scope, Send, header

DEFAULT_PORTS = {"http": 80, "https": 443}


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
        default = DEFAULT_PORTS[page.scheme]
        return (page.hostname, page.port or default) == (server.hostname, server.port or default)
    except (KeyError, ValueError):
        return False
