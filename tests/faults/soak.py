"""Kill a casino again and again while bots play, then check that nothing was lost."""

import argparse
import asyncio
import random
import signal
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tests import services
from tests.faults import verdict
from tests.faults.casino import scratch_casino
from tests.faults.crowd import playing
from tests.faults.evidence import gather
from tests.faults.killing import Killer
from tests.faults.record import Outcome

TABLES, SLOW_TABLES, BACKED_TABLES = 6, 3, 4
MOST_DURING_MIGRATION = 5
DURING_START_UP = 0.15
# A start gives every clock its time anew, so only in a long life does one run out.
LONG_LIVES, LONG_SECONDS, SHORT_SECONDS = 0.2, 10, 1.5


async def soak(casino, kills, workers, seed):
    chance = random.Random(seed)
    server = casino.add_server(workers)
    killer = Killer(casino, server, chance)
    for attempt in range(1, min(MOST_DURING_MIGRATION, kills // 8) + 1):
        await killer.during_migration(most_seconds=0.3 * attempt)
    await killer.start()
    victims = ["server"] if workers == 1 else ["server"] * 4 + ["worker"] * 5 + ["supervisor"]
    tables = casino.seat(TABLES, backed=BACKED_TABLES)
    async with playing(casino, tables, seed, SLOW_TABLES) as crowd:
        while (done := killer.counts["kills"]) < kills:
            if sys.stderr.isatty():
                print(f"{done} of {kills}", end="\r", file=sys.stderr)
            if not server.url and chance.random() < DURING_START_UP:
                await killer.during_start_up()
                continue
            if not server.url:
                await killer.start()
            seconds = LONG_SECONDS if chance.random() < LONG_LIVES else SHORT_SECONDS
            await killer.under_load(crowd, chance.choice(victims), seconds)
        if not server.url:
            await killer.start()
        return killer.counts, await gather(casino, crowd, by_the_clock=True)


def counts_of(evidence):
    stored, outcomes = verdict.stored_deeds(evidence), evidence.record.outcomes
    counts = Counter({f"requests {name}": evidence.record.totals[name] for name in Outcome})
    for deed, answers in outcomes.items():
        if Outcome.UNKNOWN in answers:
            was_committed = deed in stored and Outcome.ACKNOWLEDGED not in answers
            counts["moves committed whose answer was lost"] += was_committed
            counts["moves cut short before their commit"] += not was_committed
    counts["moves stored"] = stored.total()
    counts["times that a clock fired"] = sum(len([*verdict.firings(r)]) for r in evidence.rounds)
    counts["rounds"] = len(evidence.rounds)
    counts["screens checked"] = len(evidence.screens)
    return counts


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--workers", type=int, default=1, help="more than 1 needs postgresql")
    parser.add_argument("--seed", type=int, help="repeats the choices, though not cards or timing")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the logs")
    args = parser.parse_args()
    if args.kills < 1 or args.workers < 1:
        parser.error("--kills and --workers must be at least 1")
    if args.workers > 1 and args.database == "sqlite":
        parser.error("more than one worker needs --database postgresql")
    if args.database == "postgresql" and not services.are_installed():
        parser.error("install PostgreSQL and Redis first")
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} exists already")
    return args


def main():
    args = _arguments()
    seed = random.randrange(10**6) if args.seed is None else args.seed
    print(f"Database: {args.database}. Workers: {args.workers}. Seed: {seed}.", flush=True)
    # So that the servers are stopped then too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    began = time.monotonic()
    with ExitStack() as stack:
        urls = []
        if args.database == "postgresql":
            urls.append(stack.enter_context(services.postgres(is_durable=True)).new_database())
            urls.append(stack.enter_context(services.redis_server()).url)
        if args.keep:
            args.keep.mkdir(parents=True)
        casino = stack.enter_context(scratch_casino(*urls, keep_in=args.keep))
        kills, evidence = asyncio.run(soak(casino, args.kills, args.workers, seed))
    for name, count in [*sorted((+kills).items()), *counts_of(evidence).items()]:
        print(f"{count:>8,}  {name}")
    faults = verdict.faults(evidence)
    print(*faults, evidence.audit_output.strip(), sep="\n")
    print(f"Faults: {len(faults)}, in {time.monotonic() - began:.0f} s.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
