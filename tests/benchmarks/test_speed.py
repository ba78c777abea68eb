import json
import subprocess
import sys

import pytest

from tests.processes import ROOT

pytestmark = pytest.mark.long


def test_the_quick_benchmark_still_plays_through_todays_pages():
    """Its figures are not judged here, and so neither is its status."""
    command = [sys.executable, "-m", "tests.benchmarks.speed", "--quick", "--noise"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout, ran.stderr
    figures = json.loads(ran.stdout.splitlines()[-1])["cpu_over_itself"]
    assert figures.keys() == {"live_move", "seat_input", "drill_answer"}


def test_a_small_class_still_deals_while_its_instructor_looks_on():
    briefly = ["--only", "classes", "--trainees", "3", "--class-minutes", "0.05"]
    command = [sys.executable, "-m", "tests.benchmarks.speed", *briefly]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout, ran.stderr
    figures = json.loads(ran.stdout.splitlines()[-1])
    assert 0 < figures["card_median_wait_ms"] <= figures["card_p99_wait_ms"]
