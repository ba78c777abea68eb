import json
import random

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.formats import written
from tables.blackjack.formats.transcript import transcribe
from tables.blackjack.moves import Act, Action, Answer, Bet, Offer, Withdraw
from tables.blackjack.rules import Rules
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS, Void, VoidReason
from tests.tables.blackjack.random_play import random_round

STAND = Act(4, Action.STAND)


def played(*moves):
    return dealer.play(dealer.start(Rules(), Shoe(parse_cards("TS 9H TD 9C 2C"))), *moves)


def test_a_plain_round_names_no_rules_and_no_spare_card():
    assert transcribe(played(Bet(4, 2500), CLOSE_BETS, STAND)) == {
        "cards": "TS 9H TD 9C",
        "spots": [{"bet": "25", "actions": ["stand"]}],
    }


def test_a_burned_card_a_withdrawn_bet_and_a_declined_offer_are_left_out():
    settings = {"double_for_less": True, "side_bets": {"pairs": {"any": "6:1"}}}
    shoe = Shoe(parse_cards("KC 5S 6S AH 6D 5D 7C 9H 9S"), to_burn=1)
    round = dealer.play(
        dealer.start(Rules.from_mapping({"decks": 6, **settings}), shoe),
        *(Bet(6, 500, {"pairs": 100}), Withdraw(6), Bet(6, 2000)),
        *(Bet(2, 1000, {"pairs": 150}), CLOSE_BETS),
        *(Answer(6, Offer.INSURANCE, True), Answer(2, Offer.INSURANCE, False)),
        *(Act(2, Action.DOUBLE, 750), Act(6, Action.DOUBLE)),
    )
    assert transcribe(round) == {
        "rules": settings,
        "cards": "5S 6S AH 6D 5D 7C 9H 9S",
        "spots": [
            {"bet": "10", "side_bets": {"pairs": "1.5"}, "actions": ["double 7.5"]},
            {"bet": "20", "insurance": "10", "actions": ["double"]},
        ],
    }


@pytest.mark.parametrize("ending", [[], [Void(VoidReason.CALLED_OFF)]], ids=["in play", "void"])
def test_a_round_that_was_not_played_out_has_no_written_form(ending):
    with pytest.raises(ValueError, match="written form"):
        transcribe(played(Bet(4, 2500), CLOSE_BETS, *ending))


def test_random_rounds_settle_alike_from_their_written_form():
    rng, keys = random.Random(3), set()
    for _ in range(100):
        round = random_round(rng, decks=8)[-1]
        line = transcribe(round)
        cards = line["cards"].split()
        # The random shoe favours some ranks beyond what real decks hold.
        if max(map(cards.count, cards)) <= 8:
            again = written.settle(written.parse_line(json.dumps(line)))
            assert (again.rules, written.result_of(again)) == (
                round.rules,
                written.result_of(round),
            )
            keys.update(*line["spots"])
    assert keys == {"bet", "side_bets", "actions", "behind", *Offer}
