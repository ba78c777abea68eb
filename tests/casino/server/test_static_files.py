import asyncio

import httpx
import pytest

from casino import backends
from casino.server.static_files import VersionedStorage, with_static_files


@pytest.fixture
def source(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    (tmp_path / "source").mkdir()
    (tmp_path / "source/main.js").write_text("import './part.js';")
    return tmp_path / "source"


def start_and_get(url):
    client = httpx.AsyncClient(transport=httpx.ASGITransport(with_static_files(None)))
    return asyncio.run(client.get(f"http://testserver{url}"))


def test_changing_an_imported_module_moves_its_importer_too(source, settings):
    (source / "part.js").write_text("old")
    before = VersionedStorage().url("main.js")
    assert start_and_get(before.replace("main", "part")).text == "old"

    (source / "part.js").write_text("new")
    after = VersionedStorage().url("main.js")
    assert after != before
    assert start_and_get(after.replace("main", "part")).text == "new"
    # Another server may still be serving the old one.
    assert len(list((settings.DATA_FOLDER / "static").iterdir())) == 1 + backends.is_shared()


def test_a_restart_copies_nothing(source, monkeypatch):
    url = VersionedStorage().url("main.js")
    start_and_get(url)
    monkeypatch.delattr("shutil.copyfile")
    assert start_and_get(url).status_code == 200
