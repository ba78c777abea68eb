"""What the house does to a table."""

from collections.abc import Mapping
from typing import Any

from tables.houserules.deleting import Leftovers
from tables.houserules.models import RuleVersion
from tables.models import Shoe, Table
from tables.storage import writing
from tables.wallets import ledger

from .game import playing


def open_table(table: Table) -> Table:
    """Save a new table, with its wallets and first shoe."""
    with writing():
        table.rules = table.rule_set.current
        table.save()
        ledger.open_wallet(ledger.table_wallet(table.pk))
        ledger.open_wallet(ledger.house_wallet(table.pk))
        change_table(table.pk, {})
    table.refresh_from_db()
    return table


def change_table(table_id: int, settings: Mapping[str, object]) -> None:
    """Saving a Table directly would overwrite the moves made since it was read."""
    with playing(table_id) as game:
        for name, value in settings.items():
            setattr(game.table, name, value)


def offer_new_rules(version: RuleVersion, **kwargs: Any) -> None:
    """An idle table takes the version up now. A busy one tells its players that it will."""
    for table_id in Table.objects.filter(rule_set=version.rule_set).values_list("pk", flat=True):
        change_table(table_id, {})


def leftovers_of(version: RuleVersion, **kwargs: Any) -> Leftovers:
    """A notice of changed rules, and a retired shoe with no round, are no reason to keep rules."""
    return {
        (Table, "former_rules"): Table.objects.filter(former_rules=version),
        (Shoe, "rules"): Shoe.objects.filter(rules=version, retired_at__isnull=False, rounds=None),
    }


def clear_leftovers(version: RuleVersion, **kwargs: Any) -> None:
    leftovers = leftovers_of(version)
    for table_id in leftovers[Table, "former_rules"].values_list("pk", flat=True):
        change_table(table_id, {"former_rules": None})
    leftovers[Shoe, "rules"].delete()
