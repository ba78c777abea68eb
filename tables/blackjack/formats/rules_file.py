"""A house's rules as a TOML file. docs/rules-files.md defines the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..house.defaults import chips_for, limits_for
from ..house.house_rules import (
    HOUSE_SETTINGS,
    LARGEST_STAKE,
    USUAL_BURN,
    USUAL_PENETRATION,
    House,
    apart,
    check_step,
)
from ..money import format_amount, parse_amount
from ..options import check_stake
from ..reading import at
from ..rules import Rules
from .hints import ABOUT
from .tidy_settings import tidy_settings
from .typed_toml import parse_toml

MOST_KILOBYTES = 64


@dataclass(frozen=True, slots=True)
class RulesFile:
    """`settings` holds only the keys that the file gives, apart from its name and note."""

    name: str
    note: str
    settings: Mapping[str, object] = field(hash=False)
    rules: Rules
    burn: int
    penetration: int

    def house(self) -> House:
        """Raises BlackjackError for a game that no live table can deal."""
        rules = self.rules
        step_key = "bet_step" if "bet_step" in self.settings else "smallest_chip"
        step = parse_amount(self.settings.get(step_key, format_amount(rules.smallest_chip)))
        # First, so that no fault is blamed on a value that the file left out.
        for key, amount in ((step_key, step), ("max_bet", rules.max_bet or step)):
            with at(key):
                check_stake(rules, amount, None, LARGEST_STAKE)
                check_step(amount, step)
        limits = limits_for(rules, step)
        left_out = {
            "min_bet": format_amount(limits.least),
            "max_bet": format_amount(limits.most),
            "chips": chips_for(rules.smallest_chip).to_list(),
        }
        return House.from_mapping({**left_out, **self.settings})


def parse_rules(written: str, *, may_be_shift_jis: bool = False) -> RulesFile:
    """Raises BlackjackError."""
    settings = tidy_settings(parse_toml(written, may_be_shift_jis=may_be_shift_jis))
    about = ABOUT.read({key: settings.pop(key, "") for key in ABOUT.kinds})
    of_game, of_house = apart(settings)
    rules, own = Rules.from_mapping(of_game), HOUSE_SETTINGS.read(of_house)
    file = RulesFile(
        **about,
        settings=settings,
        rules=rules,
        burn=own.get("burn", USUAL_BURN),
        penetration=own.get("penetration", USUAL_PENETRATION),
    )
    # A game alone may pass a live table's bounds. A house's keys must also fit one another.
    if own:
        file.house()
    return file
