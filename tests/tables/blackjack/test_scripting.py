from collections import Counter
from random import Random

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, TENS, format_cards, parse_cards
from tables.blackjack.moves import Act, Action, Bet, Offer
from tables.blackjack.rules import Rules
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import Outcome


def played(script, cards=DECK, **rules):
    start = dealer.start(Rules.from_mapping(rules), Shoe(cards))
    return script.play(start, [Bet(spot, 1000) for spot in script.spots])


def ranks(cards):
    return "".join(card.rank for card in cards)


@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_every_hand_gets_its_cards_whatever_the_order_of_the_deal(hole_card):
    split = SpotScript(["83T", "82A", "8K"], doubled=0)
    script = Script("6T5", {2: split, 5: SpotScript(["T45"])})
    round = played(script, hole_card=hole_card)
    assert [ranks(hand.cards) for spot in round.spots for hand in spot.hands] == [
        *split.hands,
        "T45",
    ]
    assert [hand.doubled for hand in round.spot(2).hands] == [True, False, False]
    assert ranks(round.dealer) == "6T5"
    assert script.was_followed(round)
    assert Counter(round.shoe.cards) == Counter(DECK)


def test_exact_cards_reach_their_own_hands_through_a_resplit():
    hands = ["8S KD", "8H 9C", "8D TC"]
    round = played(Script.of(parse_cards("7D JC"), SpotScript([*map(parse_cards, hands)])))
    assert [format_cards(hand.cards) for hand in round.spot(1).hands] == hands


@pytest.mark.parametrize(
    ("spot", "rules"),
    [
        (SpotScript(["8K", "89"]), {"max_split_hands": 1}),
        (SpotScript(["53T"], doubled=0), {"double_on": "10-11"}),
        (SpotScript(["T6"], surrenders=True), {"surrender": "none"}),
        (SpotScript(["T562"]), {}),
        (SpotScript(["22222"]), {"decks": 1}),
    ],
)
def test_a_script_that_the_rules_or_the_shoe_cannot_give_is_not_followed(spot, rules):
    script = Script.of("T9", spot)
    round = played(script, DECK[::-1], **rules)
    assert round.is_over
    assert not script.was_followed(round)


@pytest.mark.parametrize(
    ("spot", "surrender", "net"),
    [
        (SpotScript(["T6"], surrenders=True), "early", -500),
        (SpotScript(["T6"], surrenders=True), "late", -1000),
        (SpotScript(["T6"], accepts=Offer.INSURANCE), "early", 0),
        (SpotScript(["AK"], accepts=Offer.EVEN_MONEY), "early", 1000),
    ],
)
def test_a_spot_takes_only_the_offer_of_its_script(spot, surrender, net):
    assert played(Script.of("AQ", spot), surrender=surrender).spot(1).net == net


def test_choices_that_the_script_leaves_go_to_the_player():
    script = Script.of("T9", SpotScript(["T6K"], hits=False))
    start = dealer.start(Rules(), Shoe(DECK))
    round = script.play(start, [Bet(1, 1000)], lambda round, choice: Act(1, Action.HIT))
    assert round.spot(1).hands[0].outcome is Outcome.BUST
    assert played(script).spot(1).hands[0].outcome is Outcome.LOSE


def test_a_wanted_card_leaves_the_next_ones_to_chance():
    shoes = (tuple(Random(seed).sample(DECK, len(DECK))) for seed in range(300))
    up_cards = [played(Script.of((), SpotScript([[TENS]])), shoe).up_card for shoe in shoes]
    # 15 of the 51 cards that are left count 10. A search from the top would give about 27.
    assert 65 < sum(card.points == 10 for card in up_cards) < 112
