import pytest


@pytest.fixture
def rule_set(make_rule_set):
    return make_rule_set()


@pytest.fixture
def teach(rule_set):
    """The address of the instructors' pages."""
    return f"/trainer/{rule_set.pk}/teach/"


@pytest.fixture
def teacher(sign_in, instructor):
    return sign_in(instructor)
