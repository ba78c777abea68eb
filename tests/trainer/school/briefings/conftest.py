import pytest

from tests.trainer.school.briefings.dealers import Dealer, Manager


@pytest.fixture
def manager(sign_in, instructor, school_class):
    return Manager(sign_in(instructor), school_class)


@pytest.fixture
def dealer(sign_in, enrolment):
    return Dealer(sign_in(enrolment.user), enrolment.user)
