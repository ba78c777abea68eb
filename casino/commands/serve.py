"""Run the casino.

The database and the secret key are kept in the folder that CUTCARD_DATA names, by default in your
user data folder. The first start creates them, with the default rules and tables.

With DATABASE_URL (PostgreSQL) and REDIS_URL, several workers and several servers are one casino.
"""

import argparse
import os
import signal
import socket
from collections.abc import Callable
from contextlib import nullcontext, suppress

from casino import backends
from casino.commands import setup_django
from casino.console import number_between
from casino.data_folder import open_data_folder, sole_server
from casino.errors import CannotRun
from casino.server.listener import listen
from casino.server.supervisor import Supervisor, orders_as_worker

MOST_WORKERS = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets in the local network (default: %(default)s)",
    )
    parser.add_argument(
        "--port",
        type=number_between(0, 65535, "a port: give a number"),
        default=8000,
        help="the port to listen on; 0 takes any free one (default: %(default)s)",
    )
    parser.add_argument(
        "--workers",
        type=number_between(1, MOST_WORKERS, "a number"),
        default=1,
        metavar="N",
        help="how many processes serve; more than one needs PostgreSQL and Redis (default: 1)",
    )


def run(args: argparse.Namespace) -> int:
    if orders := orders_as_worker():
        _serve(orders.listener, orders.report, orders.is_first)
        return 0
    if args.workers > 1:
        _require_sharing()
    folder = open_data_folder()
    with (
        nullcontext() if backends.is_shared() else sole_server(folder),
        listen(args.host, args.port) as listener,
    ):
        if args.workers > 1:
            return Supervisor(listener).run(args.workers)
        # Once it is listening, the server answers both signals itself.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _serve(listener, lambda banner: print(banner, flush=True), is_first=True)
    return 0


def _serve(listener: socket.socket, on_listening: Callable[[str], object], is_first: bool) -> None:
    setup_django()
    from casino.server.serving import serve

    serve(listener, on_listening, is_first)


def _require_sharing() -> None:
    if not backends.is_shared():
        raise CannotRun(
            "More than one worker needs both DATABASE_URL (PostgreSQL) and REDIS_URL: SQLite has "
            "one writer at a time, and without Redis a move would not reach the other workers' "
            "players. Set both, or leave out --workers."
        )
    if os.name != "posix":
        raise CannotRun("Workers cannot share a port on Windows. Start several servers instead.")
