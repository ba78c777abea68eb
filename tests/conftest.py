"""The fixed cast, and a live server."""

import gc
import logging
from datetime import timedelta
from functools import cache
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone, translation

from casino.accounts.models import Role, User
from tables.odds import worker
from tables.odds.analysis import analyse_with_strategy
from tests.accounts import PASSWORD
from tests.live import live_server
from tests.migrated import copy_migrated_database

pytest_plugins = ["tests.fixtures", "tests.openid.provider", "tests.selection", "tests.voices"]


def pytest_collection_finish():
    # Or the collector walks every module and test again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def django_db_keepdb():
    """On SQLite, pytest-django is handed a database that needs no more migrations."""
    if connection.vendor == "sqlite":
        copy_migrated_database(connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session", autouse=True)
def _rules_are_analysed_once():
    """Each test saves its rules as a new version, and most save the same ones."""
    elsewhere = worker.elsewhere
    remembered = cache(elsewhere)

    def once(work, rules):
        return (remembered if work is analyse_with_strategy else elsewhere)(work, rules)

    with patch.object(worker, "elsewhere", once):
        yield


@pytest.fixture(autouse=True)
def _english_afterwards():
    # A request leaves its language active in the thread that made it.
    yield
    translation.deactivate()


@pytest.fixture
def alice(db):
    return User.objects.create_user("alice", PASSWORD, display_name="Lady Luck")


@pytest.fixture
def bob(db):
    return User.objects.create_user("bob", PASSWORD, display_name="High Roller")


@pytest.fixture
def instructor(db):
    return User.objects.create_user("irene", PASSWORD, display_name="Coach", role=Role.INSTRUCTOR)


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("morgan", PASSWORD, display_name="Pit Boss")


@pytest.fixture
def sign_in(db):
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def server(transactional_db, caplog):
    """The base URL of a live server on an empty database. An error in its log fails the test."""
    with live_server() as url:
        yield url
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    errors = [record.getMessage() for record in records if record.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
def wait(monkeypatch):
    def wait(**time):
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + timedelta(**time))

    return wait


@pytest.fixture
def boss(admin, sign_in):
    return sign_in(admin)
