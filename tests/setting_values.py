"""The values that settings can have, from the engine's own entries, so a new one is drawn too."""

from tables.blackjack.formats.kinds import Choice, Flag, WholeNumber
from tables.blackjack.house.conduct import PROCEDURE_SETTINGS
from tables.blackjack.rules import GAME_SETTINGS


def _choices(table):
    return {key: table.kinds[key].values for key in table.keys_of(Choice)}


CHOICES = _choices(GAME_SETTINGS)
PROCEDURE_CHOICES = _choices(PROCEDURE_SETTINGS)


def plain_values(dice, table, chance_of_true=0.5):
    """A value for each flag, choice and whole number."""
    numbers = {key: table.kinds[key] for key in table.keys_of(WholeNumber)}
    return {
        **{key: dice.random() < chance_of_true for key in table.keys_of(Flag)},
        **{key: dice.choice(values) for key, values in _choices(table).items()},
        **{key: dice.randint(kind.least, kind.most) for key, kind in numbers.items()},
    }
