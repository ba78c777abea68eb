import pytest


@pytest.fixture
def bare_site(server, settings, make_rule_set):
    make_rule_set()
    settings.ROOT_URLCONF = "tests.browser.voice.bare_page"


@pytest.fixture
def installed(monkeypatch):
    """Only as far as the page can tell."""
    monkeypatch.setattr("trainer.voice.model.is_installed", lambda: True)
