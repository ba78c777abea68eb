import random
from dataclasses import fields

import pytest

from tables.blackjack.house.house_rules import House
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.houserules.models import RuleSet
from tables.houserules.presets import preset
from tables.houserules.versions import create_rule_set
from tests.tables.houserules.random_houses import random_settings

from .pages import NEW, Editor, edit_url


def saved(name):
    return RuleSet.objects.get(name=name).current.house


def test_the_page_has_a_control_for_every_setting_of_the_engine(editor):
    settings = {each.name for each in (*fields(Rules), *fields(House))} - {"rules", "limits"}
    assert settings <= {name.split("-")[0] for name in editor.names}
    assert {
        f"side_bets-{bet}-{line}" for bet in SIDE_BETS for line in SIDE_BETS[bet].pay_table
    } <= editor.names


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(10))
def test_any_rules_survive_the_form(boss, seed):
    house = House.from_mapping(random_settings(random.Random(seed)))
    original = create_rule_set("Original", house)

    Editor(boss, f"{NEW}?from={original.pk}").save(name="Copy")
    assert saved("Copy") == house

    assert Editor(boss, edit_url(original)).save().redirect_chain
    assert original.versions.count() == 1


def test_a_new_set_starts_from_the_classic_preset(boss, admin):
    Editor(boss, NEW).save(name="  High   limit ")
    assert saved("High limit") == preset("classic").house
    assert RuleSet.objects.get().current.saved_by == admin


def test_premiums_come_on_at_their_usual_odds(editor):
    editor.save({f"{name}-on": True for name in PREMIUMS})
    usual = {name: premium.usual_odds for name, premium in PREMIUMS.items()}
    assert saved("Main floor").rules.premiums == usual


def test_side_bets_come_on_at_their_usual_odds_and_the_tables_limits(editor):
    editor.save({"pairs-on": True, "three_card-on": True, "side_bet_limits-pairs-max": "50"})
    written = saved("Main floor").to_mapping()
    assert {bet: " ".join(lines.values()) for bet, lines in written["side_bets"].items()} == {
        "pairs": "6:1 12:1 25:1",
        "three_card": "5:1 10:1 30:1 40:1 100:1",
    }
    assert written["side_bet_limits"] == {
        "pairs": {"min": "5", "max": "50"},
        "three_card": {"min": "5", "max": "500"},
    }


def test_what_is_switched_off_is_not_read(editor):
    editor.save({"five_under": "junk", "side_bet_limits-pairs-min": "junk"}, decks=2)
    assert saved("Main floor").rules.decks == 2
    assert saved("Main floor").rules.five_under is None


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    "typed", ["６：５", " 6 : 5 ", "6 to 5", "6 TO 5", "6/5", "6対5", "６　対　５"]
)
def test_odds_as_people_type_them(editor, typed):
    editor.save(blackjack_pays=typed)
    assert str(saved("Main floor").rules.blackjack_pays) == "6:5"


def test_numbers_as_people_type_them(editor):
    editor.save(max_bet="１，０００", penetration="８０％")
    assert (saved("Main floor").limits.most, saved("Main floor").penetration) == (100_000, 80)


def test_chips_are_added_and_removed_in_any_order(editor):
    editor.save({"chips-3-value": "", "chips-12-value": "10", "chips-12-color": "#0000FF"})
    chips = saved("Main floor").chips
    assert chips.values[:5] == (50, 100, 500, 1000, 2500)
    assert chips.chips[3].color == "#0000ff"
