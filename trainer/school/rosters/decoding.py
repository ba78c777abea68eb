"""Turns a text file's bytes into text.

Shift_JIS and Windows-1252 carry no mark, and many files are valid in both: the bytes of "Renée"
also spell "Ren馥". General detectors need more text than a few names, so each reading is judged
by how many of its words no person would write.
"""

import codecs
import re
from itertools import islice, pairwise

from django.utils.translation import gettext as _

from .faults import RosterError, refusal

WESTERN = "cp1252"
JAPANESE = "cp932"

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# No byte below 0x40 is part of a longer character, so both readings have the same words.
_WORD = re.compile(rb"[\x40-\xff]+")
_WORDS_JUDGED = 2000

_ODD_WESTERN = re.compile(
    r"[‚ƒ„†‡ˆ‰‹›˜¢¤¦¨¬¯±¶¸¼½¾×÷]"
    r"|[^\W\d][“‘•¡¿§£¥€©«]|[”•™®»…][^\W\d]"
    r"|[^\x00-\x7f\xa0]{4}|^[^\x00-\x7f\xa0]{2,}$"
    r"|[^\x00-\x7f\xa0][@\[\\^`{|}~]|^[’”–—][^\W\d]|^[“‘].$"
)
_ODD_JAPANESE = re.compile(
    r"[\x80\ue000-\uf8ff]|[a-z][^\x00-\x7f]|[^\x00-\x7f][a-z]"
    r"|[A-Z][｡-ﾟ](?![｡-ﾟ])|(?<![｡-ﾟ])[｡-ﾟ][A-Z]|^[｡-ﾟ]$"
    r"|^(?=.{3})[A-Z]*[^\x00-\x7f][A-Z]*$|^[^\x00-\x7f][A-Z]$"
)
# Kanji from this lead byte on are rare, and it is where the small accented letters lie.
_RARE_KANJI = re.compile(rb"[A-Z]*[\xe0-\xfc][A-Za-z\xe0-\xfc]")


def decode(content: bytes) -> tuple[str, str]:
    """Return the text and its encoding."""
    encoding = _unicode_encoding(content)
    if encoding is None:
        readable = [name for name in ("utf-8", JAPANESE, WESTERN) if _is_valid(content, name)]
        if not readable:
            raise _unknown_encoding()
        encoding = _likelier(content) if readable == [JAPANESE, WESTERN] else readable[0]
    try:
        return content.decode(encoding), encoding
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        raise _unknown_encoding(before.count("\n") + 1) from error


def is_odd_western(word: str) -> bool:
    if word.isascii():
        return False
    capital_inside = any(
        first.islower() and second.isupper() and not second.isascii()
        for first, second in pairwise(word)
    )
    return capital_inside or bool(_ODD_WESTERN.search(word))


def _unicode_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    unpadded = content.rstrip(b"\0")
    if unpadded.count(b"\0") < 2 and b"\n\0" not in unpadded and b"\0\n" not in unpadded:
        return None
    # UTF-16 without a mark: the right way round, it has line breaks and separators.
    return max(
        ("utf-16-le", "utf-16-be"),
        key=lambda name: sum(map(content[:65536].decode(name, "replace").count, "\r\n,;\t")),
    )


def _is_valid(content: bytes, encoding: str) -> bool:
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _likelier(content: bytes) -> str:
    foreign = (word[:100] for word in _WORD.findall(content) if not word.isascii())
    words = set(islice(foreign, _WORDS_JUDGED))
    against_western = sum(is_odd_western(word.decode(WESTERN)) for word in words)
    against_japanese = sum(
        bool(_ODD_JAPANESE.search(word.decode(JAPANESE, "ignore")) or _RARE_KANJI.fullmatch(word))
        for word in words
    )
    # Western words hardly ever pair off into sound Japanese, while the reverse does happen.
    if not against_japanese:
        return JAPANESE
    if against_western == against_japanese:
        raise refusal(
            _("The file could be in Shift_JIS or in Windows-1252. Save it as “CSV UTF-8” or XLSX.")
        )
    return JAPANESE if against_japanese < against_western else WESTERN


def _unknown_encoding(row: int | None = None) -> RosterError:
    cause = _("The text is damaged or in an unknown encoding. Save it as “CSV UTF-8” or XLSX.")
    return refusal(cause, row)
