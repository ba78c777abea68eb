"""The settings that changed, each with its words, and which of them a dealer never meets."""

from collections.abc import Callable

from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import IN_SETS
from tables.blackjack.moves import Offer
from tables.blackjack.premiums import PREMIUMS
from tables.houserules.changes import changes_by_setting
from tables.houserules.settings.block import Path, change_text
from tables.houserules.settings.entries import SETTINGS

from ..skills.procedure.call_moments import is_made
from ..skills.procedure.calls import sound_of
from .versions import Versions

REMEDY_SET = ("procedure", "remedy_set")


def _splits(house: House) -> bool:
    return house.rules.max_split_hands > 1


def _surrenders(house: House) -> bool:
    return house.rules.surrender != "none"


def _has_a_shoe(house: House) -> bool:
    return house.shuffler == "shoe"


# Where each setting comes into a dealer's work. Any other always does.
_APPLIES: dict[str, Callable[[House], bool]] = {
    "bet_seconds": lambda house: False,
    "turn_seconds": lambda house: False,
    "burn": _has_a_shoe,
    "penetration": _has_a_shoe,
    "peek_under": lambda house: house.rules.has_hole_card,
    "blackjack_takes": lambda house: not house.rules.always_peeks,
    "insurance_limit": lambda house: house.rules.insurance,
    "even_money": lambda house: not house.rules.blackjack_always_wins,
    "even_money_against_ten": lambda house: makes_offer(house, Offer.EVEN_MONEY),
    "double_after_split": _splits,
    "split_by": _splits,
    "hit_split_aces": _splits,
    "resplit_aces": lambda house: house.rules.max_split_hands > 2,
    "surrender_against_ace": _surrenders,
    "surrender_signal": _surrenders,
    "premiums_on": lambda house: bool(house.rules.premiums),
    "pay_order": lambda house: house.rules.spots > 1 or _splits(house),
}


def remedies_brought(before: House, after: House) -> dict[Path, list[str]]:
    """The remedies that changed with the set, and so have no line in a version's history."""
    edited = {*before.procedure.remedies, *after.procedure.remedies}
    settings = (SETTINGS[f"procedure.remedies.{each}"] for each in IN_SETS if each not in edited)
    return {
        each.path: [change_text(str(each.label), each.in_words(before), each.in_words(after))]
        for each in settings
        if each.in_words(before) != each.in_words(after)
    }


def lines_by_setting(before: House, after: House) -> dict[Path, list[str]]:
    return changes_by_setting(before, after) | remedies_brought(before, after)


def is_moot(versions: Versions) -> bool:
    """Whether a dealer does just the same with this change as without it."""
    before, after, name = versions.before, versions.after, versions.path[-1]
    old, new = before.rules, after.rules
    match versions.path:
        case ["calls", _]:
            return not is_made(after, name) or sound_of(before, name) == sound_of(after, name)
        case ["procedure", "floor_calls", _]:
            return not is_made(after, name)
        case ["blackjack_pays"]:
            return old.blackjack_pays.ratio == new.blackjack_pays.ratio
        case ["double_on"]:
            return old.double_totals == new.double_totals
        case [_] if name in PREMIUMS:
            was, now = old.payable_premiums.get(name), new.payable_premiums.get(name)
            is_forestalled = name in new.premiums and now is None
            return is_forestalled or (was and was.ratio) == (now and now.ratio)
        case [_] | ["procedure", _] if name in _APPLIES:
            return not _APPLIES[name](after)
    # The set's name is no matter: each remedy that it changes is asked.
    return versions.path == REMEDY_SET
