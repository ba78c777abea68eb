"""For benchmarks that call Django in their own process, on a database that is thrown away."""

import argparse
import os
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from casino.commands import setup_django


def runs_asked_for(description, default):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--runs", type=int, default=default, help="of each (default: %(default)s)")
    runs = parser.parse_args().runs
    if runs < 2:
        parser.error("--runs must be at least 2")
    return runs


@contextmanager
def scratch_database():
    """The path of a migrated SQLite file, with Django set up to use it."""
    with tempfile.TemporaryDirectory(prefix="cutcard-bench-") as folder:
        os.environ["CUTCARD_DATA"] = folder
        os.environ.pop("DATABASE_URL", None)
        setup_django()
        from django.core.management import call_command
        from django.db import connection

        call_command("migrate", verbosity=0)
        connection.close()
        yield Path(connection.settings_dict["NAME"])


def use_database(path):
    """The next query opens a connection, as each request to the server does."""
    from django.db import connection

    connection.close()
    connection.settings_dict["NAME"] = path


def use_copy(database, name):
    copy = shutil.copy(database, database.with_stem(str(name)))
    use_database(copy)
    return copy


def client_of(user):
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    return client


def milliseconds_for(send, *args, **options):
    from django.db import connection

    connection.close()
    began = time.process_time()
    response = send(*args, **options)
    spent = 1000 * (time.process_time() - began)
    if response.status_code != 200:
        sys.exit(f"{args[0]} answered {response.status_code}.")
    return spent


def growth(name, action, histories, runs, warm_up_runs):
    """The median time of the longest history over the shortest's. They take turns to go first.

    `histories` have a `database` each, and are keyed by their number of attempts.
    """
    times = {attempts: [] for attempts in sorted(histories)}
    for run in range(-warm_up_runs, runs):
        for attempts in sorted(histories, reverse=run % 2 == 0):
            use_database(histories[attempts].database)
            spent = action(histories[attempts], run)
            times[attempts] += [spent] * (run >= 0)
    for attempts, spent in times.items():
        title, (low, _, high) = f"{name}, {attempts:,} attempts", quantiles(spent)
        print(f"{title:<36}{median(spent):7.1f} ms  (quartiles {low:.1f} and {high:.1f})")
    ratio = median(times[max(times)]) / median(times[min(times)])
    print(f"{'ratio':<36}{ratio:7.2f}")
    return ratio
