"""Checks a wheel, and the `cutcard` installed from it, from a folder outside the checkout.

Usage: python -m tests.check_wheel WHEEL CUTCARD
"""

import re
import sys
import tempfile
import zipfile
from pathlib import Path

import httpx
import polib

from tests.processes import ROOT, serving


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

    catalogue = polib.pofile(ROOT / "casino/locale/ja/LC_MESSAGES/django.po")
    label = catalogue.find("display name").msgstr
    assert label
    assert label in client.get("/accounts/signup/", headers={"Accept-Language": "ja"}).text


def main(wheel, cutcard):
    check_contents(wheel)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving([cutcard, "serve", "--port", "0"], Path(folder, "data"), cwd=folder) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        check_pages(client)
    print("The installed wheel serves pages, static files and Japanese.")


if __name__ == "__main__":
    main(*sys.argv[1:])
