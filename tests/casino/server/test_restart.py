"""A real server is killed in mid-round and started again."""

import re
import signal

import httpx

from tests.accounts import SIGN_UP, sign_up
from tests.migrated import start_migrated
from tests.pages import HTMX
from tests.players import quote_in
from tests.processes import CUTCARD, ON_SQLITE, PATIENCE, SERVE, run, serving

TABLE = "/tables/1/"


def test_a_round_survives_a_killed_server(tmp_path):
    start_migrated(tmp_path)
    with httpx.Client(timeout=PATIENCE, trust_env=False) as browser:

        def post(path, **fields):
            headers = {**HTMX, "X-CSRFToken": browser.cookies["csrftoken"]}
            response = browser.post(path, data=fields, headers=headers)
            assert response.status_code < 400, response.text
            return response.text

        def timeless(frame):
            return re.sub(r"data-(left|version)=\d+", "", frame)

        with serving(SERVE, tmp_path) as server:
            browser.base_url = server.url
            browser.get(SIGN_UP)
            sign_up(browser, headers={"X-CSRFToken": browser.cookies["csrftoken"]})
            frame = post(f"{TABLE}sit/", spot=4)
            # The shoe is a real one, so a blackjack may end a round before anything is asked.
            while 'data-mode="asked"' not in frame:
                frame = post(f"{TABLE}bet/", **quote_in(frame), **{"bet-4": "5"})
            server.stop(signal.SIGKILL)

        with serving(SERVE, tmp_path) as server:
            browser.base_url = server.url
            assert timeless(browser.get(f"{TABLE}frame/").text) == timeless(frame)
            assert run([*CUTCARD, "audit"], tmp_path).stdout.startswith("Audit passed.")
            while move := re.search(r'id="(stand|no_\w+)"', frame):
                frame = post(f"{TABLE}choose/", **quote_in(frame), move=move[1])
            assert 'data-mode="betting"' in frame

    assert run([*CUTCARD, "audit"], tmp_path).returncode == 0


def test_an_audit_of_the_wrong_folder_does_not_pass(tmp_path):
    audit = run([*CUTCARD, "audit"], tmp_path, env=ON_SQLITE)
    assert audit.returncode == 1
    assert "There is no casino" in audit.stderr
    assert list(tmp_path.iterdir()) == []
