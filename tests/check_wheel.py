"""Checks a wheel, and the `cutcard` installed from it, from a folder outside the checkout.

Usage: python -m tests.check_wheel WHEEL CUTCARD
"""

import asyncio
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import httpx
import polib

from tests.accounts import SIGN_UP, sign_up
from tests.bots.bot import Bot, move_for, version_in
from tests.bots.cast import Member
from tests.processes import ON_SQLITE, PATIENCE, ROOT, environment, serving

JAPANESE = {"Accept-Language": "ja"}


def check_contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    packages = {top for top in tops if not top.endswith(".dist-info")}
    assert packages == {"casino", "tables", "trainer"}, packages


def check_pages(client):
    page = client.get("/").raise_for_status()
    for path in re.findall(r'"(/static/[^"#]+)', page.text):
        client.get(path).raise_for_status()
    stylesheet = client.get(re.search(r'/static/[^"]+\.css', page.text)[0])
    assert stylesheet.headers["content-encoding"] == "gzip"

    assert in_japanese("display name") in client.get("/accounts/signup/", headers=JAPANESE).text


def in_japanese(english):
    catalogue = polib.pofile(ROOT / "casino/locale/ja/LC_MESSAGES/django.po")
    return next(entry.msgstr for entry in catalogue if entry.msgid == english and entry.msgstr)


def japanese_session(client):
    client.get(SIGN_UP)
    headers = {"X-CSRFToken": client.cookies["csrftoken"], **JAPANESE}
    assert sign_up(client, "alice", headers, display_name="Lady Luck").status_code == 302
    return client.cookies["sessionid"]


async def play_a_round(url, session):
    """Each move is a POST, chosen from what the socket brought. Returns all that it brought."""
    bot = Bot(url, Member(user_id=1, table_id=1, session=session, language="ja"))
    await bot.watch()
    await bot.sees(0)
    frames, has_bet = [], False
    while (move := move_for(bot.frame)).action != "bet" or not has_bet:
        has_bet |= move.action == "bet"
        answer = await bot.post(move)
        assert answer.status == 200, answer
        await bot.sees(version_in(answer.text))
        frames.append(bot.frame)
    await bot.leave()
    return "".join(frames)


def check_casino(server, session=None):
    """Play a round, as a new user or in a session from before. Returns the session."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client:
        if session:
            client.cookies["sessionid"] = session
        else:
            check_pages(client)
            session = japanese_session(client)
        frames = asyncio.run(asyncio.wait_for(play_a_round(server.url, session), PATIENCE))
        assert in_japanese("Dealer") in frames
        table = client.get("/tables/1/", headers=JAPANESE).raise_for_status().text
        assert '<html lang="ja"' in table
        assert in_japanese("Dealer") in table
    return session


def main(wheel, cutcard):
    check_contents(wheel)
    with tempfile.TemporaryDirectory() as folder:
        first, second = Path(folder, "first"), Path(folder, "second")

        def serve(data):
            return serving([cutcard, "serve", "--port", "0"], data, cwd=folder, env=ON_SQLITE)

        def run(data, *arguments, status=0, **env):
            result = subprocess.run(
                [cutcard, *arguments],
                cwd=folder,
                env=environment(data, ON_SQLITE | env),
                capture_output=True,
                text=True,
                timeout=PATIENCE,
            )
            assert result.returncode == status, result.stdout + result.stderr
            return result.stdout + result.stderr

        with serve(first) as server:
            session = check_casino(server)
            assert re.match(r"Audit passed\..* Rounds: 1\.", run(first, "audit"))
            run(first, "backup", "backup.jsonl.gz")
        run(second, "restore", "backup.jsonl.gz")
        with serve(second) as server:
            check_casino(server, session)
        assert re.match(r"Audit passed\..* Rounds: 2\.", run(second, "audit"))

        # The wheel is installed without its extras. No PostgreSQL has its socket in this folder.
        url = f"postgresql:///cutcard?host={folder}"
        refusal = run(first, "serve", "--port", "0", status=1, DATABASE_URL=url)
        assert "postgres extra" in refusal and "Traceback" not in refusal, refusal
        refusal = run(first, "hear", "call.wav", status=1)
        assert "cutcard[voice]" in refusal and "Traceback" not in refusal, refusal
    print("The installed wheel plays a round in Japanese, passes its audit, and restores a backup.")


if __name__ == "__main__":
    main(*sys.argv[1:])
