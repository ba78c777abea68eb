import pytest
from django.contrib.auth import get_user_model

from trainer.school.models import Enrolment


@pytest.fixture
def school_class(make_class):
    return make_class()


@pytest.fixture
def enrolment(school_class, alice):
    return Enrolment.objects.create(school_class=school_class, user=alice)


@pytest.fixture
def other_instructor(db):
    return get_user_model().objects.create_user("other", display_name="Other", role="instructor")
