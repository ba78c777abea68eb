"""Encodings, as a person who must choose one knows them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.lib.file_text import ENCODINGS, NAMES, FileText, is_legacy, telling_words

_WORDS_OF_A_SAMPLE = 5


class Sample(NamedTuple):
    encoding: str
    title: str
    words: str


def encoding_title(encoding: str) -> str:
    with_its_use = {
        "cp932": _("%(encoding)s (Japanese)"),
        "cp1252": _("%(encoding)s (Western European)"),
        "cp1250": _("%(encoding)s (Central European)"),
        "cp949": _("%(encoding)s (Korean)"),
        "gb18030": _("%(encoding)s (Simplified Chinese)"),
    }
    return with_its_use.get(encoding, "%(encoding)s") % {"encoding": NAMES[encoding]}


def encoding_choices(current: str = "") -> list[tuple[str, str]]:
    """An empty value stands for detection, or for a detected encoding that cannot be chosen."""
    choices = [(encoding, encoding_title(encoding)) for encoding in ENCODINGS]
    if current in ENCODINGS:
        return choices
    return [("", encoding_title(current) if current else _("Detect it")), *choices]


def read_as(encoding: str) -> str:
    words = _("The file was read as %(encoding)s. If letters look wrong, choose another encoding.")
    return words % {"encoding": encoding_title(encoding)}


def words_to_check(file: FileText) -> str:
    """Empty where no other encoding would have given other letters."""
    words = telling_words(file.text) if is_legacy(file.encoding) else []
    if not words:
        return ""
    return _("Check the letters in these words: %(words)s") % {"words": " / ".join(words)}


def samples_of(rivals: Sequence[FileText]) -> list[Sample]:
    """For each way to read the same bytes, words that set it apart from the others."""
    shared = set.intersection(*(set(rival.text) for rival in rivals)) if rivals else set()
    samples = []
    for text, encoding in rivals:
        words = (telling_words(text, shared) or telling_words(text))[:_WORDS_OF_A_SAMPLE]
        samples.append(Sample(encoding, encoding_title(encoding), " / ".join(words)))
    return samples
