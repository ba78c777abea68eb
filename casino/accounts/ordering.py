"""The order of people in every list: by the reading of their name, and otherwise by ID."""

import re
import unicodedata

from casino.accounts.names import fold_username
from tables.lib.reserved_names import bare_name

AS_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_FULL_SIZE = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ")
_VOWELS = {
    kana: row[0]
    for row in (
        "あかさたなはまやらわ",
        "いきしちにひみりゐ",
        "うくすつぬふむゆる",
        "えけせてねへめれゑ",
        "おこそとのほもよろを",
    )
    for kana in row
}
# Below every letter, so that サトウ ユキ comes before サトウチ アイ.
_NEXT_PART = "\x01"


def sort_key(reading: str, username: str) -> bytes:
    """Bytes, which every database compares alike, whatever its collation."""
    spoken, name = " ".join(fold_username(reading).split()), fold_username(username)
    parts = (_as_listed(spoken), spoken.translate(AS_HIRAGANA), _as_listed(name), name)
    return (("0" if spoken else "1") + _NEXT_PART.join(parts)).encode(errors="replace")


def search_key(*texts: str) -> str:
    """A line for each, without spaces, width, case or the difference between the two kana."""
    return "\n".join(bare_name(text).replace("・", "").translate(AS_HIRAGANA) for text in texts)


def _as_listed(text: str) -> str:
    """As a dictionary has it: accents, voicing and the size of kana decide only a tie."""
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    kana = bare.translate(AS_HIRAGANA).translate(_FULL_SIZE).replace("・", " ")
    lengthened = re.sub("(.)ー", lambda found: found[1] + _VOWELS.get(found[1], ""), kana)
    # With its length in front, 2 comes before 10.
    return re.sub("0*([0-9]+)", lambda found: f"{len(found[1]):03}{found[1]}", lengthened)
