"""Whole rows, read and written by SQL that is put together once.

The ORM builds each query anew, which costs ten times what running it does. Only the way of a move
needs these. They send no signal, and call no `save` or `__init__`.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState
from django.db.models.expressions import Col

# SQLite raises on a larger number.
LARGEST_ID = 2**63 - 1

Row = TypeVar("Row", bound=models.Model)
Converter = Callable[[Any, Col, BaseDatabaseWrapper], Any]


class _Layout(NamedTuple):
    table: str
    fields: dict[str, "models.Field[Any, Any]"]
    columns: dict[str, str]
    converters: list[tuple[int, Converter, Col]]


@cache
def _layout(model: type[models.Model]) -> _Layout:
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields = {field.attname: field for field in meta.concrete_fields}
    converters = []
    for place, field in enumerate(fields.values()):
        column = field.get_col(meta.db_table)
        found = connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        converters += [(place, convert, column) for convert in found]
    quote = connection.ops.quote_name
    columns = {name: quote(str(field.column)) for name, field in fields.items()}
    return _Layout(quote(meta.db_table), fields, columns, converters)


def marks(count: int) -> str:
    """Placeholders for a list of values."""
    return f"({', '.join(['%s'] * count)})"


def fetch(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        found: list[tuple[Any, ...]] = cursor.fetchall()
    return found


@lru_cache(maxsize=512)
def _select(model: type[models.Model], name: str, count: int) -> str:
    table, _fields, columns, _converters = _layout(model)
    by = columns[name]
    listed = ", ".join(columns.values())
    return f"SELECT {listed} FROM {table} WHERE {by} IN {marks(count)} ORDER BY {by}"


def find(model: type[Row], name: str, values: Sequence[Any], *, lock: bool = False) -> list[Row]:
    """The rows whose field has one of these plain values. They are locked in that field's order."""
    if not values:
        return []
    connection = connections[DEFAULT_DB_ALIAS]
    sql = _select(model, name, len(values))
    if lock and connection.features.has_select_for_update:
        sql += " FOR UPDATE"
    return [_instance(model, list(row), connection) for row in fetch(sql, values)]


def _instance(model: type[Row], values: list[Any], connection: BaseDatabaseWrapper) -> Row:
    layout = _layout(model)
    for place, convert, column in layout.converters:
        values[place] = convert(values[place], column, connection)
    # As unpickling does. `from_db` sets each field in turn, and sends two signals.
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(row).update(zip(layout.fields, values, strict=True), _state=state)
    return row


def get(model: type[Row], pk: int, *, lock: bool = False) -> Row:
    for row in find(model, "id", [pk] if abs(pk) <= LARGEST_ID else [], lock=lock):
        return row
    raise model.DoesNotExist(f"{model.__name__} {pk} does not exist")  # type: ignore[attr-defined]


@cache
def _select_together(each: tuple[type[models.Model], ...]) -> str:
    layouts = {f"t{place}": _layout(model) for place, model in enumerate(each)}
    columns = [f"{t}.{c}" for t, layout in layouts.items() for c in layout.columns.values()]
    tables = [f"{layout.table} {t}" for t, layout in layouts.items()]
    chosen = " AND ".join(f"{t}.id = %s" for t in layouts)
    return f"SELECT {', '.join(columns)} FROM {', '.join(tables)} WHERE {chosen}"


def follow(row: models.Model, *names: str) -> None:
    """Attach the rows that these foreign keys point at, with one query. A null key is skipped."""
    keys: list[Any] = [row._meta.get_field(name) for name in names]
    wanted = {key: pk for key in keys if (pk := getattr(row, key.attname)) is not None}
    if not wanted:
        return
    each = tuple(key.related_model for key in wanted)
    found = fetch(_select_together(each), list(wanted.values()))
    connection, values = connections[DEFAULT_DB_ALIAS], iter(found[0] if found else ())
    for (key, pk), model in zip(wanted.items(), each, strict=True):
        own = list(islice(values, len(_layout(model).fields)))
        # If one of them is missing the query finds nothing, and `get` says which.
        key.set_cached_value(row, _instance(model, own, connection) if found else get(model, pk))


def _values(row: models.Model, names: Iterable[str], connection: BaseDatabaseWrapper) -> list[Any]:
    fields = _layout(type(row)).fields
    return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]


def insert(new: Sequence[models.Model]) -> None:
    """Rows of one model, in order. Each gets its id."""
    if not new:
        return
    connection, layout = connections[DEFAULT_DB_ALIAS], _layout(type(new[0]))
    names = [name for name in layout.fields if name != "id"]
    columns = ", ".join(layout.columns[name] for name in names)
    lists = ", ".join([marks(len(names))] * len(new))
    values = [value for row in new for value in _values(row, names, connection)]
    ids = fetch(f"INSERT INTO {layout.table} ({columns}) VALUES {lists} RETURNING id", values)
    # SQLite promises no order for RETURNING, but numbers the rows in order.
    for row, (pk,) in zip(new, sorted(ids), strict=True):
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: models.Model, *names: str) -> None:
    """Save these fields. A foreign key is named with its `_id`."""
    connection, layout = connections[DEFAULT_DB_ALIAS], _layout(type(row))
    changes = ", ".join(f"{layout.columns[name]} = %s" for name in names)
    values = [*_values(row, names, connection), row.pk]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {layout.table} SET {changes} WHERE id = %s", values)
        if cursor.rowcount != 1:
            raise LookupError(f"{type(row).__name__} {row.pk} does not exist")


def values_of(row: models.Model) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _layout(type(row)).fields}
