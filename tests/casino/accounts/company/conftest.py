import pytest

from tests.casino.accounts.company.people import add_by_roster


@pytest.fixture
def spring(make_class):
    return make_class()


@pytest.fixture
def hanako(spring):
    return add_by_roster(spring)
