"""The life of a process that serves: the only one, or one worker of several."""

import gc
import logging
import os
import signal
import socket
import threading
from collections.abc import Callable
from importlib import import_module

from django.conf import settings
from django.db import connection

from casino.accounts import first_admin
from casino.accounts.models import Role
from casino.errors import CannotRun
from casino.server.database import prepare_database
from casino.server.hosts import allow_hosts_of
from casino.server.listener import addresses_to_open, allow_many_connections
from casino.server.logs import log_the_uncaught
from casino.server.presence import present
from casino.server.runner import Server
from casino.server.stopping import LAST_SECONDS
from trainer.school import slips

logger = logging.getLogger("casino.server")


def serve(listener: socket.socket, on_listening: Callable[[str], object], is_first: bool) -> None:
    """Return once stopped. The first process prepares the database, and has a banner to pass on."""
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        raise CannotRun(
            "CUTCARD_PUBLIC_URL begins with https, which takes a proxy in front of Cutcard. "
            "Give the proxy's address in CUTCARD_TRUSTED_PROXIES, such as 127.0.0.1."
        )
    log_the_uncaught()
    allow_many_connections()
    with present():
        if is_first:
            prepare_database()
        allow_hosts_of(listener)
        banner = _banner(listener) if is_first else ""

        def started() -> None:
            import_module(settings.ROOT_URLCONF)
            # A full collection stalls every table. The code that is loaded by now stays for good,
            # and at Python's own threshold a full house would bring one every few seconds.
            gc.freeze()
            gc.set_threshold(5000)
            on_listening(banner)
            logger.info("Started, on port %d", listener.getsockname()[1])

        server = Server(started, settings.LOG_LEVEL == logging.DEBUG, on_stopping=_stopping)
        server.run([listener])
        for late in signal.SIGINT, signal.SIGTERM:
            signal.signal(late, signal.SIG_IGN)
    logger.info("Stopped")


def _stopping() -> None:
    logger.info("Stopping")
    # Python waits for its threads, and one may be waiting for a database that never answers.
    deadline = threading.Timer(LAST_SECONDS, _abandon)
    deadline.daemon = True
    deadline.start()


def _abandon() -> None:
    logger.warning("Stopped without waiting any longer for work that has not finished")
    os._exit(0)


def _banner(listener: socket.socket) -> str:
    address, *other_addresses = addresses_to_open(listener)
    lines = [f"Cutcard is running at {address}/"]
    lines += [f"On your network: {other}/" for other in other_addresses]
    if settings.PUBLIC_URL:
        lines += [f"Links and QR codes lead to {settings.PUBLIC_URL}/"]
    if connection.vendor == "sqlite":
        lines += [f"Its data is in {settings.DATA_FOLDER}"]
    else:
        lines += [f"Its data is in the PostgreSQL database {connection.settings_dict['NAME']}"]
    lines += [f"Its time zone is {settings.TIME_ZONE}; CUTCARD_TIME_ZONE sets another"]
    if link := first_admin.issue_link():
        lines += ["", "There is no admin yet. This link creates one, and works once:"]
        lines += [f"  {settings.PUBLIC_URL if settings.SECURE_SSL_REDIRECT else address}{link}"]
    elif ended := list(slips.ended_accounts().filter(role=Role.ADMIN)):
        lines += ["", "These admins' passwords came from an instructor's slip, and have ended."]
        lines += ["Another admin can give them a password link, or you can run:"]
        lines += [f"  cutcard manage changepassword {admin.username}" for admin in ended]
    connection.close()
    return "\n".join([*lines, "", "Press Ctrl-C to stop."])
