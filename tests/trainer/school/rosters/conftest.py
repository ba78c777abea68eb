import pytest


@pytest.fixture
def teacher(sign_in, instructor):
    return sign_in(instructor)
