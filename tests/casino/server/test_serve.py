"""`cutcard serve` and `manage.py runserver`, as real processes."""

import re
import signal
import socket
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.accounts import PASSWORD
from tests.casino.server.watching import visit
from tests.processes import CUTCARD, MANAGE, ON_SQLITE, PATIENCE, SERVE, run, serving

pytestmark = pytest.mark.slow


def assert_refused(result, words):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert words in line


def test_a_first_start_then_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTCARD_DEBUG", "1")
    # With Redis as well as PostgreSQL, a second server would be welcome.
    monkeypatch.delenv("REDIS_URL", raising=False)
    with serving(SERVE, tmp_path) as server, visit(server) as client:
        assert "URLconf" not in client.get("/nowhere/").text
        assert_refused(run(SERVE, tmp_path), "Another server is already running")

        link, token = re.search(r"(http\S+token=(\S+))", server.banner).groups()
        client.get(link).raise_for_status()
        form = {"display_name": "Boss", "username": "root"}
        form |= {"password1": PASSWORD, "password2": PASSWORD}
        form |= {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
        assert client.post(link, data=form).headers["location"] == "/admin/"
        assert client.get(link).status_code == 404

        status, log = server.stop(signal.SIGINT)
        assert status == 0
        assert "Traceback" not in log
        assert token not in log

        same_port = [*CUTCARD, "serve", "--port", server.url.rpartition(":")[2]]
        with serving(same_port, tmp_path) as restarted:
            assert "token=" not in restarted.banner
            assert client.get("/admin/").status_code == 200
            assert client.get("/", headers={"Host": "pit.invalid"}).status_code == 400
            assert restarted.stop(signal.SIGTERM)[0] == 0


def test_on_a_network_its_own_names_reach_it_and_errors_reach_the_console(tmp_path):
    command = [*SERVE, "--host", "0.0.0.0"]
    env = ON_SQLITE | {"CUTCARD_PUBLIC_URL": "http://school.invalid:8000"}
    env |= {"CUTCARD_TIME_ZONE": "", "TZ": "Asia/Tokyo"}
    with serving(command, tmp_path, env=env) as server, visit(server) as client:
        assert server.url.startswith("http://127.0.0.1:")
        assert "Its time zone is Asia/Tokyo" in server.banner
        for host in "pit.invalid", "192.0.2.1.invalid", "www.school.invalid":
            refusal = client.get("/accounts/login/", headers={"Host": host})
            assert refusal.status_code == 400 and "CUTCARD_PUBLIC_URL" in refusal.text
        for host in "192.0.2.1:80", "[2001:db8::1]", socket.gethostname(), "school.invalid":
            page = client.get("/accounts/login/", headers={"Host": host})
            assert page.status_code == 200, host
        assert "secure" not in page.headers["set-cookie"].lower()
        assert "cross-origin-opener-policy" not in page.headers

        with closing(sqlite3.connect(tmp_path / "cutcard.sqlite3")) as database:
            database.execute("DROP TABLE django_session")
        broken = client.get("/", headers={"Cookie": "sessionid=0123456789"})
        assert broken.status_code == 500
        assert "no such table" not in broken.text
        assert "no such table: django_session" in server.stop()[1]


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        port = str(occupant.getsockname()[1])
        result = run([*CUTCARD, "serve", "--port", port], tmp_path)
    assert_refused(result, f"Port {port} is already in use")


@pytest.mark.parametrize("command", [SERVE, [*MANAGE, "check"]], ids=["serve", "manage.py"])
def test_a_data_folder_that_cannot_be_made(tmp_path, command):
    (tmp_path / "file").touch()
    assert_refused(run(command, tmp_path / "file" / "data"), "Set CUTCARD_DATA")


def test_a_database_that_is_not_one(tmp_path):
    (tmp_path / "cutcard.sqlite3").write_text("Not a database. " * 100)
    assert_refused(run(SERVE, tmp_path, ON_SQLITE), "Cannot prepare the database")


def test_runserver_has_debug_static_files_and_sockets(tmp_path):
    command = [*MANAGE, "runserver", "127.0.0.1:0"]
    with serving(command, tmp_path, ready="Quit the server") as server, visit(server) as client:
        assert "Application startup complete" in server.banner
        assert "URLconf" in client.get("/nowhere/").text
        paths = re.findall(r'"(/static/[^"#]+)', client.get("/").text)
        assert {client.get(path).status_code for path in paths} == {200}
        # Django's own server would answer with the page.
        with pytest.raises(InvalidStatus, match="403"):
            connect(server.url.replace("http", "ws"), proxy=None, open_timeout=PATIENCE)
