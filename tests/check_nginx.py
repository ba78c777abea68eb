"""Tries the nginx example of docs/deploying.md. It needs nginx, openssl, Chromium and the services.

Only the example's host, ports and paths are replaced, and all of it runs on loopback.
"""

import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import expect, sync_playwright

from tests import processes
from tests.accounts import fill_in_sign_up
from tests.browser.chromium import CHROMIUM
from tests.processes import CUTCARD, PATIENCE, ROOT, serving
from tests.services import free_port, postgres, redis_server

TOKEN = "a-token-that-no-log-may-hold"


@contextmanager
def nginx(folder, ports):
    example = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deploying.md").read_text(), re.S)[1]
    for written, here in {
        "listen 80;": f"listen 127.0.0.1:{ports['http']};",
        "listen 443 ": f"listen 127.0.0.1:{ports['https']} ",
        ":8001;": f":{ports['one']};",
        ":8002;": f":{ports['other']};",
        "school.example.com": "127.0.0.1",
        "/etc/ssl/cutcard": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert written in example, written
        example = example.replace(written, here)
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=cutcard -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{certify} {names}".split(), cwd=folder, check=True, capture_output=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {spools} {example} }}")
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            yield
        finally:
            process.terminate()


def join(page, address, name):
    page.goto(address)
    fill_in_sign_up(page, name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def play_a_round(player, viewer):
    """The viewer sends nothing, so whatever it shows came by its socket."""
    expect(viewer.locator("#offline")).to_be_hidden()
    earlier = viewer.locator("#play.over").all()
    earlier = earlier[0].get_attribute("data-round") if earlier else ""
    player.locator("#bets input[id^=bet-]:visible").first.fill("25")
    player.locator(".dock:not(.busy) #place").click()
    ended = viewer.locator(f'#play.over:not([data-round="{earlier}"])')
    declining = player.locator(".dock:not(.busy)").locator("#stand, [value^=no_]")
    for _ in range(PATIENCE * 2):
        if ended.count():
            return
        if declining.count():
            declining.first.dispatch_event("click")
        player.wait_for_timeout(500)
    raise AssertionError("The round did not end on the viewer's screen")


def check_pages(url, servers):
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        options = {"base_url": url, "ignore_https_errors": True, "reduced_motion": "reduce"}
        player, viewer = (browser.new_context(**options).new_page() for _ in range(2))
        sockets = []
        viewer.on("websocket", lambda socket: sockets.append(socket.url))
        join(viewer, re.search(r"https:\S+token=\S+", servers[0].banner)[0], "Boss")
        assert viewer.url == f"{url}/admin/"
        join(player, "/accounts/signup/", "Ann")
        assert all(cookie["secure"] for cookie in player.context.cookies())
        with player.expect_navigation():
            player.locator('form[action="/tables/play/"] button').first.click()
        viewer.goto(player.url)
        play_a_round(player, viewer)
        assert sockets[0].startswith("wss://")
        status, log = servers[0].stop(signal.SIGTERM)
        assert (status, "Traceback" in log) == (0, False), log
        play_a_round(player, viewer)
        browser.close()


def check_requests(url, ports, folder):
    with httpx.Client(base_url=url, verify=False, trust_env=False, timeout=PATIENCE) as client:
        assert "max-age=" in client.get("/").headers["strict-transport-security"]
        assert client.get("/healthz").status_code == 200
        assert client.get(f"http://127.0.0.1:{ports['http']}/?token={TOKEN}").status_code == 301
        for path in "/school/join/", "/tables/join/", "/school/verify/", "/accounts/activate/?t=":
            client.get(f"{path}{TOKEN}/", headers={"Referer": f"{url}/{TOKEN}"})
        roster, most = "/school/classes/1/people/roster/", 7 * 1024 * 1024
        # Without a CSRF token, 403 shows that it got as far as Django.
        assert client.post(roster, content=b"x" * most).status_code == 403
    log = "".join(file.read_text() for file in folder.glob("*.log"))
    assert "/school/join/[hidden]" in log
    assert TOKEN not in log
    assert "token=" not in log
    assert all(f"127.0.0.1:{ports[name]}" in log for name in ("one", "other"))


def main():
    # Or a busy machine would have its servers killed in the middle of a round.
    processes.PATIENCE = 900
    expect.set_options(timeout=PATIENCE * 1000)
    ports = {name: free_port() for name in ("http", "https", "one", "other")}
    url = f"https://127.0.0.1:{ports['https']}"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        env = {
            "DATABASE_URL": stack.enter_context(postgres()).new_database(),
            "REDIS_URL": stack.enter_context(redis_server()).url,
            "CUTCARD_PUBLIC_URL": url,
            "CUTCARD_TRUSTED_PROXIES": "127.0.0.1",
        }
        stack.enter_context(nginx(folder, ports))
        commands = [[*CUTCARD, "serve", "--port", str(ports[name])] for name in ("one", "other")]
        servers = [stack.enter_context(serving(one, folder / "data", env=env)) for one in commands]
        check_pages(url, servers)
        check_requests(url, ports, folder)
    print("The nginx example works.")


if __name__ == "__main__":
    main()
