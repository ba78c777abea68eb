"""Bytes as text, for every file that Cutcard reads."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import chardet

from tables.blackjack.errors import MalformedError, Problem

# Those that a person can choose, by Python's name for each. In a close call, the earlier wins:
# it is rare for bytes to pair up by chance, as the first three of the legacy ones need.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp932": "Shift_JIS",
    "gb18030": "GB18030",
    "cp949": "EUC-KR",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
}
# chardet has names of its own for text with a byte order mark, and for plain ASCII.
NAMES = ENCODINGS | {"utf-16": "UTF-16", "utf-32": "UTF-32"}
_PART_OF_UTF_8 = ("ascii", "utf-8-sig")
# All but spaces, and ASCII that is no letter: a wrong guess turns letters into any sign.
_WORD = re.compile(r"[^\s\x00-@\[-`{-\x7f]{1,24}")
_MOST_WORDS = 12
# Shares of chardet's best score. It learnt from prose, so on a list of names the right encoding
# often comes second: Muñoz in Windows-1252 scores better as Muńoz in Windows-1250.
_CLOSE, _LIKELY = 0.6, 0.05


class FileText(NamedTuple):
    text: str
    encoding: str


def likely_encodings(data: bytes) -> list[str]:
    """The guess, and then any others that may be right. Raises MalformedError for no text."""
    ranked = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=[*NAMES, *_PART_OF_UTF_8],
        no_match_encoding="utf-8",
        compat_names=False,
        prefer_superset=False,
    )
    best = ranked[0]
    if best["encoding"] is None:
        raise MalformedError(Problem.UNKNOWN_ENCODING)
    if best["encoding"] in _PART_OF_UTF_8:
        return ["utf-8"]
    if not is_legacy(best["encoding"]):
        return [best["encoding"]]
    scores = {found["encoding"]: found["confidence"] for found in ranked}
    likely = [name for name in ENCODINGS if scores.get(name, -1) >= best["confidence"] * _LIKELY]
    return sorted(likely, key=lambda name: scores[name] < best["confidence"] * _CLOSE)


def encoding_of(data: bytes) -> str:
    return likely_encodings(data)[0]


def rival_texts(data: bytes, likely: list[str]) -> list[FileText]:
    """What the file may say, if it takes a person to tell `likely` apart. Otherwise empty."""
    if len(likely) < 2:
        return []
    texts: dict[str, FileText] = {}
    for encoding in dict.fromkeys([*likely, *filter(is_legacy, ENCODINGS)]):
        with suppress(MalformedError):
            read = decode(data, encoding)
            if telling_words(read.text):
                texts.setdefault(read.text, read)
    rivals = list(texts.values())
    return rivals if sum(rival.encoding in likely for rival in rivals) > 1 else []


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


def telling_words(text: str, beyond_doubt: Iterable[str] = ()) -> list[str]:
    """Those by which a person can judge a guess: the first with each letter that ASCII lacks."""
    words: list[str] = []
    seen = set(beyond_doubt)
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
