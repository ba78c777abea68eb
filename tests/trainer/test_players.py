from random import Random

import pytest

from tables.blackjack.cards import DECK
from tables.blackjack.moves import Act, Action, Answer, Bet
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.shoe import Shoe
from tests.fixtures import house_with
from trainer.dealing.players import SENSIBLE, TIMID, WILD, Player
from trainer.drills.rounds import deal_to


def first_moves(hand, up_card, style, actions=tuple(Action), **rules):
    """What the player does first, over many tries: an action, or an offer that is taken."""
    house, script = house_with(**rules), Script.of(up_card + "7", SpotScript([hand]))
    player = Player(house, Random(0), style, actions)
    firsts = set()
    for _ in range(30):
        log = script.play(house.start(Shoe(DECK)), [Bet(1, 1000)], player.decide).log
        made = next(m for m in log if isinstance(m, Act) or (isinstance(m, Answer) and m.accept))
        firsts.add(made.action if isinstance(made, Act) else made.offer)
    return firsts


@pytest.mark.parametrize(
    ("hand", "up_card", "sensible", "timid", "wild"),
    [
        ("T5", "8", {"hit"}, {"stand"}, {"hit", "stand"}),
        ("T6", "K", {"surrender"}, {"surrender"}, {"hit", "stand"}),
        ("88", "8", {"split"}, {"stand"}, {"split"}),
        ("KQ", "6", {"stand"}, {"stand"}, {"split", "stand"}),
        ("65", "9", {"double"}, {"hit"}, {"double", "hit"}),
        ("K9", "A", {"insurance", "stand"}, {"insurance", "stand"}, {"insurance", "stand"}),
    ],
)
def test_each_style_has_its_habits(hand, up_card, sensible, timid, wild):
    styles = (SENSIBLE, TIMID, WILD)
    assert [first_moves(hand, up_card, style) for style in styles] == [sensible, timid, wild]


def test_a_habit_that_the_rules_or_the_drill_bar_gives_way_to_the_next():
    assert first_moves("88", "9", SENSIBLE, max_split_hands=1) == {"hit"}
    assert first_moves("65", "5", SENSIBLE, actions=[Action.HIT]) == {"hit"}


def test_only_a_hand_that_would_be_surrendered_is_surrendered_early():
    assert first_moves("T4", "K", TIMID, surrender="early") == {"early_surrender"}
    assert first_moves("T9", "K", TIMID, surrender="early") == {"stand"}


def test_with_no_hole_card_the_dealers_second_card_waits_for_the_dealer():
    player = Player(house_with(hole_card="none"), Random(0))
    round = deal_to(player, [Bet(1, 1000)], {1: ("2", "3"), 0: ("9", "K")})
    assert len(round.spot(1).hands[0].cards) > 2
    assert [card.rank for card in round.dealer] == ["9", "K"]
