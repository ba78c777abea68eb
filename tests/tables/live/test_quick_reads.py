import pytest

from tables.live import quick_reads
from tables.models import Table

RELATED = "rule_set", "rules", "shoe", "round", "last_round"


def columns_of(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.fields}


@pytest.mark.parametrize("has_rounds", [False, True])
def test_one_query_reads_what_the_orm_does(
    player, alice, table, stack, django_assert_num_queries, has_rounds
):
    lady = player(alice, table).sit(5, 2)
    if has_rounds:
        stack(table, "TS TH 9H 9D 9S 9C TS TH 9H 9D 9S 9C")
        lady.bet("10")
        lady.play_out()
        lady.bet("10")
    expected = Table.objects.get(pk=table.pk)

    with django_assert_num_queries(1):
        found = quick_reads.table(table.pk)
        related = [getattr(found, name) for name in RELATED]

    assert all(related) == has_rounds
    assert repr(columns_of(found)) == repr(columns_of(expected))
    for name, row in zip(RELATED, related, strict=True):
        assert columns_of(row) == columns_of(getattr(expected, name))
    seats = quick_reads.seats(table.pk)
    assert list(map(columns_of, seats)) == list(map(columns_of, expected.seats.order_by("spot")))


@pytest.mark.parametrize("table_id", [987654, 10**30])
def test_a_table_that_does_not_exist(db, table_id):
    assert not quick_reads.is_public(table_id)
    with pytest.raises(Table.DoesNotExist):
        quick_reads.table(table_id)
