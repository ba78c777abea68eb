"""Rules, tables and stacked shoes for any test."""

import pytest
from django.db import models

from tables.blackjack import shoe
from tables.blackjack.cards import parse_cards
from tables.blackjack.house.house_rules import House
from tables.houserules.models import RuleVersion
from tables.houserules.versions import create_rule_set
from tables.live.management import open_table
from tables.live.state import TableState
from tables.models import Table
from tests.players import Player
from trainer.school.models import SchoolClass

PREMIUMS = {"five_under": "1:1", "six_seven_eight": "2:1", "triple_seven": "3:1"}
SIDE_BETS = {
    "side_bets": {
        "pairs": {"any": "6:1", "same_color": "12:1", "suited": "25:1"},
        "three_card": {
            "flush": "5:1",
            "straight": "10:1",
            "trips": "30:1",
            "straight_flush": "40:1",
            "suited_trips": "100:1",
        },
    },
    "side_bet_limits": {"pairs": {"min": 1, "max": 50}, "three_card": {"min": 1, "max": 50}},
}
# Two of them have names that stand for other things too.
FOUR_SIDE_BETS = {
    "side_bets": {
        "pairs": {"any": "11:1"},
        "double": {
            "title": "Dealer goes <over> the top, 100%",
            "cards": "dealer",
            "lines": [{"name": "Over 21", "pays": "2:1", "total": [22, 26]}],
        },
        "bet": {
            "title": "幸運の二十とクイーン",
            "cards": "two",
            "lines": [
                {"pays": "50:1", "total": 20, "dealer_blackjack": True},
                {"pays": "4:1", "total": 20},
            ],
        },
        "hand": {"cards": "two_and_up", "lines": [{"pays": "3:1", "matches": 1}]},
    }
}


def house_with(**settings):
    return House.from_mapping({"min_bet": "5", "max_bet": "500", **settings})


def class_under(rule_set, instructor, name="Spring"):
    return SchoolClass.objects.create(
        name=name, instructor=instructor, rule_set=rule_set, rule_version=rule_set.current
    )


@pytest.fixture
def make_rule_set(db):
    def make_rule_set(name="Test rules", **settings):
        return create_rule_set(name, house_with(**settings))

    return make_rule_set


@pytest.fixture
def make_class(instructor, make_rule_set):
    def make_class(name="Spring intake", teacher=instructor, **settings):
        rule_set = make_rule_set(f"Rules of {name}", **settings)
        return class_under(rule_set, teacher, name)

    return make_class


@pytest.fixture
def make_table(make_rule_set):
    def make_table(name="Test table", **settings):
        # Long clocks, so that a slow machine times nobody out.
        rule_set = make_rule_set(f"Rules of {name}", **settings)
        return open_table(Table(name=name, rule_set=rule_set, bet_seconds=600, turn_seconds=600))

    return make_table


@pytest.fixture
def table(make_table):
    return make_table()


@pytest.fixture
def stack(monkeypatch):
    """`stack(table, "AS 9H")` makes those the next cards dealt, by patching this process."""
    shuffled, stacked = shoe.shoe_order, {}

    def shoe_order(seed, decks):
        return stacked.get(seed) or shuffled(seed, decks)

    def stack(table, cards):
        table.refresh_from_db()
        house, seed = table.rules.house, bytes.fromhex(table.shoe.seed)
        order, top = shoe_order(seed, house.rules.decks), table.shoe.position
        wanted, rest = parse_cards(cards), list(order[top:])
        for card in wanted:
            rest.remove(card)
        burn = TableState.read(table.pk).next_shoe.to_burn
        stacked[seed] = (*order[:top], *rest[:burn], *wanted, *rest[burn:])

    monkeypatch.setattr(shoe, "shoe_order", shoe_order)
    return stack


@pytest.fixture
def player(sign_in):
    return lambda user, table: Player(sign_in(user), user, table)


def damage(version, document):
    models.QuerySet(RuleVersion).filter(pk=version.pk).update(document=document)


@pytest.fixture
def rule_set(make_rule_set):
    return make_rule_set()
