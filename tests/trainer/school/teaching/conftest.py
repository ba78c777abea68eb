import pytest

from casino.accounts.models import Role, User
from tests.trainer.school.teaching.writing import Author
from trainer.school.classes.founding import found_class
from trainer.school.models import Enrolment


@pytest.fixture
def teach(rule_set):
    """The address of the pages for the house's material."""
    return f"/trainer/{rule_set.pk}/teach/"


@pytest.fixture
def teacher(sign_in, admin):
    """Who may change the house's material."""
    return sign_in(admin)


@pytest.fixture
def house(teacher, rule_set):
    return Author(teacher, rule_set)


@pytest.fixture
def spring(instructor, rule_set, alice):
    school_class = found_class("Spring", instructor, rule_set, on_a_copy=False)
    Enrolment.objects.create(school_class=school_class, user=alice)
    return school_class


@pytest.fixture
def autumn(rule_set, bob):
    """A second instructor's class on the same rules."""
    other = User.objects.create_user("other", display_name="田中先生", role=Role.INSTRUCTOR)
    school_class = found_class("秋クラス", other, rule_set, on_a_copy=False)
    Enrolment.objects.create(school_class=school_class, user=bob)
    return school_class


@pytest.fixture
def irene(sign_in, spring):
    return Author(sign_in(spring.instructor), spring)


@pytest.fixture
def tanaka(sign_in, autumn):
    return Author(sign_in(autumn.instructor), autumn)
