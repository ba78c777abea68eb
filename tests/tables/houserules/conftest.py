import pytest

from casino.accounts.models import User

from .pages import Editor, edit_url


@pytest.fixture
def other_boss(sign_in):
    return sign_in(User.objects.create_superuser("sam", display_name="Night Shift"))


@pytest.fixture
def rule_set(make_rule_set):
    return make_rule_set("Main floor")


@pytest.fixture
def editor(boss, rule_set):
    return Editor(boss, edit_url(rule_set))
