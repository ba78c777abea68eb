"""The time and memory of `cutcard audit` as the rounds grow tenfold."""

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
    """The peak of memory is the audit's own, and so leaves out PostgreSQL's."""

    seconds: float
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
    started = time.perf_counter()
    with on_the_servers_cores(), output.open("w") as said:
        process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=said)
    megabytes = _peak_megabytes(process)
    seconds = time.perf_counter() - started
    if process.returncode or f"Rounds: {rounds:,}." not in output.read_text():
        raise SystemExit(f"The audit of {rounds:,} rounds failed:\n{output.read_text()[-2000:]}")
    return Run(seconds, megabytes)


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
