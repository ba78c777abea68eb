"""The highest id that each table has given out. Ledger keys quote ids, so none is given twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


def last_ids() -> dict[str, int]:
    """By table. One that has given out none is left out."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
            if not cursor.fetchone():
                return {}
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(f"SELECT name, pg_sequence_last_value(id) FROM {_OWNED_SEQUENCES}")
        return {table: last for table, last in cursor.fetchall() if last}


def skip_past(wanted: dict[str, int]) -> None:
    """Make each table's next id higher than the one given. No table's goes down."""
    current, tables = last_ids(), set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table, last in wanted.items():
            if table not in tables or last <= current.get(table, 0):
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                query = f"SELECT setval(id, %s) FROM {_OWNED_SEQUENCES} WHERE name = %s"
                cursor.execute(query, [last, table])


@contextmanager
def kept() -> Iterator[None]:
    """SQLite alters a table by making it anew, which forgets the ids of deleted rows."""
    given_out = last_ids()
    yield
    skip_past(given_out)


_OWNED_SEQUENCES = """(
    SELECT owner.relname AS name, sequence.seqrelid AS id
    FROM pg_sequence sequence
    JOIN pg_depend ON objid = sequence.seqrelid AND classid = 'pg_class'::regclass
    JOIN pg_class owner ON owner.oid = refobjid AND refclassid = 'pg_class'::regclass
    WHERE deptype IN ('a', 'i') AND pg_table_is_visible(owner.oid)
        AND has_table_privilege(owner.oid, 'SELECT')
) AS sequences"""
