"""A real server behind a proxy, through an outage, and as it stops."""

import os
import re
import signal
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests import services
from tests.bots.cast import seat_players
from tests.casino.server.watching import has_ended, needs_services, read_until, visit
from tests.processes import CUTCARD, PATIENCE, SERVE, environment, run, serving
from tests.waiting import until

pytestmark = pytest.mark.slow

HTTPS = {"CUTCARD_PUBLIC_URL": "https://school.example.com"}
TOKEN = "a-token-that-no-log-may-hold"
# The real command, but that each socket is sent more than the network's buffers hold.
FLOODING = """
import sys
from casino.commands import setup_django
setup_django()
import casino.asgi
from casino.cli import main

async def flooding(scope, receive, send, application=casino.asgi.application):
    if scope.get("path") != "/flood/":
        return await application(scope, receive, send)
    await receive()
    await send({"type": "websocket.accept"})
    try:
        while True:
            await send({"type": "websocket.send", "bytes": bytes(1 << 24)})
    except OSError:
        pass

casino.asgi.application = flooding
sys.exit(main(["serve", "--port", "0"]))
"""


def test_check_deploy_is_clean_with_an_https_address_which_needs_a_proxy(tmp_path):
    result = run([*CUTCARD, "manage", "check", "--deploy"], tmp_path, HTTPS)
    assert result.stdout == "System check identified no issues (0 silenced).\n"
    assert "CUTCARD_TRUSTED_PROXIES" in run(SERVE, tmp_path, HTTPS).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_only_the_proxy_is_believed_and_the_fullest_log_has_no_secret(tmp_path):
    env = HTTPS | {"CUTCARD_TRUSTED_PROXIES": "127.0.0.2", "CUTCARD_LOG_LEVEL": "debug"}
    headers = {"Host": "school.example.com", "X-Forwarded-Proto": "https"}
    headers |= {"X-Forwarded-For": "192.0.2.66, 192.0.2.7"}
    with (
        serving(SERVE, tmp_path, env=env) as server,
        visit(server, "127.0.0.2", headers=headers) as proxy,
        visit(server, headers=headers) as stranger,
    ):
        page = proxy.get("/accounts/login/")
        assert "Secure" in page.headers["set-cookie"]
        assert "max-age=15552000" in page.headers["strict-transport-security"]
        assert stranger.get("/rules/").headers["location"] == "https://school.example.com/rules/"

        health = stranger.get("/healthz", headers={"Host": "192.0.2.1"})
        assert (health.status_code, health.headers["cache-control"]) == (200, "no-store")
        assert "set-cookie" not in health.headers

        link = re.search(r"https://school.example.com(/\S+token=(\S+))", server.banner)
        proxy.get(link[1]).raise_for_status()
        proxy.post(f"/school/join/{TOKEN}/")
        proxy.post("/school/join/x%0Aforged/")
        log = server.stop()[1]
    assert re.search(r'192\.0\.2\.7:0 - "GET /accounts/login/', log)
    assert re.search(r'127\.0\.0\.1:\d+ - "GET /rules/', log)
    assert TOKEN not in log
    assert link[2] not in log
    assert all(re.match(r"20\d\d-|  \| ", line) for line in log.splitlines())


def test_a_stop_finishes_requests_closes_sockets_and_leaves_nothing(tmp_path):
    [[member]] = seat_players(environment(tmp_path), tables=1, seats=1)
    cookie = {"Cookie": f"sessionid={member.session}; csrftoken={'c' * 32}"}
    with serving([sys.executable, "-c", FLOODING], tmp_path) as server:
        url = urlsplit(server.url)
        with visit(server, headers=cookie) as client:
            client.get(f"/tables/{member.table_id}/coach/")
            client.get("/tables/")
        children = until(psutil.Process(server.process.pid).children)
        with (
            connect(
                f"ws://{url.netloc}/tables/{member.table_id}/socket/",
                origin=server.url,
                additional_headers=cookie,
                proxy=None,
                open_timeout=PATIENCE,
            ) as viewer,
            socket.create_connection((url.hostname, url.port)) as stalled,
            socket.create_connection((url.hostname, url.port)) as slow,
        ):
            head = f"HTTP/1.1\r\nHost: {url.netloc}\r\nCookie: {cookie['Cookie']}\r\n"
            slow.sendall(
                f"POST /language/ {head}X-CSRFToken: {'c' * 32}\r\nContent-Length: 11\r\n"
                "Content-Type: application/x-www-form-urlencoded\r\n"
                "Expect: 100-continue\r\n\r\n".encode()
            )
            # Only a request that the server has begun is finished at a stop.
            assert slow.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
            slow.sendall(b"lang")
            stalled.sendall(
                f"GET /flood/ {head}Upgrade: websocket\r\nConnection: Upgrade\r\n"
                f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
            )
            assert stalled.recv(12) == b"HTTP/1.1 101"
            viewer.recv(PATIENCE)

            server.process.terminate()
            with pytest.raises(ConnectionClosed) as closed:
                while True:
                    viewer.recv(PATIENCE)
            assert closed.value.rcvd.code == 1012
            slow.sendall(b"uage=ja")
            assert slow.recv(12) == b"HTTP/1.1 302"
            log = read_until(server, "Stopped") + server.process.stdout.read()
        assert server.process.wait() == 0
        assert {line.split()[2] for line in log.splitlines()} == {"INFO"}, log
        until(lambda: all(map(has_ended, children)))


@needs_services
@pytest.mark.skipif(not services.are_installed(), reason="needs PostgreSQL and Redis to stop")
def test_outages_show_in_the_health_the_pages_and_one_line(tmp_path):
    with services.postgres() as postgres, services.redis_server() as redis:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        [[member]] = seat_players(environment(tmp_path, env), 1, seats=1, languages=["ja"])
        cookies = {"sessionid": member.session, "csrftoken": "c" * 32}
        with serving(SERVE, tmp_path, env=env) as server, visit(server, cookies=cookies) as client:

            def health():
                return client.get("/healthz").json()

            until(lambda: health()["status"] == "ok")
            client.get("/wallet/").raise_for_status()

            postgres.stop()
            page = client.get("/wallet/")
            assert (page.status_code, page.headers["retry-after"]) == (503, "5")
            assert "データベースに接続できません" in page.text
            headers = {"HX-Request": "true", "X-CSRFToken": "c" * 32}
            move = client.post(f"/tables/{member.table_id}/sit/", headers=headers)
            assert (move.status_code, move.text[:22]) == (503, '<p id="refusal">データベース')
            assert health()["database"] == "failing"
            postgres.start()

            os.kill(redis.process.pid, signal.SIGSTOP)
            try:
                assert health()["channel_layer"] != "ok"
            finally:
                os.kill(redis.process.pid, signal.SIGCONT)
            redis.stop()
            assert health()["channel_layer"] != "ok"
            redis.start()
            until(lambda: health()["status"] == "ok")
            client.get("/wallet/").raise_for_status()
            status, log = server.stop()
    assert (status, "Traceback" in log) == (0, False), log
    assert len(re.findall(r"django.request: .*the database is unavailable", log)) == 1
