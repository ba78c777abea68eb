"""Fill an empty data folder with a class of fictional trainees.

Their history is made through the real drills, shifts and exam. It prints a sign-in for each role;
then start `cutcard serve` on the same folder. A folder that has any account is refused, so give the
demo a folder of its own with CUTCARD_DATA.
"""

import argparse
import os
import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

from casino.commands import setup_django
from casino.data_folder import open_data_folder, sole_server
from casino.demo.folder import move_in, require_empty
from casino.errors import CannotRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none: CUTCARD_DATA says which folder."""


def run(args: argparse.Namespace) -> int:
    if os.environ.get("DATABASE_URL", "").strip():
        raise CannotRun(
            "The demo is made in SQLite, so unset DATABASE_URL. To have it in PostgreSQL, "
            "then move it there with `cutcard backup` and `cutcard restore`."
        )
    folder = open_data_folder()
    # First without the lock, whose file would be a change to a folder that is refused.
    require_empty(folder)
    with sole_server(folder), TemporaryDirectory(prefix="cutcard-demo-") as workshop:
        require_empty(folder)
        print("Making the demo class. This takes about half a minute.", flush=True)
        database, lines = _build_in(Path(workshop))
        move_in(database, folder)
    print("", *lines, sep="\n")
    print("\nThe passwords are shown only now. Start the site with:")
    print(f"  CUTCARD_DATA={shlex.quote(str(folder))} cutcard serve")
    return 0


def _build_in(workshop: Path) -> tuple[Path, list[str]]:
    """Away from the data folder, so that a failure or Ctrl-C leaves nothing there."""
    os.environ["CUTCARD_DATA"] = str(workshop)
    setup_django()
    from django.db import connection

    from casino.server.database import prepare_database

    database = Path(connection.settings_dict["NAME"])
    if database.parent != workshop.absolute():
        raise CannotRun("The demo needs a process of its own. Run it as `cutcard demo`.")
    # Nothing here need survive a power cut.
    connection.settings_dict["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF"
    prepare_database()
    from casino.demo.school import build

    try:
        lines = [
            f"{role:<12}{username:<18}{password:<21}{note}".rstrip()
            for role, username, password, note in [("Role", "Username", "Password", ""), *build()]
        ]
    finally:
        connection.close()
    return database, lines
