"""What the bots know and what the casino holds, once play has ended."""

import asyncio
import re
from dataclasses import dataclass

from tests.bots.bot import version_in
from tests.faults.database import StoredRound, StoredTable
from tests.faults.record import Record
from tests.faults.waiting import comes_true


@dataclass
class Screen:
    table_id: int
    user_id: int
    version: int
    balance: int | None


@dataclass
class Evidence:
    record: Record
    screens: list[Screen]
    tables: dict[int, StoredTable]
    rounds: list[StoredRound]
    balances: dict[int, int]
    audit_status: int
    audit_output: str
    events: list[str]


def screens_of(crowd):
    """What each socket has brought. One that is closed shows nothing."""
    screens = []
    for player in crowd.players:
        member, frame = player.member, player.screen if player.is_connected else ""
        found = re.search(r'id="balance"[^\n]*?<b data-amount=(\d+)|$', frame)[1]
        screens.append(
            Screen(member.table_id, member.user_id, version_in(frame), found and int(found))
        )
    return screens


def stale_screens(screens, tables, balances=None):
    for screen in screens:
        whose = f"The screen of user {screen.user_id} at table {screen.table_id}"
        if screen.version != (version := tables[screen.table_id].version):
            yield f"{whose} is stale: it shows version {screen.version}, not {version}."
        elif balances and screen.balance not in (None, balance := balances[screen.user_id]):
            yield f"{whose} is stale: it shows a balance of {screen.balance}, not {balance}."


async def gather(casino, crowd, by_the_clock=False):
    """End play. What never comes to rest is left as it is, for the verdict to name."""
    database = casino.database

    def is_at_rest():
        if crowd.is_sending() or database.open_rounds():
            return False
        if any(stale_screens(screens_of(crowd), database.tables(), database.balances())):
            return False
        # A bot may yet begin the round that it was thinking of.
        return not any(player.news.is_set() for player in crowd.players)

    crowd.finish(by_the_clock)
    await comes_true(is_at_rest, every=0.1)
    held = screens_of(crowd), database.tables(), database.rounds(), database.balances()
    audit = await asyncio.to_thread(casino.audit)
    return Evidence(crowd.record, *held, audit.returncode, audit.stdout, casino.events())
