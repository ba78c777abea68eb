"""The ASGI application: pages, sockets and the clock."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup(set_prefix=False)

# These import models, which need the apps that the line above loads.
from casino.server import chores  # noqa: E402
from casino.server.body_limit import BodyLimit  # noqa: E402
from casino.server.lifespan import Lifespan  # noqa: E402
from casino.server.pages import Pages  # noqa: E402
from casino.server.sockets import route_sockets  # noqa: E402
from casino.server.static_files import with_static_files  # noqa: E402
from casino.sqlite.base import keep_connections  # noqa: E402
from tables import routing  # noqa: E402
from tables.live.clock import sweep  # noqa: E402
from tables.live.sockets import audience  # noqa: E402
from trainer.shifts import seat_socket  # noqa: E402

pages = Pages()
application = ProtocolTypeRouter(
    {
        "http": with_static_files(BodyLimit(pages)),
        "websocket": route_sockets([*routing.websocket_urlpatterns, *seat_socket.routes]),
        "lifespan": Lifespan(sweep.run, audience.run, chores.run, keep_connections),
    }
)
