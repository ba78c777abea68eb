"""Rounds with backers and a house's own side bets, from their written form."""

from tables.blackjack.side_bets.published import PUBLISHED
from tables.blackjack.side_bets.written import SIDE_BET_TABLES
from tests.fixtures import house_with
from trainer.seat.grading import ahead
from trainer.seat.planning.exercises import plan_for
from trainer.seat.position import Position


def published(*names):
    return SIDE_BET_TABLES.write({name: PUBLISHED[name] for name in names})


HOUSE = house_with(bettors_per_spot=3, side_bets=published("dealer_bust"))
_ON_A_BUST = {"side_bets": {"dealer_bust": "5"}}
# Spot 1 splits and doubles, spot 2 busts, and the dealer busts with three cards.
SPLIT_AND_DOUBLE = {
    "cards": "8S TC 6D 8H 6S TH 3C 9D TD KC 9S",
    "spots": [
        {
            "bet": "25",
            "actions": ["split", "double", "stand"],
            **_ON_A_BUST,
            "behind": [
                {"bet": "10", "answers": ["match", "decline"], **_ON_A_BUST},
                {"bet": "15", "answers": ["second"]},
            ],
        },
        {"bet": "20", "actions": ["hit"], **_ON_A_BUST, "behind": [{"bet": "30"}]},
    ],
}

FULL_HOUSE = house_with(
    bettors_per_spot=3,
    dealer_22="push",
    peek_under="never",
    shuffler="continuous",
    side_bets=published("dealer_bust", "twenty", "suited_two", "match_up_card"),
)


def _bettor(bet, *side_bets, **more):
    return {"bet": str(bet), "side_bets": dict.fromkeys(side_bets, "5"), **more}


SEVEN_SPOTS = {
    "cards": "TS 8S 6H AS 9D 7C TH AD  QS 8D 5C KD 9S 7D 6D 5S 8H 3S TD 2H 9H TC 9C 2C JD KH 6C QD",
    "spots": [
        _bettor(
            35,
            *FULL_HOUSE.rules.side_bets,
            actions=["stand"],
            insurance="15",
            behind=[_bettor(10, "dealer_bust", "twenty", insurance="5"), _bettor(65)],
        ),
        _bettor(
            25,
            "dealer_bust",
            actions=["split", "split", "double", "hit", "stand", "stand"],
            behind=[
                _bettor(15, answers=["match", "match", "match"]),
                _bettor(40, "dealer_bust", answers=["match", "second"]),
            ],
        ),
        _bettor(
            65,
            actions=["double"],
            behind=[_bettor(30, answers=["match"]), _bettor(135, answers=["decline"])],
        ),
        _bettor(15, behind=[_bettor(20, even_money=True)]),
        _bettor(115, "dealer_bust", actions=["stand"]),
        _bettor(
            10,
            actions=["split", "stand", "stand"],
            behind=[_bettor(5, answers=["first"])],
        ),
        _bettor(50, "dealer_bust", actions=["surrender"], insurance="25"),
    ],
}


def tables_of(house, written):
    """The table at each point of the round."""
    start = Position.start(house, plan_for(house, written))
    return [start, *(position for _duty, position in ahead(start))]
