"""Real Cutcard processes, for the tests that need one."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CUTCARD = [sys.executable, "-m", "casino"]
MANAGE = [sys.executable, "manage.py"]
# Only so that a process that hangs ends its test.
PATIENCE = 120


def environment(data):
    unwanted = ("DJANGO_SETTINGS_MODULE", "PYTHONPATH", "PYTHONUNBUFFERED")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return kept | {"CUTCARD_DATA": str(data)}


def run(command, data):
    return subprocess.run(
        command, cwd=ROOT, env=environment(data), capture_output=True, text=True, timeout=PATIENCE
    )


@dataclass
class Running:
    process: subprocess.Popen
    banner: str

    @property
    def url(self):
        return re.search(r"http://[^/\s]+", self.banner)[0]

    def stop(self, how=signal.SIGINT):
        """Return the exit status, and all that was printed after the banner."""
        os.killpg(self.process.pid, how)
        output = self.process.stdout.read()
        return self.process.wait(), output


@contextmanager
def serving(command, data, ready="Ctrl-C", cwd=ROOT):
    """Start a server, and wait for the line of its banner that holds `ready`."""
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=environment(data),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A group of its own, which takes in the autoreloader's child.
        process_group=0,
    ) as process:

        def kill():
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(PATIENCE, kill)
        watchdog.start()
        try:
            banner = ""
            while ready not in banner:
                line = process.stdout.readline()
                assert line, f"The server ended before it was ready:\n{banner}"
                banner += line
            yield Running(process, banner)
        finally:
            watchdog.cancel()
            kill()


def process_id(*_):
    """Work for the analysis process, which cannot import a test that needs Django."""
    return os.getpid()
