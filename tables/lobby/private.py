"""Private tables: opened by a player, and seen only by those who follow its invitation."""

import secrets

from django.utils.translation import gettext as _

from tables.houserules.models import RuleSet, RuleVersion
from tables.lib.locks import exclusively
from tables.lib.storage import writing
from tables.live.management import open_table
from tables.live.refusals import RefusalError
from tables.models import Table

MOST_OPEN_PER_HOST = 3


def open_private_table(
    host_id: int,
    name: str,
    rule_set: RuleSet,
    most_open: int = MOST_OPEN_PER_HOST,
    kept_rules: RuleVersion | None = None,
) -> Table:
    """Asked twice for the same table, it gives the first again."""
    with exclusively("tables of a host", host_id):
        hosted = Table.objects.filter(host_id=host_id, is_open=True)
        if same := hosted.filter(name=name, rule_set=rule_set, kept_rules=kept_rules).first():
            return same
        if hosted.count() >= most_open:
            message = _("You have %(count)s private tables open. Close one of them first.")
            raise RefusalError(message % {"count": hosted.count()})
        table = Table(
            name=name,
            rule_set=rule_set,
            kept_rules=kept_rules,
            host_id=host_id,
            invitation=secrets.token_urlsafe(16),
        )
        open_table(table).guests.add(host_id)
    return table


def admit(table: Table, user_id: int) -> None:
    with writing():
        table.guests.add(user_id)
