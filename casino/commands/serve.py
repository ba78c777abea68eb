"""Run the casino.

The database and the secret key are kept in the folder that CUTCARD_DATA names, by default in your
user data folder. The first start creates them, with the default rules and tables.
"""

import argparse
import signal
from contextlib import suppress

from casino.commands import setup_django
from casino.data_folder import open_data_folder, sole_server
from casino.server.listener import addresses_to_open, listen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets in the local network (default: %(default)s)",
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=8000,
        help="the port to listen on; 0 takes any free one (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    folder = open_data_folder()
    with sole_server(folder), listen(args.host, args.port) as listener:
        setup_django()
        from django.conf import settings

        from casino.accounts import first_admin
        from casino.server.database import prepare_database
        from casino.server.runner import Server, allow_hosts_of

        prepare_database()
        allow_hosts_of(listener)
        address, *other_addresses = addresses_to_open(listener)
        lines = [f"Cutcard is running at {address}/"]
        lines += [f"On your network: {other}/" for other in other_addresses]
        if settings.PUBLIC_URL:
            lines += [f"Links and QR codes lead to {settings.PUBLIC_URL}/"]
        lines += [f"Its data is in {folder}"]
        if link := first_admin.issue_link():
            lines += ["", "There is no admin yet. This link creates one, and works once:"]
            lines += [f"  {address}{link}"]
        lines += ["", "Press Ctrl-C to stop."]
        server = Server(on_listening=lambda: print("\n".join(lines), flush=True))

        # uvicorn stops gracefully on either signal, and then raises it again.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run([listener])
    return 0


def _port(text: str) -> int:
    with suppress(ValueError):
        if 0 <= (port := int(text)) <= 65535:
            return port
    raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
