"""What makes two usernames the same, and what a display name may hold."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tables.lib.reserved_names import passes_for_the_dealer

# Controls, format characters (the bidi marks among them), surrogates, line and paragraph breaks.
_HIDDEN_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Format characters that Persian, Indic scripts and emoji are spelled with.
_JOINERS = {"\N{ZERO WIDTH JOINER}", "\N{ZERO WIDTH NON-JOINER}"}
# Unicode counts these as letters or symbols, but they draw nothing.
_BLANKS = {
    "\N{BRAILLE PATTERN BLANK}",
    "\N{HALFWIDTH HANGUL FILLER}",
    "\N{HANGUL CHOSEONG FILLER}",
    "\N{HANGUL FILLER}",
    "\N{HANGUL JUNGSEONG FILLER}",
}


def fold_username(username: str) -> str:
    """Return the form that "Alice", "alice" and "ａｌｉｃｅ" share."""
    # Far longer than any username: normalising a megabyte of accents takes quadratic time.
    narrow = unicodedata.normalize("NFKC", username[:1000])
    return unicodedata.normalize("NFKC", narrow.casefold())


def validate_display_name(name: str) -> None:
    if any(_is_hidden(character) for character in name) or not any(map(_is_drawn, name)):
        raise ValidationError(
            _("A display name cannot contain invisible or control characters."), code="invisible"
        )
    if passes_for_the_dealer(name):
        raise ValidationError(
            _("That name is kept for the dealer. Choose another."), code="reserved"
        )


def validate_full_name(name: str) -> str:
    if any(map(_is_hidden, name)):
        raise ValidationError(
            _("A name cannot contain invisible or control characters."), code="invisible"
        )
    return name


def _is_hidden(character: str) -> bool:
    if character in _JOINERS:
        return False
    return character in _BLANKS or unicodedata.category(character) in _HIDDEN_CATEGORIES


def _is_drawn(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNPS"
