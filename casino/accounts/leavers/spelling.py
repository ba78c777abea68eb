"""Where a text may name a person. It finds too much on purpose: an admin decides."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from casino.accounts.models import User
from casino.accounts.ordering import AS_HIRAGANA

Span = tuple[int, int]

_ACCENTS = re.compile("[\u0300-\u036f]")
_VOICING_MARKS = "\u3099\u309a"
_SEPARATORS = r"[\s,、・]"
# Scripts that put spaces between words. In others a name may stand anywhere.
_IN_A_WORD = "[0-9a-z\u00df-\u024f\u0370-\u052f]"
_USUAL_SURNAME = 2


def _fold(text: str) -> str:
    """Without width, case or accents, and with katakana as hiragana."""
    bare = _ACCENTS.sub("", normalize("NFKD", normalize("NFKD", text).casefold()))
    return bare.translate(AS_HIRAGANA)


def _parts(user: User) -> Iterator[str]:
    yield from (user.email, user.username)
    for name in (user.full_name, user.display_name, user.reading):
        words = re.split(_SEPARATORS, name)
        yield "".join(words)
        # An initial would be found everywhere.
        yield from (word for word in words if not re.fullmatch(r"[A-Za-z]\.?", word))
        if re.fullmatch("[\u4e00-\u9fff々]{3,}", name):
            yield from (name[:_USUAL_SURNAME], name[_USUAL_SURNAME:])


def _pattern_for(part: str) -> str:
    before = f"(?<!{_IN_A_WORD})" if re.match(_IN_A_WORD, part[0]) else ""
    after = f"(?!{_IN_A_WORD})" if re.match(_IN_A_WORD, part[-1]) else f"(?![{_VOICING_MARKS}])"
    return before + re.escape(part) + after


class Spellings:
    """Any of a user's names, or any run of their words, in any order."""

    def __init__(self, user: User) -> None:
        parts = sorted({_fold(part) for part in _parts(user)} - {""}, key=lambda p: (-len(p), p))
        either = "|".join(map(_pattern_for, parts))
        self._pattern = re.compile(f"(?:{either})(?:{_SEPARATORS}*(?:{either}))*")

    def found_in(self, text: str) -> list[Span]:
        if not self._pattern.search(_fold(text)):
            return []
        folded = [_fold(sign) for sign in text]
        origins = [place for place, signs in enumerate(folded) for _sign in signs] + [len(text)]
        return [
            (origins[found.start()], max(origins[found.end()], origins[found.end() - 1] + 1))
            for found in self._pattern.finditer("".join(folded))
        ]
