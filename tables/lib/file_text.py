"""Bytes as text, for every file that Cutcard reads."""

import re
from typing import NamedTuple

import chardet

from tables.blackjack.errors import MalformedError, Problem

# Those that a person can choose, by Python's name for each.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp932": "Shift_JIS",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp949": "EUC-KR",
    "gb18030": "GB18030",
}
# chardet has names of its own for text with a byte order mark, and for plain ASCII.
NAMES = ENCODINGS | {"utf-16": "UTF-16", "utf-32": "UTF-32"}
_PART_OF_UTF_8 = ("ascii", "utf-8-sig")
# All but spaces, and ASCII that is no letter: a wrong guess turns letters into any sign.
_WORD = re.compile(r"[^\s\x00-@\[-`{-\x7f]{1,24}")
_MOST_WORDS = 12


class FileText(NamedTuple):
    text: str
    encoding: str


def encoding_of(data: bytes) -> str:
    """Raises MalformedError for bytes that are no text."""
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*NAMES, *_PART_OF_UTF_8],
        no_match_encoding="utf-8",
        compat_names=False,
        prefer_superset=False,
    )["encoding"]
    if found is None:
        raise MalformedError(Problem.UNKNOWN_ENCODING)
    return "utf-8" if found in _PART_OF_UTF_8 else found


def decode(data: bytes, encoding: str | None = None) -> FileText:
    """Lines end in a plain newline. Raises MalformedError, with the line of any bad bytes."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _plain(data[: error.start].decode(encoding, "replace"))
        raise bad_bytes(encoding).within("line", before.count("\n") + 1) from None
    return FileText(_plain(text), encoding)


def bad_bytes(encoding: str) -> MalformedError:
    return MalformedError(Problem.BAD_BYTES, encoding=NAMES[encoding])


def is_legacy(encoding: str) -> bool:
    """The same bytes are often valid in several of these, so a guess among them can be wrong."""
    return not encoding.startswith("utf")


def telling_words(text: str) -> list[str]:
    """Those by which a person can judge a guess: the first with each letter that ASCII lacks."""
    words: list[str] = []
    seen: set[str] = set()
    for match in _WORD.finditer(text):
        word = match[0]
        if word.isascii():
            continue
        if new := {sign for sign in word if not sign.isascii() and sign.isprintable()} - seen:
            seen |= new
            words.append("".join(filter(str.isprintable, word)))
            if len(words) == _MOST_WORDS:
                break
    return words


def _plain(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
