"""The text of a small file, in any encoding that Notepad saves."""

import json
import re
from typing import NamedTuple

from .errors import MalformedError, Problem

# Western "ANSI" text often decodes as Shift_JIS too, but to rare kanji, to lone half-width kana,
# or to a kanji in the middle of a word.
_LEADS_OF_COMMON_JAPANESE = range(0x81, 0x99)
_MAYBE_JAPANESE = re.compile(r"(?<![a-z])[\u2010-\u9fff\uff01-\uff5e\uffe0-\uffe5]")
_HALF_WIDTH_WORD = re.compile(r"[\uff66-\uff9f]{2}")
_NOT_IN_SHIFT_JIS = re.compile(r"[\x80\ue000-\uf8ff]")


class FileText(NamedTuple):
    """A file of plain ASCII may be Shift_JIS as well."""

    text: str
    may_be_shift_jis: bool


def decode(data: bytes) -> FileText:
    """Lines end in a plain newline. Raises MalformedError with the line of any bad bytes."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
        may_be_shift_jis = encoding == "utf-8" and data.isascii()
    except UnicodeDecodeError as error:
        japanese = _as_shift_jis(data) if encoding == "utf-8" else None
        if japanese is None:
            before = error.object[: error.start].decode(encoding, "replace")
            line = before.count("\n") + 1
            raise MalformedError(Problem.NOT_UNICODE).within("line", line) from None
        text, may_be_shift_jis = japanese, True
    return FileText(re.sub(r"\r\n?", "\n", text), may_be_shift_jis)


def _as_shift_jis(data: bytes) -> str | None:
    try:
        text = data.decode("cp932")
    except UnicodeDecodeError:
        return None
    is_japanese = _HALF_WIDTH_WORD.search(text) or any(
        letter.encode("cp932")[0] in _LEADS_OF_COMMON_JAPANESE
        for letter in _MAYBE_JAPANESE.findall(text)
    )
    return text if is_japanese and not _NOT_IN_SHIFT_JIS.search(text) else None
