"""Measure the live tables against their targets, with real servers on loopback.

It prints a table and then a line of JSON, and fails if a figure misses what it must reach.
"""

import argparse
import json
import sys
from typing import NamedTuple

import uvloop
from rich.console import Console
from rich.table import Table

from casino.server.listener import allow_many_connections
from tests.benchmarks import audit_size, crowd, ledger_size, move_cpu
from tests.benchmarks.rig import LOAD_CORES, SERVER_CORES, running, scratch_casino
from tests.bots.cast import seat_players

FULL_TABLES = 143
# Long enough that no clock runs out.
CLOCK_SECONDS = 600


class Figure(NamedTuple):
    name: str
    value: float
    must: float
    aim: float
    basis: str
    workers: int = 1


def _cast(environment, tables):
    """Half of the tables speak English, and half Japanese."""
    halves = (("en", tables - tables // 2), ("ja", tables // 2))
    return [
        members
        for language, count in halves
        for members in seat_players(environment, count, seconds=CLOCK_SECONDS, languages=[language])
    ]


def moves(args):
    with scratch_casino(args.database) as environment:
        casts = {"move_cpu_ratio": _cast(environment, 4)}
        if not args.quick:
            casts["move_cpu_ratio_two_languages"] = seat_players(
                environment, 4, seconds=CLOCK_SECONDS
            )
        with running(environment) as server:
            for name, cast in casts.items():
                cost = uvloop.run(move_cpu.measure(server, cast, turns=3 if args.quick else 10))
                basis = f"{cost.move_ms:.1f} ms over {cost.empty_ms:.1f} ms"
                yield Figure(name, cost.ratio, 3.5, 2, basis)


def crowds(args):
    with scratch_casino(args.database) as environment:
        one, many = _cast(environment, 1), _cast(environment, FULL_TABLES)
        with running(environment, args.workers) as server:
            alone = uvloop.run(crowd.measure(server, one, min(120, args.minutes * 60)))
            full = uvloop.run(crowd.measure(server, many, args.minutes * 60))
    basis = (
        f"{full.p99_ms:.1f} ms over {alone.p99_ms:.1f} ms; "
        f"medians {full.median_ms:.1f} and {alone.median_ms:.1f} ms; "
        f"{len(full.latencies):,} and {len(alone.latencies):,} moves; CPU {full.cpu_share:.0%}; "
        f"CPU withheld by the host {full.stolen_share:.1%} and {alone.stolen_share:.1%}"
    )
    yield Figure("p99_ratio", full.p99_ms / alone.p99_ms, 5, 2, basis, args.workers)
    quarters = ", ".join(f"{megabytes:.0f}" for megabytes in full.megabytes[4::5])
    basis = f"the peak; at each quarter of {args.minutes:g} minutes: {quarters}"
    yield Figure("memory_mb", max(full.megabytes), 400, 200, basis, args.workers)


def ledgers(args):
    for name, growth in ledger_size.measure(args.database)._asdict().items():
        basis = f"{growth.large.cpu_ms:.1f} ms over {growth.small.cpu_ms:.1f} ms"
        yield Figure(f"ledger_{name}_ratio", growth.cpu_ratio, 1.3, 1.1, basis)


def audits(args):
    growth = audit_size.measure(args.database)
    empty, small, large = growth.empty, growth.small, growth.large
    basis = (
        f"{large.seconds:.1f} s for {10 * growth.rounds:,} rounds over {small.seconds:.1f} s, "
        f"each less {empty.seconds:.1f} s of start-up"
    )
    yield Figure("audit_time_ratio", growth.time_ratio, 12, 10, basis, workers=0)
    basis = f"{large.megabytes:.0f} MB over {small.megabytes:.0f} MB"
    yield Figure("audit_memory_ratio", growth.memory_ratio, 1.5, 1, basis, workers=0)


PARTS = {part.__name__: part for part in (moves, crowds, ledgers, audits)}


def show(figures, database):
    table = Table("measure", "figure", "must", "aim", "database", "workers", "from")
    table.caption = f"Servers on cores {SERVER_CORES}, the load on {LOAD_CORES}"
    for name, value, must, aim, basis, workers in figures:
        table.add_row(name, f"{value:.2f}", *map(str, (must, aim, database, workers or "", basis)))
    Console(width=140, markup=False).print(table)
    values = {figure.name: round(figure.value, 2) for figure in figures}
    print(json.dumps({"database": database, **values}))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the CPU of a move, briefly")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--workers", type=int, default=1, help="for the crowd")
    parser.add_argument("--minutes", type=float, default=10, help="how long the crowd plays")
    args = parser.parse_args()
    allow_many_connections()
    figures = []
    for name in ["moves"] if args.quick else args.only:
        print(f"Measuring {name}", file=sys.stderr)
        figures += PARTS[name](args)
    show(figures, args.database)
    return any(figure.value > figure.must for figure in figures)


if __name__ == "__main__":
    sys.exit(main())
