"""Files that appear whole or not at all, and that only their owner can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, with mode 600. It is deleted unless it is published."""
    descriptor, name = tempfile.mkstemp(".partial", f"{path.name[:40]}.", path.parent)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(draft: Path, path: Path, *, overwrite: bool = False) -> None:
    """Raises FileExistsError rather than replace a file, unless told to."""
    _sync(draft, os.O_RDWR)
    if overwrite:
        draft.replace(path)
    else:
        try:
            # Unlike a rename, this fails if the name was taken meanwhile.
            path.hardlink_to(draft)
        except OSError:
            if os.path.lexists(path):
                raise FileExistsError(path) from None
            # A memory stick or a network drive may have no hard links.
            draft.rename(path)
    # Windows cannot open a folder.
    with suppress(OSError):
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
