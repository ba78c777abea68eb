"""Reading a data folder's SQLite file directly."""

import sqlite3
from contextlib import closing


def execute(folder, statement, *parameters, name="cutcard.sqlite3"):
    with closing(sqlite3.connect(folder / name, isolation_level=None)) as database:
        return database.execute(statement, parameters).fetchall()


def contents(folder, name="cutcard.sqlite3"):
    """Every row as it is stored, and the last ids. When a migration was applied is no data."""

    def ask(statement):
        return execute(folder, statement, name=name)

    tables = ask("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {table: ask(f"SELECT * FROM {table} ORDER BY 1") for (table,) in tables} | {
        "django_migrations": ask("SELECT app, name FROM django_migrations ORDER BY 1, 2"),
        "sqlite_sequence": ask(
            "SELECT * FROM sqlite_sequence WHERE seq AND name != 'django_migrations' ORDER BY 1"
        ),
    }
