"""The page on the rules says what the engine does."""

import json
import re
import tomllib
from pathlib import Path

from tables.blackjack.house.house_rules import House
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.side_bets.written import CONDITIONS
from tests.setting_values import CHOICES

PAGE = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_every_setting_is_listed_with_its_default():
    section = PAGE.partition("## Settings")[2].partition("## Side bets")[0]
    listed = dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", section, re.MULTILINE))
    defaults = Rules().to_mapping()
    off = {*PREMIUMS, "min_bet", "max_bet", "side_bets"}
    assert set(listed) == set(defaults) | off
    for key in set(listed) - off:
        assert listed[key] == f"`{json.dumps(defaults[key])}`"
    assert all(f"`{json.dumps(word)}`" in section for words in CHOICES.values() for word in words)


def test_every_pay_line_is_listed():
    assert all(f"| `{line}` |" in PAGE for bet in SIDE_BETS.values() for line in bet.pay_table)


def test_the_example_table_can_be_dealt():
    house = House.from_mapping(tomllib.loads(example("toml")))
    assert (house.rules.decks, house.side_bet_limits["pairs"].most) == (2, 2_500)


def test_every_condition_is_listed_and_the_house_built_example_can_be_read():
    section = PAGE.partition("### A house's own")[2]
    assert all(f"`{key}`" in section for key in CONDITIONS)
    written = re.search(r"```toml\n(.*?)```", section, re.DOTALL)[1]
    assert len(Rules.from_mapping(tomllib.loads(written)).side_bets["bust"].lines) == 3
