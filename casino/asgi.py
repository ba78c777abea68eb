"""The ASGI application: pages, sockets and the clock."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
pages = get_asgi_application()

# These import models, which need the apps that the line above loads.
from channels.auth import AuthMiddlewareStack  # noqa: E402

from casino.server.lifespan import Lifespan  # noqa: E402
from casino.server.origin import SameOriginOnly  # noqa: E402
from tables import clock, routing  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": pages,
        "websocket": SameOriginOnly(AuthMiddlewareStack(URLRouter(routing.websocket_urlpatterns))),
        "lifespan": Lifespan(clock.run),
    }
)
