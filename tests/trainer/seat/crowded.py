"""A full table with every side bet, insurance, a four-way split, doubles and a long hand."""

from dataclasses import replace

from django.template.loader import render_to_string

from tables.blackjack.house.house_rules import House
from tests.fixtures import SIDE_BETS, house_with
from tests.trainer.houses import chip_set
from tests.trainer.seat.plans import plan_of
from trainer.seat.grading import ahead
from trainer.seat.places import Place
from trainer.seat.position import Position
from trainer.seat.scene import scene_of

HOUSE = house_with(max_split_hands=4, five_under="1:1", side_bets=SIDE_BETS["side_bets"])
NAMES = dict(enumerate(["Ada", "Maximilian the Great", "さくら", "Kenji", "Ines", "Bo", "Li"], 1))
CARDS = (
    "TS 8S 6H 2C 9D 7C AH AD "
    "9H 8D 5C 3D 9S TD KC 7S "
    "8H 8C 3S TH 2H 5D 9C TC JD "
    "KH 2D 4S 7H TS QD 4C 4D 4H"
)
BETS = {1: "185", 2: "35", 3: "65", 4: "290", 5: "15", 6: "40", 7: "135"}
DECISIONS = [
    *((spot, "insurance") for spot in (1, 3, 6)),
    *((2, action) for action in [*["split"] * 3, "double", "hit", *["stand"] * 3]),
    (3, "double"),
    *[(4, "hit")] * 3,
]


def tables():
    """The table at each point of the round."""
    plan = plan_of(HOUSE, CARDS, BETS, *DECISIONS)
    beside = {
        Place(spot, str(bet)): HOUSE.chips.stack(700)
        for spot in BETS
        for bet in HOUSE.rules.side_bets
    }
    start = Position.start(HOUSE, replace(plan, stakes={**plan.stakes, **beside}))
    return [start, *(position for _duty, position in ahead(start))]


YEN = House.from_mapping(
    {
        "min_bet": 1000,
        "max_bet": 1_000_000,
        "smallest_chip": 50,
        "currency": "¥",
        "chips": chip_set(50, 100, 500, 1000, 5000, 10_000),
        "hole_card": "none",
        "surrender": "late",
        "procedure": {"surrender_signal": "spoken"},
    }
)


def yen_tables(house=YEN):
    """Long figures, with even money, surrenders, a heap, and insurance that stays out."""
    plan = plan_of(
        house,
        "TS 8S AH TC 9D 5C TH AD  6H 8D KC 6D 2S 6C 5D  AS 9C 3S TD KD 7H",
        {1: "125000", 2: "100000", 3: "15000", 4: "26000", 5: "1000000", 6: "35000", 7: "10000"},
        (3, "even_money"),
        *((spot, "insurance") for spot in (1, 2, 5)),
        *[(1, "surrender"), (2, "split"), (2, "stand"), (2, "stand"), (4, "surrender")],
        *[(5, "double"), (6, "hit"), (6, "stand"), (7, "hit")],
    )
    start = Position.start(house, plan)
    return [start, *(position for _duty, position in ahead(start))]


def felt_of(position, is_guided=False, **more):
    names = {spot.number: NAMES[spot.number] for spot in position.round.spots}
    scene = scene_of(position, names, is_guided=is_guided)
    return render_to_string(
        "trainer/seat/felt.html", {"scene": scene, "house": position.house} | more
    )
