"""Check that no chip is lost or invented.

Every transfer must balance, every balance must equal its entries, the chips on each table must
equal its unsettled stakes, every round must replay to what was paid, and every shoe's seed must
match its published hash. Exits with 1 and names each fault otherwise. It changes nothing, and can
run while games go on.
"""

import argparse

from casino.commands import setup_django
from casino.errors import CannotRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none: CUTCARD_DATA says which casino."""


def run(args: argparse.Namespace) -> int:
    setup_django()
    from django.db import DatabaseError

    from tables.audit import faults
    from tables.models import Round
    from tables.wallets.models import Transfer, Wallet

    found = 0
    try:
        _require_current_database()
        for fault in faults():
            found += 1
            print(fault)
        checked = (
            f"Wallets: {Wallet.objects.count():,}. Transfers: {Transfer.objects.count():,}. "
            f"Rounds: {Round.objects.count():,}."
        )
    except DatabaseError as error:
        raise CannotRun(f"The database cannot be read: {error}") from error
    print(f"Audit failed. Faults: {found:,}." if found else "Audit passed.", checked)
    return 1 if found else 0


def _require_current_database() -> None:
    from pathlib import Path

    from django.conf import settings
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    # A mistyped folder must not pass as a casino with nothing wrong in it.
    if not Path(connection.settings_dict["NAME"]).exists():
        raise CannotRun(f"There is no database in {settings.DATA_FOLDER}. Check CUTCARD_DATA.")
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CannotRun("The database needs migrating. Start `cutcard serve` once first.")
