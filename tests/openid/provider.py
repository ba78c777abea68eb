"""A real OpenID provider on loopback, and people who sign in through it."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import requests
from django.test import Client

from casino.environment import OpenId
from tests.processes import PATIENCE

# Where the Makefile puts it.
PACKAGE = Path(sys.prefix) / "oidc-provider/node_modules/oidc-provider/lib/index.js"
BEGIN, RETURN = "/accounts/company/", "/accounts/company/return/"


class Provider:
    def __init__(self, process, issuer):
        self.process, self.issuer = psutil.Process(process.pid), issuer

    def set_up(self, settings, site):
        """Registers the site as a client, as its admin would."""
        asked = {"redirect_uris": [site + RETURN]}
        client = requests.post(f"{self.issuer}/reg", json=asked, timeout=PATIENCE).json()
        settings.PUBLIC_URL = site
        settings.OPENID = OpenId(
            self.issuer, client["client_id"], client["client_secret"], "employee_id"
        )

    def answer(self, url, **claims):
        """Where it sends back someone with these claims. With none, they cancel."""
        with requests.Session() as browser:
            page = browser.get(url, timeout=PATIENCE)
            assert page.ok, page.text
            form = {"claims": json.dumps(claims) if claims else ""}
            step = browser.post(page.url, form, allow_redirects=False, timeout=PATIENCE)
            step = browser.get(step.headers["Location"], allow_redirects=False, timeout=PATIENCE)
            return step.headers["Location"]

    def sign_in(self, client=None, next="", **claims):
        """Gives the page on which they end. Its `client` is their browser."""
        client = client or Client()
        url = client.get(BEGIN, {"next": next})["Location"]
        return client.get(self.answer(url, **claims), follow=True)

    @contextmanager
    def hanging(self):
        """Its port still takes connections, and nothing answers them."""
        self.process.suspend()
        try:
            yield
        finally:
            self.process.resume()


@pytest.fixture(scope="session")
def running_provider():
    assert PACKAGE.exists(), "The OpenID provider is not installed. `make test` installs it."
    command = ["node", Path(__file__).with_suffix(".mjs"), PACKAGE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        ready = next((line for line in process.stdout if line.startswith("Listening at")), None)
        assert ready, "The OpenID provider did not start"
        yield Provider(process, ready.split()[-1])


@pytest.fixture
def company(running_provider, settings, monkeypatch, db):
    """Company sign-in, set up for Django's test client."""
    # A busy machine may make a test slow, but must not make it fail.
    monkeypatch.setattr("casino.accounts.company.provider.WAIT_SECONDS", PATIENCE)
    running_provider.set_up(settings, "http://testserver")
    return running_provider
