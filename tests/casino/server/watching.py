"""Watching a real server and its workers."""

import os

import httpx
import psutil
import pytest

from tests.processes import PATIENCE

needs_services = pytest.mark.skipif(
    not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")),
    reason="needs DATABASE_URL and REDIS_URL",
)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def read_until(server, words):
    log = ""
    while words not in log:
        line = server.process.stdout.readline()
        assert line, log
        log += line
    return log


def visit(server, source="127.0.0.1", **options):
    transport = httpx.HTTPTransport(local_address=source)
    options |= {"trust_env": False, "timeout": PATIENCE, "transport": transport}
    return httpx.Client(base_url=server.url, **options)
