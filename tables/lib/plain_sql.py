"""For the commonest requests, where building a query would cost more than running it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)


def columns(alias: str, model: type[models.Model]) -> str:
    return ", ".join(f'"{alias}"."{field.column}"' for field in model._meta.fields)


def fetch(query: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


@cache
def _select(model: type[models.Model]) -> str:
    return f"SELECT {columns('t', model)} FROM {model._meta.db_table} t"


def rows(model: type[Row], clauses: str, *values: Any) -> list[Row]:
    """In `clauses`, the model's table is `t`."""
    return [next_row(model, iter(row)) for row in fetch(f"{_select(model)} {clauses}", *values)]


def next_row(model: type[Row], values: Iterator[Any]) -> Row:
    fields = model._meta.fields
    row = list(map(converted, fields, values))
    return model.from_db(connection.alias, [field.attname for field in fields], row)


def converted(field: Any, value: Any) -> Any:
    if isinstance(field, models.JSONField):
        return field.from_db_value(value, None, connection)  # type: ignore[arg-type]
    # SQLite keeps no time zone.
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value


def save(row: models.Model, *names: str, only_if: str = "TRUE", given: Sequence[Any] = ()) -> bool:
    """As `row.save(update_fields=names)`. False if the stored row fails the condition."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    values = [field.get_db_prep_save(getattr(row, field.name), connection) for field in fields]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    query = f'UPDATE "{row._meta.db_table}" SET {changes} WHERE id = %s AND {only_if}'
    with connection.cursor() as cursor:
        cursor.execute(query, [*values, row.pk, *given])
        return bool(cursor.rowcount)
