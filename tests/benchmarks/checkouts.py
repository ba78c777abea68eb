"""The code that a server runs: this checkout, or the release that it is measured against."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.processes import ROOT

RELEASE = "e5c7f74"


class Checkout(NamedTuple):
    """`times_itself` is whether its pages send how long a question or a table was in sight."""

    root: Path
    python: Path
    times_itself: bool


HERE = Checkout(ROOT, Path(sys.executable), times_itself=True)


def release():
    """It is installed once, with its own pins, into a folder inside this environment."""
    folder = Path(sys.prefix, f"release-{RELEASE}")
    checkout = Checkout(folder / "source", folder / "venv/bin/python", times_itself=False)
    if not (folder / "installed").exists():
        archive = _archive()
        print(f"Installing commit {RELEASE} into {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        checkout.root.mkdir(parents=True)
        subprocess.run(["tar", "-x"], input=archive, cwd=checkout.root, check=True)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
        # Editable, as this checkout is, so that both read their templates in the same way.
        pip = [sys.executable, "-m", "pip", "--python", checkout.python, "install", "--quiet"]
        wanted = ["--disable-pip-version-check", "-c", "constraints.txt", "-e", ".[postgres]"]
        subprocess.run(pip + wanted, cwd=checkout.root, stdout=sys.stderr, check=True)
        (folder / "installed").touch()
    return checkout


def _archive():
    made = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if made.returncode:
        sys.exit(
            f"The benchmark compares this code with commit {RELEASE}, which git cannot find here:\n"
            f"{made.stderr.decode().strip()}\n"
            "In a shallow clone, run `git fetch --unshallow` first."
        )
    return made.stdout


if __name__ == "__main__":
    release()
