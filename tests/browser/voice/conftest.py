import pytest


@pytest.fixture
def bare_site(server, settings, make_rule_set):
    make_rule_set()
    settings.ROOT_URLCONF = "tests.browser.voice.bare_page"
