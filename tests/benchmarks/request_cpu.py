"""The server's CPU for the three commonest requests, here and in other code."""

from contextlib import ExitStack
from itertools import cycle

import uvloop

from tests.benchmarks.checkouts import HERE
from tests.benchmarks.rig import running, scratch_casino
from tests.benchmarks.seated import SeatedTable, seat_tables
from tests.benchmarks.side_by_side import compare
from tests.benchmarks.trainees import Dealer, Driller

TABLES = 4


class Casino:
    """`senders` has, for each kind of request, those who send it: half in each language."""

    def __init__(self, stack, database, checkout):
        environment = stack.enter_context(scratch_casino(database))
        cast = seat_tables(environment, TABLES, checkout)
        self.server = stack.enter_context(running(environment, checkout=checkout))
        url, trainees = self.server.url, cast[0][:2]
        self.senders = {
            "live_move": [SeatedTable(url, members) for members in cast],
            "seat_input": [Dealer(url, member, checkout) for member in trainees],
            "drill_answer": [Driller(url, member, checkout) for member in trainees],
        }


def _in_turn(senders):
    turns = cycle(senders)
    return lambda: next(turns).send()


async def _compare(casinos, name, seconds):
    sides = [casino.senders[name] for casino in casinos]
    everyone = [sender for senders in sides for sender in senders]
    for sender in everyone:
        await sender.arrive()
    servers = [casino.server for casino in casinos]
    comparison = await compare(servers, [_in_turn(senders) for senders in sides], seconds)
    for sender in everyone:
        await sender.leave()
    return comparison


def measure(database, baseline, seconds):
    """A comparison for each kind of request, which is sent for that many seconds."""
    with ExitStack() as stack:
        casinos = [Casino(stack, database, checkout) for checkout in (HERE, baseline)]
        return {name: uvloop.run(_compare(casinos, name, seconds)) for name in casinos[0].senders}
