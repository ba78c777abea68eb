"""Putting a backup's rows in the place of an empty installation."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from casino.backups import schema, sequences, values
from casino.backups.file_format import Header, Row, TableStart
from casino.errors import CannotRun


def count_accounts() -> int:
    """With none an installation is empty, since all but the defaults is made by an account."""
    table = settings.AUTH_USER_MODEL.lower().replace(".", "_")
    if table not in connection.introspection.table_names():
        return 0
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COUNT(*) FROM {_quoted(table)}")
        return int(cursor.fetchone()[0])


def is_used_elsewhere() -> bool:
    """By a server with another data folder, or on another machine."""
    if connection.vendor == "sqlite":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name IN ('cutcard', current_setting('application_name')) "
            # One that waits for this restore has yet to start.
            "AND pid != pg_backend_pid() AND wait_event IS DISTINCT FROM 'advisory'"
        )
        return bool(cursor.fetchone())


def load(header: Header, items: Iterable[TableStart | Row]) -> int:
    """Make the tables as they were, fill them, and migrate on. Only inside `schema.changing`.

    Returns the number of rows.
    """
    _drop_tables()
    schema.migrate_to(header.migrations)
    models = schema.models_after(header.migrations)
    with connection.cursor() as cursor:
        # A migration may have made rows, which the backup has too.
        for table in models:
            cursor.execute(f"DELETE FROM {_quoted(table)}")
    count, last_ids = 0, {}
    for start, rows in _by_table(items):
        if start.table not in models:
            raise CannotRun(f"The backup has a table that its migrations lack: {start.table}.")
        count += _fill(models.pop(start.table), start.columns, rows)
        last_ids[start.table] = start.last_id or 0
    if models:
        raise CannotRun(f"The backup lacks tables that its migrations make: {', '.join(models)}.")
    connection.check_constraints()
    sequences.skip_past(last_ids)
    schema.migrate()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Or the first queries would be planned as if the tables were empty.
            cursor.execute(f"ANALYZE {_listed(schema.models_after(schema.applied()))}")
    return count


def _drop_tables() -> None:
    """Only Cutcard's own."""
    own = {*schema.models_after(schema.applied()), MigrationRecorder.Migration._meta.db_table}
    tables = sorted(own & set(connection.introspection.table_names()))
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for table in tables:
                cursor.execute(f"DROP TABLE {_quoted(table)}")
        elif tables:
            cursor.execute(f"DROP TABLE {_listed(tables)}")


def _by_table(items: Iterable[TableStart | Row]) -> Iterator[tuple[TableStart, Iterator[Row]]]:
    latest = TableStart("", [], None)

    def start_of(item: TableStart | Row) -> TableStart:
        nonlocal latest
        latest = item if isinstance(item, TableStart) else latest
        return latest

    for start, group in groupby(items, start_of):
        yield start, (item for item in group if isinstance(item, list))


def _fill(model: type[Model], columns: list[str], rows: Iterator[Row]) -> int:
    table = model._meta.db_table
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    if strange := set(columns) - set(fields):
        raise CannotRun(f"The backup's {table} has unknown columns: {', '.join(sorted(strange))}.")
    converters = [values.for_database(fields[column]) for column in columns]
    target = f"{_quoted(table)} ({_listed(columns)})"
    converted = (values.convert_row(row, converters) for row in rows)
    count = 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            places = ", ".join(["%s"] * len(columns))
            # Django holds on to all the rows that one call is given.
            while batch := list(islice(converted, schema.rows_at_a_time(model))):
                cursor.executemany(f"INSERT INTO {target} VALUES ({places})", batch)
                count += len(batch)
        else:
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in converted:
                    copy.write_row(row)
                    count += 1
    return count


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_quoted, names))
