import pytest

from casino.accounts.models import Role, User


@pytest.fixture
def ito(school_class):
    """A second instructor of the class."""
    user = User.objects.create_user("ito", display_name="伊藤", role=Role.INSTRUCTOR)
    school_class.co_instructors.add(user)
    return user


@pytest.fixture
def pit(db):
    return User.objects.create_user("pit", display_name="ピット", role=Role.ASSESSOR)
