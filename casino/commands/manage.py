"""Run one of Django's commands, such as createsuperuser.

Those of use are `createsuperuser`, `changepassword NAME`, `check --deploy` and `clearsessions`.
Give it the same environment variables as the server.
"""

import argparse

from casino.backups import secret_key
from casino.commands import setup_django
from casino.errors import CannotRun
from casino.server import disk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("command", help="Django's command; `help` lists them")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="its arguments")


def run(args: argparse.Namespace) -> int:
    secret_key.do_without()
    setup_django()
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    try:
        execute_from_command_line(["cutcard manage", args.command, *args.arguments])
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        advice = "If it is new, start `cutcard serve` once first."
        if disk.is_for_want_of_room(error):
            advice = disk.NO_ROOM
        raise CannotRun(f"Cannot use the database: {reason}. {advice}") from error
    return 0
