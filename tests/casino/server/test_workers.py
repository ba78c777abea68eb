"""Several workers and several servers as one casino, as real processes."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.accounts import PASSWORD
from tests.casino.server.watching import has_ended, needs_services, read_until
from tests.processes import ON_SQLITE, PATIENCE, SERVE, environment, run, serving
from tests.waiting import until

KEY = {"CUTCARD_SECRET_KEY": "the-same-key-for-every-server-of-this-casino-0123456789"}


@pytest.mark.parametrize(
    "given",
    [{}, {"REDIS_URL": "redis://127.0.0.1:1"}, {"DATABASE_URL": "postgresql://127.0.0.1:1/none"}],
)
def test_more_than_one_worker_needs_both_services(tmp_path, given):
    result = run([*SERVE, "--workers", "2"], tmp_path, ON_SQLITE | given)
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs both DATABASE_URL (PostgreSQL) and REDIS_URL" in result.stderr


@needs_services
def test_a_dead_worker_is_replaced_and_none_outlives_the_supervisor(tmp_path):
    with serving([*SERVE, "--workers", "2"], tmp_path) as server:
        supervisor = psutil.Process(server.process.pid)
        first, second = supervisor.children()
        first.kill()
        assert httpx.get(server.url, trust_env=False, timeout=PATIENCE).status_code == 200
        assert "ended by signal 9" in read_until(server, "will be replaced")
        second.kill()
        # The port stays open, so this waits for a replacement.
        assert httpx.get(server.url, trust_env=False, timeout=PATIENCE).status_code == 200

        until(lambda: len(supervisor.children()) == 2)
        workers = supervisor.children()
        supervisor.kill()
        until(lambda: all(map(has_ended, workers)))
        assert "Traceback" not in server.process.stdout.read()


@needs_services
def test_servers_with_their_own_folders_are_one_casino_and_a_stranger_is_refused(tmp_path):
    shared = KEY | {"DATABASE_URL": environment(tmp_path)["DATABASE_URL"]}
    with (
        serving([*SERVE, "--workers", "2"], tmp_path / "a", env=shared) as one,
        serving(SERVE, tmp_path / "b", env=shared) as other,
        ThreadPoolExecutor() as pool,
    ):
        assert not psutil.Process(other.process.pid).children()
        strangers = [
            pool.submit(run, [*SERVE, *more], tmp_path / "c", shared | differing)
            for more, differing in [
                (["--workers", "2"], {"CUTCARD_SECRET_KEY": ""}),
                ([], {"REDIS_URL": ""}),
            ]
        ]
        links = [re.search(r"/accounts/\S+", server.banner)[0] for server in (one, other)]

        def claim(name, server, link):
            form = {"display_name": name, "username": name, "csrfmiddlewaretoken": "c" * 32}
            form |= {"password1": PASSWORD, "password2": PASSWORD}
            options = {"cookies": {"csrftoken": "c" * 32}, "trust_env": False, "timeout": PATIENCE}
            return httpx.post(server.url + link, data=form, **options)

        # Each server is given the link that the other printed.
        pairs = [(other, links[0]), (one, links[1])]
        for server, link in pairs:
            httpx.get(server.url + link, trust_env=False, timeout=PATIENCE).raise_for_status()
        answers = list(pool.map(lambda n: claim(f"root{n}", *pairs[n % 2]), range(4)))
        assert sorted(answer.status_code for answer in answers) == [302, 404, 404, 404]
        cookies = min(answers, key=lambda answer: answer.status_code).cookies
        for server in one, other:
            page = httpx.get(f"{server.url}/admin/", cookies=cookies, trust_env=False, timeout=60)
            assert page.status_code == 200

        for stranger, words in zip(strangers, ["different secret key", "REDIS_URL"], strict=True):
            [line] = stranger.result().stderr.splitlines()
            assert words in line
            assert stranger.result().returncode == 1

        workers = psutil.Process(one.process.pid).children()
        status, log = one.stop(signal.SIGINT)
        assert (status, len(re.findall(r"INFO \S+ casino.server: Stopped", log))) == (0, 3)
        assert "Traceback" not in log
        assert all(map(has_ended, workers))
        assert other.stop()[0] == 0

    # With all of them stopped, the key can be changed.
    with serving(SERVE, tmp_path / "c", env=shared | {"CUTCARD_SECRET_KEY": ""}) as renewed:
        assert renewed.stop()[0] == 0
