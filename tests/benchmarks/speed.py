"""Measure real servers on loopback against their limits.

It prints a table and then a line of JSON, and fails if a figure is over its limit.
"""

import argparse
import json
import sys
from statistics import median
from typing import NamedTuple

import uvloop
from rich.console import Console
from rich.table import Table

from casino.server.listener import allow_many_connections
from tests.benchmarks import audit_size, checkouts, classroom, crowd, ledger_size, request_cpu
from tests.benchmarks.rig import LOAD_CORES, SERVER_CORES, running, scratch_casino
from tests.benchmarks.seated import seat_tables

FULL_TABLES = 143
MOST_OVER_RELEASE = {"live_move": 4 / 3, "seat_input": 0.35, "drill_answer": 0.6}


class Figure(NamedTuple):
    """Figures with the same `group` share an object in the JSON."""

    name: str
    value: float
    basis: str
    limit: float | None = None
    group: str = ""

    @classmethod
    def of(cls, name, comparison, limit, group=""):
        milliseconds, baseline, requests = comparison
        basis = f"{milliseconds:.1f} ms over {baseline:.1f} ms; {requests:,} requests each"
        return cls(name, comparison.ratio, basis, limit, group)

    @property
    def is_over(self):
        return self.limit is not None and self.value > self.limit


def requests(args):
    baseline = checkouts.HERE if args.noise else checkouts.release()
    group = "cpu_over_itself" if args.noise else "cpu_over_release"
    comparisons = request_cpu.measure(args.database, baseline, seconds=12 if args.quick else 60)
    for name, comparison in comparisons.items():
        yield Figure.of(name, comparison, MOST_OVER_RELEASE.get(name), group)


def crowds(args):
    with scratch_casino(args.database) as environment:
        # Half of the tables speak English, and half Japanese.
        halves = {"en": FULL_TABLES - FULL_TABLES // 2, "ja": FULL_TABLES // 2}
        cast = [
            members
            for language, tables in halves.items()
            for members in seat_tables(environment, tables, languages=[language])
        ]
        with running(environment, args.workers) as server:
            run = uvloop.run(crowd.measure(server, cast, args.minutes * 60))
    basis = f"{len(run.latencies):,} moves; workers: {args.workers}; CPU {run.cpu_share:.0%}"
    yield Figure("median_wait_ms", run.median_ms, basis)
    yield Figure("p99_wait_ms", run.p99_ms, f"CPU withheld by the host {run.stolen_share:.1%}")
    quarters = ", ".join(f"{megabytes:.0f}" for megabytes in run.megabytes[4::5])
    basis = f"the peak; at each quarter of {args.minutes:g} minutes: {quarters}"
    yield Figure("memory_mb", max(run.megabytes), basis, 400)


def classes(args):
    with scratch_casino(args.database) as environment:
        cast = classroom.enrol(environment, args.trainees)
        with running(environment, args.workers) as server:
            run, views = uvloop.run(classroom.measure(server, cast, args.class_minutes * 60))
    basis = f"{len(run.latencies):,} inputs by {args.trainees} trainees; CPU {run.cpu_share:.0%}"
    yield Figure("card_median_wait_ms", run.median_ms, basis)
    yield Figure("card_p99_wait_ms", run.p99_ms, f"CPU withheld by the host {run.stolen_share:.1%}")
    yield Figure("class_view_ms", 1000 * median(views), f"the median of {len(views)} polls")
    yield Figure("class_memory_mb", max(run.megabytes), "the peak", 400)


def ledgers(args):
    for name, comparison in ledger_size.measure(args.database).items():
        yield Figure.of(f"ledger_{name}_ratio", comparison, 1.3)


def audits(args):
    growth = audit_size.measure(args.database)
    empty, small, large = growth.empty, growth.small, growth.large
    basis = (
        f"{large.seconds:.1f} s for {10 * growth.rounds:,} rounds over {small.seconds:.1f} s, "
        f"each less {empty.seconds:.1f} s of start-up"
    )
    yield Figure("audit_time_ratio", growth.time_ratio, basis, 12)
    basis = f"{large.megabytes:.0f} MB over {small.megabytes:.0f} MB"
    yield Figure("audit_memory_ratio", growth.memory_ratio, basis, 1.5)


PARTS = {part.__name__: part for part in (requests, classes, crowds, ledgers, audits)}


def show(figures, database):
    table = Table("measure", "figure", "limit", "from")
    table.caption = f"{database}; servers on cores {SERVER_CORES}, the load on {LOAD_CORES}"
    values = {"database": database}
    for name, value, basis, limit, group in figures:
        table.add_row(f"{group} {name}".strip(), f"{value:.2f}", limit and f"{limit:.3g}", basis)
        (values.setdefault(group, {}) if group else values)[name] = round(value, 2)
    Console(width=140, markup=False).print(table)
    print(json.dumps(values))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the CPU of requests, briefly")
    parser.add_argument("--noise", action="store_true", help="this code in place of the release")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--workers", type=int, default=1, help="for the class and the crowd")
    parser.add_argument("--trainees", type=int, default=40, help="in the class")
    parser.add_argument("--class-minutes", type=float, default=2, help="how long the class deals")
    parser.add_argument("--minutes", type=float, default=10, help="how long the crowd plays")
    args = parser.parse_args()
    allow_many_connections()
    figures = []
    for name in ["requests"] if args.quick else args.only:
        print(f"Measuring {name}", file=sys.stderr)
        figures += PARTS[name](args)
    show(figures, args.database)
    return any(figure.is_over for figure in figures)


if __name__ == "__main__":
    sys.exit(main())
