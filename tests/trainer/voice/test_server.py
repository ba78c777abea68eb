import signal

import httpx
import psutil
import pytest

from tests.accounts import SIGN_UP, sign_up
from tests.migrated import start_migrated
from tests.processes import CUTCARD, ON_SQLITE, PATIENCE, SERVE, run, serving
from tests.voices import said
from tests.waiting import until


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_server_finds_a_new_model_stores_no_sound_and_takes_its_worker_with_it(
    voice, tmp_path, stop
):
    data, temporary, clip = start_migrated(tmp_path / "data"), tmp_path / "tmp", said("nineteen")
    temporary.mkdir()
    env = ON_SQLITE | {"CUTCARD_VOICE_MODEL": "", "TMPDIR": str(temporary)}
    with (
        serving(SERVE, data, env=env) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client,
    ):

        def token():
            return {"X-CSRFToken": client.cookies["csrftoken"]}

        def hear():
            return client.post("/trainer/hear/", content=clip, headers=token()).json()

        client.get(SIGN_UP)
        sign_up(client, headers=token())
        assert client.post("/trainer/hear/", content=clip).status_code == 403
        assert hear() == {"trouble": "missing"}
        assert run([*CUTCARD, "fetch-voice", "--from", voice], data, env).returncode == 0
        # On a loaded machine the worker may be too slow to start.
        assert until(lambda: hear().get("heard")) == "19"
        children = psutil.Process(server.process.pid).children()
        assert children
        server.process.send_signal(stop)
        until(lambda: all(map(has_ended, children)))
        log = server.process.stdout.read()
    assert "Traceback" not in log and "nineteen" not in log.lower()
    sound = clip[len(clip) // 2 :][:64]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if sound in path.read_bytes()] == []
