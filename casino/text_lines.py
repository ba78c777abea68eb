"""The lines of a text file, however it was saved, read as they arrive and in bounded memory."""

import codecs
import io
from collections.abc import Iterator
from typing import Any

from tables.blackjack.errors import MalformedError, Problem

LONGEST_LINE = 65_536

# No decoder gives a lone surrogate for good bytes, so one can stand for the bad ones.
_BAD_BYTES = "\udcff"
_MARK_BAD_BYTES = "cutcard.mark"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# Without a mark, UTF-16 shows in the zero halves of its first two characters.
_ZERO_BYTES: dict[tuple[bool, ...], str] = {
    (False, True, False, True): "utf-16-le",
    (True, False, True, False): "utf-16-be",
}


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


def _decoded(stream: io.BufferedIOBase) -> io.TextIOWrapper:
    head = stream.read(2)
    # A first line of two bytes must be answered without waiting for more.
    if b"\0" in head or not head.isascii():
        head += stream.readline(2)
    encoding = _ZERO_BYTES.get(tuple(byte == 0 for byte in head), "utf-8")
    for mark, marked in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            head, encoding = head.removeprefix(mark), marked
            break
    return io.TextIOWrapper(io.BufferedReader(_Rejoined(head, stream)), encoding, _MARK_BAD_BYTES)


def read_lines(stream: io.BufferedIOBase) -> Iterator[str | MalformedError]:
    """Each line without its ending, or the reason why it cannot be read."""
    text = _decoded(stream)
    while piece := text.readline(LONGEST_LINE + 1):
        line = piece.removesuffix("\n")
        if len(line) > LONGEST_LINE:
            yield MalformedError(Problem.LINE_TOO_LONG, longest=LONGEST_LINE)
            while piece and not piece.endswith("\n"):
                piece = text.readline(LONGEST_LINE)
        elif _BAD_BYTES in line:
            yield MalformedError(Problem.NOT_UNICODE)
        else:
            # Files joined end to end keep their byte order marks.
            yield line.removeprefix("\ufeff")
