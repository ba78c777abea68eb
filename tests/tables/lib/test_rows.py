import pytest

from tables.lib import rows
from tables.models import Shoe, Table

KEYS = "rule_set", "rules", "shoe", "round"


@pytest.mark.parametrize("has_round", [False, True])
def test_one_query_follows_the_keys_to_what_the_orm_reads(
    player, alice, make_table, django_assert_num_queries, has_round
):
    player(alice, make_table("Other")).sit().bet("10")
    table = make_table("Ours")
    lady = player(alice, table).sit()
    if has_round:
        lady.bet("10")
        Table.objects.filter(pk=table.pk).update(round=table.rounds.get())
    ours, theirs = rows.get(Table, table.pk), Table.objects.get(pk=table.pk)

    with django_assert_num_queries(1):
        rows.follow(ours, *KEYS)
        followed = [getattr(ours, key) for key in KEYS]

    assert (ours.round is not None) == has_round
    for key, row in zip(KEYS, followed, strict=True):
        expected = getattr(theirs, key)
        assert (row and rows.values_of(row)) == (expected and rows.values_of(expected))


def test_a_key_that_leads_nowhere_is_named(table):
    table.shoe_id = 987654
    with pytest.raises(Shoe.DoesNotExist, match="Shoe 987654"):
        rows.follow(table, *KEYS)


def test_a_row_is_as_the_orm_makes_it_and_can_be_saved(table):
    ours, theirs = rows.get(Table, table.pk), Table.objects.get(pk=table.pk)
    assert rows.values_of(ours) == rows.values_of(theirs)
    assert (ours._state.adding, ours._state.db) == (False, theirs._state.db)

    ours.version += 1
    ours.save()
    assert Table.objects.get().version == theirs.version + 1
