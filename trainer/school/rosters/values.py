"""Checks one person's name, ID and email address, and makes a username from a name."""

import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from tables.lib.file_text import NAMES, is_legacy

from ..sheets.faults import RowError, excerpt

# The lengths of an account's fields.
LONGEST_NAME = 150
LONGEST_USERNAME = 150
LONGEST_EMAIL = 254

_USERNAME = re.compile(r"[\w.@+-]+")
# The ways that people keep a spreadsheet from dropping leading zeros.
_GUARDED = re.compile(r'="(.*)"|\'(.+)')
_SCIENTIFIC = re.compile(r"\d+[.,]\d+E[+-]?\d+|\d+E\+\d+", re.IGNORECASE)
_WHOLE_FLOAT = re.compile(r"(\d+)\.0")
_TOTAL = re.compile(
    r"((grand |sub)?totals?|count|合計|総計|小計|計|以上)([ :：]*\d.*|[:：]?)", re.I
)
_KANA_AND_KANJI = "\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_DOT_IN_JAPANESE = re.compile(rf"(?<=[{_KANA_AND_KANJI}])\.(?=[{_KANA_AND_KANJI}])")
_FAMILY_FIRST_SCRIPTS = re.compile("[\u3040-\u309f\u3400-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff]")
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
_IN_NO_NAME = re.compile(
    r"[‚ƒ†‡ˆ‰‹›˜¡¢£¤¥¦§¨©¬®¯±²³µ¶¸¹¼½¾¿×÷€™•…ˇ˘˙˛˝\ue000-\uf8ff]|^[’”–—]|^[“‘][^’”]*$"
    r"|^[\xa0-\u017f ]{5,}$|[^\x00-\x7f][@\[\\^`{|}~]"
)
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def fold(username: str) -> str:
    """The form by which accounts tell usernames apart: without case or width."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


def fold_name(name: str) -> str:
    """The form by which people's names are compared: without case, width or spaces."""
    return "".join(fold(name).split())


def join_name(given: str, family: str, *, headed_in_japanese: bool) -> str:
    family_first = _FAMILY_FIRST_SCRIPTS.search(family) or (
        headed_in_japanese and re.search("[\u30a0-\u30ff\uff66-\uff9f]", family)
    )
    return (f"{family} {given}" if family_first else f"{given} {family}").strip()


def checked_name(name: str, encoding: str) -> str:
    if not name:
        raise RowError(_("The name is missing."))
    if len(name) > LONGEST_NAME:
        cause = _("The name “%(value)s” is too long.")
    elif is_legacy(encoding or "utf-8") and _is_misread(name):
        cause = _(
            "The name “%(value)s” is garbled when the file is read as %(encoding)s. Choose "
            "another encoding, or save the file as “CSV UTF-8” or XLSX."
        )
    elif _is_garbled(name):
        cause = _(
            "The name “%(value)s” has lost or garbled characters. Correct it, and save the file "
            "as “CSV UTF-8” or XLSX."
        )
    elif not any(map(str.isalpha, name)) or _TOTAL.fullmatch(name) or name in ("#N/A", "#REF!"):
        cause = _("“%(value)s” is not a person’s name.")
    else:
        return name
    raise RowError(cause % {"value": excerpt(name), "encoding": NAMES.get(encoding)})


def _is_garbled(name: str) -> bool:
    # A spreadsheet writes "?" for what its encoding lacks.
    if "\N{REPLACEMENT CHARACTER}" in name or re.search(r"\?\?|\w\?|\?\w", name):
        return True
    if any(unicodedata.category(c) in ("Cc", "Cf", "Co", "Cs") for c in name if c not in _JOINERS):
        return True
    with suppress(UnicodeError):
        # UTF-8 that was once read as Windows-1252, as in "JosÃ©".
        if name.encode("cp1252").decode() != name:
            return True
    return False


def _is_misread(name: str) -> bool:
    """It has a sign that is in nobody's name, or an accented capital after a small letter."""
    return bool(_IN_NO_NAME.search(name)) or any(
        first.islower() and second.isupper() and not second.isascii()
        for first, second in pairwise(name)
    )


def unguarded(name: str) -> str:
    """Without the apostrophe that an export puts before a sign or a digit. 't Hooft keeps it."""
    return name[1:] if name.startswith("'") and not name[1:2].isalpha() else name


def tidy_reading(written: str) -> str:
    text = unicodedata.normalize("NFKC", unguarded(written))
    # A column headed "Reading" may hold marks for reading.
    if not any(map(str.isalpha, text)):
        return ""
    return "".join(filter(str.isprintable, text)).strip()[:LONGEST_NAME]


def checked_id(written: str) -> str:
    text = unicodedata.normalize("NFKC", written)
    if guarded := _GUARDED.fullmatch(text):
        text = guarded[1] or guarded[2] or ""
    elif whole := _WHOLE_FLOAT.fullmatch(text):
        text = whole[1]
    if not guarded and _SCIENTIFIC.fullmatch(text):
        cause = _(
            "The ID “%(value)s” is in scientific notation, so its digits are lost. "
            "Format the column as text and enter it again."
        )
    elif len(text) > LONGEST_USERNAME:
        cause = _("The ID “%(value)s” is too long.")
    elif text and not (_USERNAME.fullmatch(text) and any(map(str.isalnum, text))):
        cause = _("The ID “%(value)s” cannot be a username. Use letters, digits and @ . + - _")
    else:
        return text
    raise RowError(cause % {"value": excerpt(written)})


def username_from(name: str) -> str:
    """José O'Neil is jose.oneil, and 山田 太郎 is 山田太郎 with or without the space."""
    unaccented = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", fold(name.replace("´", ""))))
    plain = unicodedata.normalize("NFKC", unaccented).translate(_PLAIN_LETTERS)
    words = (re.sub(r"[^\w-]", "", word).strip("-") for word in re.split(r"[\s.,・]+", plain))
    return _DOT_IN_JAPANESE.sub("", ".".join(filter(None, words)))[:LONGEST_USERNAME]


def checked_email(written: str) -> str:
    email = unicodedata.normalize("NFKC", written).removeprefix("'").removeprefix("mailto:")
    if not email:
        return ""
    with suppress(ValidationError):
        validate_email(email)
        if len(email) <= LONGEST_EMAIL:
            return email
    raise RowError(_("“%(value)s” is not an email address.") % {"value": excerpt(written)})
