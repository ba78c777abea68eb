"""A backup file: JSON lines under gzip. docs/backup.md describes it.

Every later release must go on reading each version that was ever written.
"""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import IO, Any

from casino.errors import CannotRun

FORMAT = "cutcard-backup"
VERSION = 1
_GZIP_MAGIC = b"\x1f\x8b"
_OPENING = b'{"format":"%s",' % FORMAT.encode()
# Far above any row, so that a damaged file cannot fill the memory.
_LONGEST_LINE = 64 * 1024 * 1024
_encode = json.JSONEncoder(separators=(",", ":")).encode

Row = list[Any]


@dataclass(frozen=True)
class Header:
    release: str
    made_at: str
    migrations: list[str]
    secret_key: str = field(repr=False)


@dataclass(frozen=True)
class TableStart:
    """`last_id` is the highest id ever given out, which may be that of a deleted row."""

    table: str
    columns: list[str]
    last_id: int | None


def write(file: IO[bytes], header: Header, items: Iterable[TableStart | Row]) -> int:
    """Each table's start is followed by its rows. Returns the number of rows."""
    digest, rows = hashlib.sha256(), 0
    opening = {"format": FORMAT, "version": VERSION, **asdict(header)}
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as stream:
        for item in chain([opening], items):
            rows += isinstance(item, list)
            line = _line(asdict(item) if isinstance(item, TableStart) else item)
            digest.update(line)
            stream.write(line)
        stream.write(_line({"rows": rows, "sha256": digest.hexdigest()}))
    return rows


def _line(value: object) -> bytes:
    return _encode(value).encode() + b"\n"


def is_backup(path: Path) -> bool:
    """By its first bytes alone."""
    try:
        with _opened(path) as stream:
            return stream.read(len(_OPENING)) == _OPENING
    except CannotRun:
        return False


def check(path: Path) -> Header:
    """Read the file to its end, and return its header if all of it is as it was written."""
    lines = _lines(path)
    opening = next(lines)
    for _ in lines:
        pass
    try:
        given = json.loads(opening)
        return Header(given["release"], given["made_at"], given["migrations"], given["secret_key"])
    except (KeyError, ValueError):
        raise _damaged(path) from None


def items(path: Path) -> Iterator[TableStart | Row]:
    """Damage is raised only at the end, so nothing may be kept until then."""
    lines = _lines(path)
    next(lines)
    for line in lines:
        try:
            value = json.loads(line)
            item = value if isinstance(value, list) else TableStart(**value)
        except (TypeError, ValueError):
            raise _damaged(path) from None
        yield item


def _lines(path: Path) -> Iterator[bytes]:
    """All but the last, which vouches for them."""
    with _opened(path) as stream:
        if stream.read(len(_OPENING)) != _OPENING:
            raise CannotRun(
                f"{path} is not a file that `cutcard backup` made, or was changed since."
            )
        line = _OPENING + stream.readline(_LONGEST_LINE)
        _require_known_version(path, line)
        digest, rows = hashlib.sha256(), 0
        while following := stream.readline(_LONGEST_LINE):
            digest.update(line)
            rows += line.startswith(b"[")
            yield line
            line = following
    if line != _line({"rows": rows, "sha256": digest.hexdigest()}):
        raise _damaged(path)


def _require_known_version(path: Path, opening: bytes) -> None:
    try:
        given = json.loads(opening)
        is_later = given["version"] > VERSION
    except (KeyError, TypeError, ValueError):
        raise _damaged(path) from None
    if is_later:
        raise CannotRun(
            f"{path} is in a format of a later release, Cutcard {given.get('release')}. "
            "Install that release or a newer one."
        )


@contextmanager
def _opened(path: Path) -> Iterator[BufferedReader | gzip.GzipFile]:
    try:
        # It is read twice, which a pipe does not allow.
        if path.exists() and not path.is_file():
            raise CannotRun(f"{path} is not a file. Name the file that `cutcard backup` made.")
        with path.open("rb") as file:
            # Some browsers unpack what they download.
            is_packed = file.peek().startswith(_GZIP_MAGIC)
            yield gzip.GzipFile(fileobj=file) if is_packed else file
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise _damaged(path) from None
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}.") from error


def _damaged(path: Path) -> CannotRun:
    return CannotRun(f"{path} is cut short, damaged or edited. Use another copy of the backup.")
