"""Gives a scratch casino a long past that passes the audit, far quicker than bots could play it.

The players seated at each table play a few shoes through the engine. Those shoes are then stored
again and again, the tables taking turns, with new numbers, times and running balances.
"""

import json
import subprocess
import sys
from typing import NamedTuple

from tests.processes import ROOT


class Past(NamedTuple):
    """All that the casino now holds. `early_entries` is each player's 60th entry, by user id."""

    rounds: int
    entries: int
    early_entries: dict


def add_past(environment, *, entries=0, rounds=0):
    """Add rounds until the casino has that many of both. Nobody may be playing meanwhile."""
    made = subprocess.run(
        [sys.executable, "-m", __name__, str(entries), str(rounds)],
        cwd=ROOT,
        env=environment,
        stdout=subprocess.PIPE,
        check=True,
    )
    rounds, entries, early = json.loads(made.stdout)
    return Past(rounds, entries, dict(early))


def _main(entries, rounds):
    from casino.commands import setup_django

    setup_django()
    from tables.models import Round
    from tables.wallets.models import Entry, Wallet
    from tests.benchmarks.past_rows import store_past

    store_past(entries=entries, rounds=rounds)
    early = [
        (wallet.user_id, entry.pk)
        for wallet in Wallet.objects.exclude(user=None)
        for entry in wallet.entries.order_by("id")[59:60]
    ]
    print(json.dumps([Round.objects.count(), Entry.objects.count(), early]))


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))
