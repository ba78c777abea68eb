"""What every move reads, by SQL that is put together once.

The ORM would build these queries anew for each move, which takes several times as long as to run
them. Every write goes through the ORM.
"""

from collections.abc import Collection, Sequence
from typing import Any

from tables.lib.plain_sql import columns, fetch, next_row
from tables.models import Backer, Seat, Table

# SQLite raises on a larger number.
_LARGEST_ID = 2**63 - 1
_RELATED: list[Any] = [
    Table._meta.get_field(name) for name in ("rule_set", "rules", "shoe", "round", "last_round")
]


def _join(key: Any) -> str:
    other = key.related_model._meta.db_table
    return f'LEFT JOIN {other} "{key.name}" ON "{key.name}".id = t.{key.column}'


_RELATED_COLUMNS = ", ".join(columns(key.name, key.related_model) for key in _RELATED)
_TABLE = f"""SELECT {columns("t", Table)}, {_RELATED_COLUMNS}
    FROM tables_table t {" ".join(map(_join, _RELATED))} WHERE t.id = %s"""
_SEATS = f"SELECT {columns('s', Seat)} FROM tables_seat s WHERE table_id = %s ORDER BY spot"
_BACKERS = f"""SELECT {columns("b", Backer)} FROM tables_backer b
    WHERE table_id = %s ORDER BY spot, number"""
_IS_PUBLIC = "SELECT 1 FROM tables_table WHERE id = %s AND host_id IS NULL"
_PLAYERS = """SELECT user_id, display_name, balance FROM wallets_wallet
    JOIN accounts_user ON accounts_user.id = user_id WHERE user_id IN ({})"""


def table(table_id: int) -> Table:
    """As `select_related` would give it, with its rules, its shoe and its latest rounds."""
    for row in _fetch(_TABLE, [table_id]):
        values = iter(row)
        found = next_row(Table, values)
        for key in _RELATED:
            if (related := next_row(key.related_model, values)).pk is not None:
                setattr(found, key.name, related)
        return found
    raise Table.DoesNotExist(f"Table {table_id} does not exist")


def seats(table_id: int) -> list[Seat]:
    return [next_row(Seat, iter(row)) for row in _fetch(_SEATS, [table_id])]


def backers(table_id: int) -> list[Backer]:
    return [next_row(Backer, iter(row)) for row in _fetch(_BACKERS, [table_id])]


def is_public(table_id: int) -> bool:
    return bool(_fetch(_IS_PUBLIC, [table_id]))


def names_and_balances(user_ids: Collection[int]) -> list[tuple[int, str, int]]:
    return _fetch(_PLAYERS.format(", ".join(["%s"] * len(user_ids))), list(user_ids))


def _fetch(query: str, ids: Sequence[int]) -> list[Any]:
    if not ids or max(ids) > _LARGEST_ID:
        return []
    return fetch(query, *ids)
