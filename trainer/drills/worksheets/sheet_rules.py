"""The house that a worksheet is set in, when it comes from a rules file or from none."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.rules_file import RulesFile
from tables.blackjack.house.defaults import chips_for, limits_for
from tables.blackjack.house.house_rules import LARGEST_STAKE, House
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import BETTORS, Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.houserules.defaults import classic
from tables.wording.names import wager_name
from tables.wording.rules import house_lines, premium_lines, side_bet_lines
from tables.wording.sentences import labelled, list_text
from trainer.drills.skill import COMMON_PREMIUMS


class SheetRules(NamedTuple):
    """`additions` states whatever sample rules were added to the default ones."""

    name: str
    house: House
    additions: tuple[str, ...] = ()


def stock_rules() -> Iterator[SheetRules]:
    """The default rules, then samples for the skills that those have no use for."""
    usual = classic()
    yield SheetRules(_("Default rules"), usual)
    name = _("Default rules, with these sample rules added")
    premiums = {name: str(PREMIUMS[name].usual_odds) for name in COMMON_PREMIUMS}
    house = House.from_mapping(usual.to_mapping() | premiums)
    yield SheetRules(name, house, tuple(premium_lines(house.rules)))
    side_bets = Rules(side_bets=SIDE_BETS).to_mapping()["side_bets"]
    house = House.from_mapping(usual.to_mapping() | {"side_bets": side_bets})
    pay_tables = side_bet_lines(house.rules).items()
    lines = (
        labelled(str(wager_name(house.rules, bet)), list_text(pays)) for bet, pays in pay_tables
    )
    yield SheetRules(name, house, tuple(lines))
    house = House.from_mapping(usual.to_mapping() | {"bettors_per_spot": BETTORS.most})
    yield SheetRules(name, house, (house_lines(house)["bettors_per_spot"],))


def house_of(file: RulesFile) -> House:
    """Also for a game that no live table can deal. Raises BlackjackError if it allows no bet."""
    try:
        return file.house()
    except BlackjackError:
        rules, chip = file.rules, file.rules.smallest_chip
        wide = limits_for(rules, chip)
        least = wide.least + -wide.least % chip
        most = min(wide.most, LARGEST_STAKE) // chip * chip
        if not 0 < least <= most:
            raise
    rules = replace(rules, min_bet=least, max_bet=most)
    limits = limits_for(rules, chip)
    side_limits = dict.fromkeys(rules.side_bets, limits)
    return House(rules, limits, bet_step=chip, side_bet_limits=side_limits, chips=chips_for(chip))
