"""Static files, served under a prefix that changes whenever any of them does.

One version for them all, in place of a hash in each name, leaves relative imports and url()
working as written, and still lets a browser keep a file for ever.
"""

import hashlib
import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from casino import backends
from casino.server.types import Application


class VersionedStorage(StaticFilesStorage):
    """Gives {% static %} the versioned prefix."""

    def __init__(self) -> None:
        super().__init__(base_url=None if settings.DEBUG else _prefix(_version(_find_sources())))


def with_static_files(application: Application) -> Application:
    """Answer requests for static files, and pass on the others."""
    if settings.DEBUG:
        live = ServeStaticASGI(application, autorefresh=True, max_age=0)
        for finder in reversed(list(finders.get_finders())):
            for _name, storage in finder.list([]):
                live.add_files(storage.location, settings.STATIC_URL)
        return live

    sources = _find_sources()
    version = _version(sources)
    folder = settings.DATA_FOLDER / "static" / version
    with FileLock(settings.DATA_FOLDER / "static.lock"):
        if not folder.is_dir():
            _publish(sources, folder)
    server = ServeStaticASGI(
        application,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=lambda path, url: url.startswith(_prefix(version)),
    )
    server.add_files(folder, _prefix(version))
    # A path without the version works too, but the browser has to ask each time.
    server.add_files(folder, settings.STATIC_URL)
    return server


def _prefix(version: str) -> str:
    return f"{settings.STATIC_URL}{version}/"


def _find_sources() -> dict[str, Path]:
    sources: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            sources.setdefault(name, Path(storage.path(name)))
    return sources


def _version(sources: dict[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:10]


def _publish(sources: dict[str, Path], folder: Path) -> None:
    """Put copies of the sources, and gzipped ones, in place of earlier versions."""
    # Renamed when whole, so that a start that is interrupted leaves no partial version.
    draft = folder.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    earlier = sorted(folder.parent.glob("*"), key=lambda version: version.stat().st_mtime)
    # During an upgrade, another server on this folder may still be serving the latest of them.
    for version in earlier[:-1] if backends.is_shared() else earlier:
        shutil.rmtree(version, ignore_errors=True)
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    try:
        for name, source in sources.items():
            copy = draft / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
            if compressor.should_compress(name):
                compressor.compress(copy)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
