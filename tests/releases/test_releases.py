import sys

import pytest

from casino.backups.releases import this_release
from tests.processes import CUTCARD, ON_SQLITE, run
from tests.releases import BACKUP, RELEASES, unpack

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def visit(release, data, env=None):
    visited = run([sys.executable, "-m", "tests.releases", release.name], data, env)
    assert visited.returncode == 0, visited.stdout + visited.stderr
    assert "All is as it was." in visited.stdout


def test_this_release_has_a_folder():
    assert this_release() in [release.name for release in RELEASES]


@every_release
def test_its_data_folder_opens_and_its_rounds_finish(release, tmp_path):
    visit(release, unpack(release, tmp_path), ON_SQLITE)


@pytest.mark.slow
@every_release
def test_its_backup_restores_and_its_rounds_finish(release, tmp_path):
    """On whichever database the run uses."""
    restored = run([*CUTCARD, "restore", release / BACKUP], tmp_path)
    assert restored.returncode == 0, restored.stderr
    visit(release, tmp_path)


@pytest.mark.slow
def test_evidence_gets_the_rule_versions_of_its_attempts(tmp_path):
    upgraded = run([sys.executable, "-m", "tests.releases.evidence"], tmp_path)
    assert upgraded.returncode == 0, upgraded.stderr
