import io
import json
import random
import re
from dataclasses import replace

import pytest

from tables.blackjack.house.house_rules import CALLS, HOUSE_SETTINGS, House
from tables.blackjack.side_bets.published import PUBLISHED
from tables.houserules.defaults import classic
from tables.houserules.export import to_toml
from tables.houserules.presets import all_presets, preset, true_note
from tables.lib.file_readers import read_rules_file
from tables.odds.analysis import analyse
from tables.wording import names
from tables.wording.advice import warnings_for
from tables.wording.names import limits_text
from tests.processes import ROOT
from tests.tables.blackjack.brute_force import debts
from tests.tables.houserules.random_houses import random_settings

FILES = sorted((ROOT / "tables/houserules/preset_files").glob("*.toml"))
DOC = (ROOT / "docs/rules-files.md").read_text(encoding="utf-8")
RELEASED_NOTES = json.loads(
    (ROOT / "tests/tables/houserules/released_notes.json").read_text(encoding="utf-8")
)
AWKWARD = ["\\", "'\\'", '\\"', "\\1", '"""', "a\r\nb\0", " TRUE ６ # ", "表ソ🂡", "\ufeff", "£", ""]
each_preset = pytest.mark.parametrize("slug", [file.stem for file in FILES])


def read(text):
    return read_rules_file(io.BytesIO(text.encode()))


def test_every_file_is_offered_with_its_own_translatable_name_and_note():
    files = {path.stem: read(path.read_text(encoding="utf-8")) for path in FILES}
    offered = {each.slug: (each.name, each.note) for each in all_presets()}
    assert offered == {slug: (file.name, file.note) for slug, file in files.items()}
    assert {file.name for file in files.values()} == set(names._BUILT_IN_NAMES)


def test_the_classic_preset_is_an_empty_rules_file_with_a_bet_step():
    assert classic() == read("").house()


def test_the_ace_only_preset_has_the_published_dealer_bust():
    assert preset("ace-only-peek").house.rules.side_bets["dealer_bust"] == PUBLISHED["dealer_bust"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_released_presets_note_stays_only_while_it_is_true(language):
    notes = RELEASED_NOTES[language]
    japan, premium = preset("japan").house, preset("premium-hands").house
    assert japan.rules.bettors_per_spot == 3
    as_released = replace(japan, rules=replace(japan.rules, bettors_per_spot=1))
    assert true_note(f"{notes['japan']}\nAsk Pat.", as_released) == "Ask Pat."
    assert true_note(notes["premium-hands"], premium) == notes["premium-hands"]
    assert true_note(notes["premium-hands"], replace(premium, burn=2)) == ""


@each_preset
def test_every_payout_is_built_from_the_chips_without_rounding(slug):
    house = preset(slug).house
    for _, odds, stakes in debts(house):
        for stake in stakes:
            owed = stake * odds.ratio
            assert sum(pile.amount for pile in house.chips.stack(int(owed))) == owed
    assert warnings_for(house) == []


@each_preset
def test_the_edge_is_as_documented_and_only_the_promotion_favours_the_player(slug):
    _, name, note, house = preset(slug)
    edge = analyse(house.rules).house_edge_percent
    assert (edge < 0) == (slug == "premium-hands") == ("favours the player" in note)
    [row] = re.findall(rf"^\| {name} \|.*", DOC, re.MULTILINE)
    assert f"| {edge:.2f}% |".replace("-", "−") in row
    assert limits_text(house.limits.least, house.limits.most) in row


def test_the_manual_names_every_key_and_call_and_its_example_is_read():
    assert [key for key in (*HOUSE_SETTINGS.kinds, *CALLS) if f"`{key}`" not in DOC] == []
    example = "".join(re.findall(r"```toml\n(.*?)```", DOC, re.DOTALL))
    assert read(example).house().calls == {"no_more_bets": "Bets are closed"}


@pytest.mark.parametrize("seed", range(44))
def test_any_house_survives_export(seed):
    dice, awkward = random.Random(seed), AWKWARD[seed % len(AWKWARD)]
    settings = random_settings(dice) | {
        "currency": dice.choice(["", "¥", "\\", "'\\'", "HK$", "円"]),
        "calls": dict.fromkeys(dice.sample(CALLS, seed % 3), 'Say "TRUE" \\1'),
        "turn_seconds": dice.randint(5, 600),
    }
    house = House.from_mapping(settings)
    file = read(to_toml(awkward, house, note=awkward * 2))
    assert (file.name, file.note, file.house()) == (awkward, awkward * 2, house)
