"""Check that no chip is lost or invented.

Every transfer must balance, every balance must equal its entries, the chips on each table must
equal its unsettled stakes, every round must replay to what was paid, and every shoe's seed must
match its published hash. Exits with 1 and names each fault otherwise. It changes nothing, and can
run while games go on.
"""

import argparse

from django.conf import settings

from casino.backups import secret_key
from casino.commands import setup_django
from casino.data_folder import require_signs_of_a_casino
from casino.errors import CannotRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none: DATABASE_URL or CUTCARD_DATA says which casino."""


def run(args: argparse.Namespace) -> int:
    if not settings.configured:
        require_signs_of_a_casino()
        secret_key.do_without()
    setup_django()
    from casino.backups import schema
    from casino.server.database import explained, require_casino
    from tables.models import Round
    from tables.reports.audit import faults
    from tables.wallets.models import Transfer, Wallet

    found = 0
    with explained("read"):
        # A mistyped folder must not pass as a casino with nothing wrong in it.
        require_casino()
        if schema.pending(schema.applied()):
            raise CannotRun("The database needs migrating. Start `cutcard serve` once first.")
        for fault in faults():
            found += 1
            print(fault)
        checked = (
            f"Wallets: {Wallet.objects.count():,}. Transfers: {Transfer.objects.count():,}. "
            f"Rounds: {Round.objects.count():,}."
        )
    print(f"Audit failed. Faults: {found:,}." if found else "Audit passed.", checked)
    return 1 if found else 0
