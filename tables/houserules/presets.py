"""The houses that ship with Cutcard, from the rules files in `preset_files`."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.lib.file_readers import read_rules_file
from tables.wording.names import house_name

# Each file's own note again, where gettext can find it, in the order that they are offered.
_NOTES: dict[str, StrOrPromise] = {
    "classic": _(
        "The default rules: six decks, blackjack pays 3:2, and the dealer stands on all 17s."
    ),
    "premium-hands": _(
        "A promotion that favours the player: Classic, with all three premium hands."
    ),
    "three-card-premiums": _(
        "A premium game that the house still wins: 6-7-8 and 7-7-7 pay on a hand that is neither "
        "split nor doubled, the dealer hits soft 17, and there is no Five Under."
    ),
    "six-to-five": _(
        "Blackjack pays 6:5, with no even money. Bets go in fives, so that every payout is exact."
    ),
    "european": _(
        "The dealer's second card comes last, and a dealer blackjack takes doubles and splits too."
    ),
    "japan": _(
        "Follows the blackjack rule of Japan's Casino Regulatory Commission (enforcement rules, "
        "Appended Table 1) as of 2024-04-01. No regulator has approved it. Where the rule leaves "
        "a choice, Cutcard chose six decks, no hole card, standing on soft 17, 3:2, surrender, "
        "four split hands, doubling on any two cards and after a split, and the pair at 25, 12 "
        "and 6 to 1. The chips, their colours, the limits, the bet step, the burn, the cut card "
        "and the clocks are Cutcard's choice too, as is all procedure but the remedies and who "
        "applies them."
    ),
}


class Preset(NamedTuple):
    slug: str
    name: str
    note: str
    house: House


def all_presets() -> list[Preset]:
    """Named and described in the current language."""
    return [preset(slug) for slug in _NOTES]


def preset(slug: str) -> Preset:
    name, house = _read(slug)
    return Preset(slug, house_name(name), str(_NOTES[slug]), house)


def true_note(note: str, house: House) -> str:
    """Without the words of any preset that the house departs from. An admin's own words stay."""
    for slug, words in _notes_in_every_language():
        if words in note and house != _read(slug)[1]:
            note = note.replace(words, "").strip()
    return note


@cache
def _notes_in_every_language() -> list[tuple[str, str]]:
    found = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found += [(slug, str(note)) for slug, note in _NOTES.items()]
    return found


@cache
def _read(slug: str) -> tuple[str, House]:
    with (files("tables.houserules") / "preset_files" / f"{slug}.toml").open("rb") as stream:
        file = read_rules_file(stream, "utf-8")
    return file.name, file.house()
