import os

import pytest

from tests import services
from tests.faults.casino import scratch_casino


@pytest.fixture
def casino():
    """On the run's kind of database."""
    server_url = os.environ.get("DATABASE_URL", "")
    url = server_url and services.new_database(server_url)
    try:
        with scratch_casino(url, os.environ.get("REDIS_URL", "") if url else "") as casino:
            yield casino
    finally:
        if url:
            services.drop_database(server_url, url)


@pytest.fixture
def sqlite_casino():
    """For a test that the database makes no difference to, and that one run is enough for."""
    if os.environ.get("DATABASE_URL"):
        pytest.skip("the run on SQLite covers it")
    with scratch_casino() as casino:
        yield casino


@pytest.fixture
def run_database_url():
    """An empty database on the run's PostgreSQL, for a test that also starts services itself."""
    server_url = os.environ.get("DATABASE_URL")
    if not (server_url and services.are_installed()):
        pytest.skip("needs DATABASE_URL, and PostgreSQL and Redis installed")
    url = services.new_database(server_url)
    yield url
    services.drop_database(server_url, url)
