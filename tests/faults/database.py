"""The casino's database by plain SQL, so that the code under test does not vouch for itself."""

import json
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg


@dataclass
class StoredTable:
    version: int
    window: int
    is_out_of_play: bool


@dataclass
class StoredRound:
    number: int
    table_id: int
    window: int
    status: str
    inputs: list


class Database:
    def __init__(self, environment):
        self.url = environment.get("DATABASE_URL")
        self.file = Path(environment["CUTCARD_DATA"], "cutcard.sqlite3")

    @contextmanager
    def transaction(self, timeout=30):
        if self.url:
            connection = psycopg.connect(self.url)
        else:
            connection = sqlite3.connect(f"{self.file.as_uri()}?mode=rw", timeout, uri=True)
        with closing(connection), connection:
            yield connection

    def rows(self, query):
        with self.transaction() as connection:
            return connection.execute(query).fetchall()

    def is_being_written(self):
        if self.url:
            writers = "pg_stat_activity WHERE datname = current_database() AND backend_xid NOTNULL"
            return bool(self.rows(f"SELECT 1 FROM {writers}"))
        # Any sooner, this could keep a new file from changing to WAL, for which nobody waits.
        if not self.file.with_name(f"{self.file.name}-wal").exists():
            return False
        try:
            with self.transaction(timeout=0) as connection:
                connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
        return False

    def is_migrated(self):
        try:
            return bool(self.rows("SELECT 1 FROM django_migrations"))
        except (sqlite3.OperationalError, psycopg.errors.UndefinedTable):
            return False

    def tables(self):
        query = 'SELECT id, version, "window", is_out_of_play FROM tables_table'
        return {number: StoredTable(*rest) for number, *rest in self.rows(query)}

    def rounds(self):
        """While the rules stay the same, moves in a table's nth round quote window n."""
        rows = self.rows(
            "SELECT id, table_id, row_number() OVER (PARTITION BY table_id ORDER BY id), status,"
            " CAST(inputs AS text) FROM tables_round ORDER BY id"
        )
        return [StoredRound(*row[:-1], json.loads(row[-1])) for row in rows]

    def open_rounds(self):
        return self.rows("SELECT id FROM tables_round WHERE status = 'open'")

    def balances(self):
        """Of the players, by user id."""
        return dict(self.rows("SELECT user_id, balance FROM wallets_wallet WHERE kind = 'player'"))
