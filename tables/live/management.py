"""What the house does to a table."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Coalesce

from tables.houserules.deleting import Leftovers
from tables.houserules.models import RuleVersion
from tables.lib.storage import writing
from tables.models import Shoe, Table
from tables.wallets import ledger

from . import refusals
from .game import playing
from .recovery import breakdown
from .recovery.damage import is_transient
from .refusals import RefusalError


def open_table(table: Table) -> Table:
    """Save a new table, with its wallets and first shoe."""
    with writing():
        table.rules = table.next_rules
        table.save()
        ledger.open_wallet(ledger.table_wallet(table.pk))
        ledger.open_wallet(ledger.house_wallet(table.pk))
        change_table(table.pk, {})
    table.refresh_from_db()
    return table


def change_table(table_id: int, settings: Mapping[str, object]) -> None:
    """Saving a Table directly would overwrite the moves made since it was read."""
    try:
        _change(table_id, settings)
    except RefusalError:
        raise
    except Exception as error:
        # A damaged table must keep nobody from closing it, or from saving its rules.
        if is_transient(error) or not breakdown.check(table_id):
            raise
        _change(table_id, settings)


def _change(table_id: int, settings: Mapping[str, object]) -> None:
    with writing(), transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table_id)
        if table.is_out_of_play and not _make_ready(table, settings):
            return
        with playing(table_id) as game:
            for name, value in settings.items():
                setattr(game.table, name, value)


def _make_ready(table: Table, settings: Mapping[str, object]) -> bool:
    """Change a table that is out of play, without reading its old rules. Whether it now reads."""
    for name, value in settings.items():
        setattr(table, name, value)
    can_play = table.next_rules.is_readable
    if can_play:
        table.rules = table.next_rules
    if table.is_open:
        if not can_play:
            raise RefusalError(refusals.RULES_UNREADABLE)
        table.is_out_of_play = False
        table.breakdowns.update(is_dismissed=True)
    table.save()
    return can_play


def offer_new_rules(version: RuleVersion, **kwargs: Any) -> None:
    """An idle table takes the version up now. A busy one tells its players that it will."""
    tables = Table.objects.filter(rule_set=version.rule_set)
    # Closed tables pile up over the years, and have no shoe, seat or round to see to.
    at_rest = Q(is_open=False, is_out_of_play=False, round=None, shoe=None)
    tables.filter(at_rest).update(
        former_rules=Coalesce("former_rules", "rules"),
        rules=version,
        window=F("window") + 1,
        version=F("version") + 1,
    )
    for table_id in tables.exclude(at_rest).values_list("pk", flat=True):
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
