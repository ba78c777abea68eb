"""The engine's settings, and the entries that put them before people."""

import pytest

from tables.blackjack.formats.kinds import Choice, Keyed
from tables.blackjack.house.house_rules import ALL_SETTINGS
from tables.blackjack.house.routines import Routine
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import GAME_SETTINGS
from tables.houserules.settings.entries import BLOCKS, SETTINGS
from tables.wording.rules import house_lines
from tests.fixtures import house_with
from tests.setting_values import CHOICES


def keys_in(table):
    for key, kind in table.kinds.items():
        if isinstance(kind, Keyed):
            yield from (f"{key}.{inner}" for inner in keys_in(kind))
        else:
            yield key


def test_every_setting_of_the_engine_has_one_entry():
    entered = [setting.key for block in BLOCKS for setting in block.settings]
    # These are lists, whose blocks have rows in place of settings.
    lists = ["chips", *(f"procedure.checklists.{routine}" for routine in Routine)]
    assert sorted([*entered, *lists]) == sorted(keys_in(ALL_SETTINGS))


def test_every_value_of_a_choice_has_words():
    for setting in SETTINGS.values():
        if isinstance(setting.kind, Choice):
            assert tuple(setting.words) == setting.kind.values, setting.key


def test_every_setting_of_the_game_has_an_effect_on_the_edge():
    apart = {"min_bet", "max_bet", "smallest_chip", "rounding", "side_bets"}
    apart |= {"spots", "bettors_per_spot"}
    with_effect = {key for key, setting in SETTINGS.items() if setting.effect}
    assert with_effect == GAME_SETTINGS.kinds.keys() - apart


@pytest.mark.parametrize("key", [key for key, setting in SETTINGS.items() if setting.effect])
def test_players_are_told_of_whatever_moves_the_edge(key):
    around = {"peek_under": "ace", "triple_seven": "3:1"}
    value = house_with(**around).to_mapping().get(key)
    if key in CHOICES:
        values = CHOICES[key]
    elif isinstance(value, int):
        values = [value, not value if isinstance(value, bool) else value - 1]
    else:
        values = [None if key in PREMIUMS else value, "7:3"]
    told = {str(house_lines(house_with(**around | {key: each}))) for each in values}
    assert len(told) == len(values)
