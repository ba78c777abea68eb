import pytest

from tests.trainer.learner import Learner


@pytest.fixture
def learner_under(alice, sign_in, make_rule_set):
    def learner_under(rule_set=None, user=alice, **settings):
        return Learner(user, sign_in(user), rule_set or make_rule_set(**settings))

    return learner_under


@pytest.fixture
def learner(learner_under):
    return learner_under()


@pytest.fixture
def teacher(sign_in, instructor):
    return sign_in(instructor)
