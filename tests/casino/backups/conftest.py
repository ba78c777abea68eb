import pytest

from tests.releases import RELEASES, unpack


@pytest.fixture
def school(tmp_path):
    """A SQLite data folder with a class and played rounds."""
    return unpack(RELEASES[0], tmp_path / "school")
