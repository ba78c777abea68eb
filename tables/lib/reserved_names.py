"""Comparing names, and those that would pass for the dealer's at a spot or in a round's story."""

import re
import unicodedata

_LONG = "ー"
_DEALER = re.compile("(the)?(automatic)?dea[li1]er")
_DEALER_IN_JAPANESE = re.compile("(自動)?デ[ィイ]ー+ラー*")
# Cyrillic and Greek letters, strokes and hiragana, as the letters that they look or read like.
_LOOK_ALIKES = str.maketrans(
    "ԁеεаαӏіι|гでてぃいら一-‐‒–—―−─~〜", "deeaallllrデティイラ" + _LONG * 11
)


def bare_name(name: str) -> str:
    """Without its spaces, width and case."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def passes_for_the_dealer(name: str) -> bool:
    # NFKC parts a voicing mark that was typed by itself from its kana with a space.
    plain = unicodedata.normalize("NFC", bare_name(name[:1000])).translate(_LOOK_ALIKES)
    letters = "".join(filter(str.isalnum, plain))
    unaccented = "".join(filter(str.isalnum, unicodedata.normalize("NFD", letters)))
    return bool(
        _DEALER.fullmatch(unaccented.replace(_LONG, "")) or _DEALER_IN_JAPANESE.fullmatch(letters)
    )
