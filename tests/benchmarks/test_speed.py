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
