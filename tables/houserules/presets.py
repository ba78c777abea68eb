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
    "side-bets": _("Classic, with the two best-known side bets: Pairs and 21+3."),
    "premium-hands": _(
        "A promotion that favours the player: Classic, with Five Under, 6-7-8 and 7-7-7."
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
    "asian": _(
        "Dealt from a continuous shuffler, with three bettors on a spot. The dealer’s second card "
        "comes last, and a dealer blackjack takes only the original bet."
    ),
    "ace-only-peek": _(
        "The dealer checks the hole card only under an ace, and hits soft 17. There are side bets "
        "on a pair, on 21+3 and on a dealer bust."
    ),
    "dealer-22-pushes": _(
        "A dealer’s 22 pushes. In return a blackjack always wins, any other 21 or a Five Under is "
        "paid at once, and three cards may double."
    ),
    "japan": _(
        "Follows the blackjack rule of Japan's Casino Regulatory Commission (enforcement rules, "
        "Appended Table 1) as of 2024-04-01. No regulator has approved it. Where the rule leaves "
        "a choice, Cutcard chose six decks, three bettors on a spot, no hole card, standing on "
        "soft 17, 3:2, surrender, four split hands, doubling on any two cards and after a split, "
        "and the pair at 25, 12 and 6 to 1. The seven spots, the chips, their colours, the limits, "
        "the bet step, the shoe, the burn, the cut card and the clocks are Cutcard's choice too, "
        "as is all procedure but the remedies and who applies them."
    ),
}
# Stored versions hold these, in either language, so neither they nor their translations may change.
_FORMER_NOTES: dict[str, StrOrPromise] = {
    "premium-hands": _(
        "A promotion that favours the player: Classic, with all three premium hands."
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
    name, house = as_shipped(slug)
    return Preset(slug, house_name(name), str(_NOTES[slug]), house)


def true_note(note: str, house: House) -> str:
    """Without the words of any preset that the house departs from. An admin's own words stay."""
    for slug, words in _notes_in_every_language():
        if words in note and house != as_shipped(slug)[1]:
            note = note.replace(words, "").strip()
    return note


@cache
def _notes_in_every_language() -> list[tuple[str, str]]:
    found = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            notes = (*_NOTES.items(), *_FORMER_NOTES.items())
            found += [(slug, str(note)) for slug, note in notes]
    return found


@cache
def as_shipped(slug: str) -> tuple[str, House]:
    """With its name in English."""
    with (files("tables.houserules") / "preset_files" / f"{slug}.toml").open("rb") as stream:
        file = read_rules_file(stream, "utf-8")
    return file.name, file.house()
