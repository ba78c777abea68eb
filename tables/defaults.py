"""What a new casino starts with."""

from tables.houserules import defaults
from tables.houserules.models import RuleSet
from tables.houserules.versions import create_rule_set
from tables.lib.locks import exclusively
from tables.live.management import open_table
from tables.models import Table


def install() -> None:
    """Does nothing once there is any rule set, so an admin's changes are never undone."""
    with exclusively("rules"):
        if RuleSet.objects.exists():
            return
        for name, house in defaults.first_houses().items():
            open_table(Table(name=name, rule_set=create_rule_set(name, house)))
