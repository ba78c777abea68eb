"""Time and peak memory of backup and restore. Usage: python -m tests.benchmarks.backup [ROUNDS]"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests import services
from tests.processes import CUTCARD, ON_SQLITE, ROOT, environment
from tests.releases import RELEASES, unpack

# For each round. The copies are as large as real rows, but would not pass an audit.
ROWS = {"tables_round": 1, "trainer_attempt": 1, "wallets_transfer": 2, "wallets_entry": 6}


def grow(folder, rounds):
    with closing(sqlite3.connect(folder / "cutcard.sqlite3")) as database, database:
        for table, share in ROWS.items():
            names = [column[1] for column in database.execute(f"PRAGMA table_info({table})")][1:]
            values = [f'"{name}"' for name in names]
            if table == "wallets_transfer":
                values[names.index("key")] = "hex(randomblob(12))"
            condition = "answered_at IS NOT NULL" if table == "trainer_attempt" else "TRUE"
            copy = f"INSERT INTO {table} SELECT NULL, {', '.join(values)} FROM {table}"
            wanted = rounds * share
            while wanted:
                wanted -= database.execute(f"{copy} WHERE {condition} LIMIT {wanted}").rowcount


def measure(what, data, env, *arguments):
    started = time.perf_counter()
    command = [*CUTCARD, *arguments]
    with subprocess.Popen(
        command, cwd=ROOT, env=environment(data, env), stdout=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(
        f"{what:<26}{seconds:6.1f} s{cpu:6.1f} s of CPU{usage.ru_maxrss // 1024:5} MB", flush=True
    )


def main(rounds="50000"):
    with tempfile.TemporaryDirectory() as scratch, services.postgres(is_durable=True) as server:
        first, second, third = (Path(scratch, name) for name in ("first", "second", "third"))
        file, on_postgresql = Path(scratch, "backup"), {"DATABASE_URL": server.new_database()}
        grow(unpack(RELEASES[-1], first), int(rounds))
        megabytes = (first / "cutcard.sqlite3").stat().st_size // 1_000_000
        print(f"{int(rounds) * sum(ROWS.values()):,} rows, {megabytes} MB in SQLite")
        measure("backup from SQLite", first, ON_SQLITE, "backup", file)
        measure("restore into PostgreSQL", second, on_postgresql, "restore", file)
        measure("backup from PostgreSQL", second, on_postgresql, "backup", "--overwrite", file)
        measure("restore into SQLite", third, ON_SQLITE, "restore", file)


if __name__ == "__main__":
    main(*sys.argv[1:])
