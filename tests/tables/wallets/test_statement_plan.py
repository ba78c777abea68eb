import pytest
from django.db import connection

from tables.wallets.models import Entry, newest_entries


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no other plan")
def test_a_statement_never_walks_back_through_the_whole_ledger(alice):
    """With most of the ledger one wallet's, the primary key looks the cheaper way."""
    first = alice.wallet.entries.first()
    Entry.objects.bulk_create(
        Entry(transfer=first.transfer, wallet=alice.wallet, amount=0, balance_after=0)
        for _ in range(2000)
    )
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {Entry._meta.db_table}")
    assert "statement_order" not in alice.wallet.entries.order_by("-id")[:50].explain()
    assert "statement_order" in newest_entries(alice.wallet.pk)[:50].explain()
