"""Rules and tables for any test."""

import pytest

from tables.blackjack.house import House
from tables.houserules.versions import create_rule_set


def house_with(**settings):
    return House.from_mapping({"min_bet": "5", "max_bet": "500", **settings})


@pytest.fixture
def make_rule_set(db):
    def make_rule_set(name="Test rules", **settings):
        return create_rule_set(name, house_with(**settings))

    return make_rule_set
