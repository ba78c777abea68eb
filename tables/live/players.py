"""The names and balances of the people at a table."""

from collections.abc import Collection

from django.db import connection

# Nearly every move asks twice, and to build it with the ORM would add a tenth to a move's cost.
_QUERY = """SELECT user_id, display_name, balance FROM wallets_wallet
    JOIN accounts_user ON accounts_user.id = user_id WHERE user_id IN ({})"""


def names_and_balances(user_ids: Collection[int]) -> list[tuple[int, str, int]]:
    if not user_ids:
        return []
    with connection.cursor() as cursor:
        cursor.execute(_QUERY.format(", ".join(["%s"] * len(user_ids))), list(user_ids))
        return list(cursor.fetchall())
