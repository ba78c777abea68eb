"""Briefings on many changes at once."""

from random import Random

import pytest

from tables.blackjack.errors import BlackjackError
from tables.blackjack.house.house_rules import House
from tests.tables.houserules.random_houses import random_settings
from tests.trainer.houses import HEAPS, HOUSES, TINY_CHIPS, random_house

from .replaying import checked_briefing

ODD_HOUSES = {**HOUSES, **HEAPS, "tiny": TINY_CHIPS}


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(60))
def test_a_few_settings_at_once(seed):
    dice, before = Random(seed), random_house(seed)
    own, other = before.to_mapping(), random_house(seed + 1000).to_mapping()
    differing = sorted(key for key in own | other if own.get(key) != other.get(key))
    for _ in range(20):
        taken = {key: other.get(key) for key in dice.sample(differing, 4)}
        try:
            after = House.from_mapping(own | taken)
        except BlackjackError:
            continue
        assert checked_briefing(before, after, seed)[0]
        return
    pytest.fail("no four of the settings make a house")


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_any_two_houses_that_the_editor_takes(seed):
    dice = Random(seed)
    before, after = (House.from_mapping(random_settings(dice)) for _ in range(2))
    changes, questions = checked_briefing(before, after, seed)
    assert len(questions) >= sum(change.is_asked for change in changes) > 10


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", sorted(ODD_HOUSES.keys() - {"classic"}))
def test_from_the_classic_rules_and_back(name):
    classic, other = HOUSES["classic"], ODD_HOUSES[name]
    assert checked_briefing(classic, other)[1]
    assert checked_briefing(other, classic)[1]
