"""The lines of a text file, however it was saved, read as they arrive and in bounded memory."""

import codecs
import io
from collections.abc import Iterator
from typing import Any

from tables.blackjack.errors import MalformedError, Problem
from tables.lib.file_text import bad_bytes, encoding_of

LONGEST_LINE = 65_536

# No decoder gives a lone surrogate for good bytes, so one can stand for the bad ones.
_BAD_BYTES = "\udcff"
_MARK_BAD_BYTES = "cutcard.mark"
_MOST_SAMPLED = 1024 * 1024


def _mark_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _BAD_BYTES, error.end


codecs.register_error(_MARK_BAD_BYTES, _mark_bad_bytes)


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back: a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # read1 returns what has arrived, without waiting to fill the buffer.
        data = self._head.read(len(buffer)) or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def as_text(stream: io.BufferedIOBase, encoding: str | None = None) -> io.TextIOWrapper:
    """Raises MalformedError for a file that is no text."""
    # A pipe's first line must be answered without waiting for more.
    head = stream.read(_MOST_SAMPLED) if stream.seekable() else stream.readline(LONGEST_LINE)
    rejoined = io.BufferedReader(_Rejoined(head, stream))
    return io.TextIOWrapper(rejoined, encoding or encoding_of(head), _MARK_BAD_BYTES)


def read_lines(text: io.TextIOWrapper) -> Iterator[str | MalformedError]:
    """Each line without its ending, or the reason why it cannot be read."""
    while piece := text.readline(LONGEST_LINE + 1):
        line = piece.removesuffix("\n")
        if len(line) > LONGEST_LINE:
            yield MalformedError(Problem.LINE_TOO_LONG, longest=LONGEST_LINE)
            while piece and not piece.endswith("\n"):
                piece = text.readline(LONGEST_LINE)
        elif _BAD_BYTES in line:
            yield bad_bytes(text.encoding)
        else:
            # Files joined end to end keep their byte order marks.
            yield line.removeprefix("\ufeff")
