"""The time and memory of `cutcard audit` as the rounds grow tenfold."""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.benchmarks.past_rounds import add_past
from tests.benchmarks.rig import on_the_servers_cores, scratch_casino
from tests.bots.cast import seat_players
from tests.processes import ROOT

TABLES = 3


class Run(NamedTuple):
    """The CPU and the peak of memory are the audit's own, and so leave out PostgreSQL's."""

    seconds: float
    cpu_seconds: float
    megabytes: float


class Growth(NamedTuple):
    rounds: int
    empty: Run
    small: Run
    large: Run

    @property
    def time_ratio(self):
        """Without start-up, which would flatter it."""
        return (self.large.seconds - self.empty.seconds) / (self.small.seconds - self.empty.seconds)

    @property
    def cpu_ratio(self):
        """Likewise. On a busy machine it is far steadier than the time."""
        start_up = self.empty.cpu_seconds
        return (self.large.cpu_seconds - start_up) / (self.small.cpu_seconds - start_up)

    @property
    def memory_ratio(self):
        return self.large.megabytes / self.small.megabytes


def _peak_megabytes(process):
    """Watched until it ends. Its resource usage would start from the size of this process."""
    peak, status = 0, Path(f"/proc/{process.pid}/status")
    while process.poll() is None:
        if found := re.search(r"VmHWM:\s*(\d+) kB", status.read_text()):
            peak = int(found[1]) * 1024 / 1e6
        time.sleep(0.01)
    return peak


def audit(environment, rounds):
    """It must pass, having seen that many rounds."""
    command = [sys.executable, "-m", "casino", "audit"]
    output = Path(environment["CUTCARD_DATA"], "audit")
    cpu, started = _childrens_cpu_seconds(), time.perf_counter()
    with on_the_servers_cores(), output.open("w") as said:
        process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=said)
    megabytes = _peak_megabytes(process)
    seconds = time.perf_counter() - started
    if process.returncode or f"Rounds: {rounds:,}." not in output.read_text():
        raise SystemExit(f"The audit of {rounds:,} rounds failed:\n{output.read_text()[-2000:]}")
    return Run(seconds, _childrens_cpu_seconds() - cpu, megabytes)


def _childrens_cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def _typical(runs):
    return Run(*map(median, zip(*runs, strict=True)))


def measure(database, rounds=2000):
    """The short audits run before and after the long one, since noise weighs most on them."""
    sizes = 0, rounds, 10 * rounds
    with ExitStack() as stack:
        casinos = {size: stack.enter_context(scratch_casino(database)) for size in sizes}
        for size, environment in casinos.items():
            seat_players(environment, TABLES)
            add_past(environment, rounds=size)
        runs = {size: [] for size in sizes}
        for size in (0, rounds, 0, 10 * rounds, rounds, 0, rounds):
            runs[size].append(audit(casinos[size], size))
    return Growth(rounds, *(_typical(runs[size]) for size in sizes))


if __name__ == "__main__":
    growth = measure(sys.argv[1], *map(int, sys.argv[2:]))
    print(growth)
    print(
        f"time {growth.time_ratio:.1f}, CPU {growth.cpu_ratio:.1f}, "
        f"memory {growth.memory_ratio:.2f}"
    )
