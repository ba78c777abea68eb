"""The houses that every skill is tried under, and seeded questions from them."""

from random import Random

from tables.houserules.presets import all_presets
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from trainer.drills.course import Course


def chip_set(*values):
    return [{"value": str(value), "color": "#336699"} for value in values]


PRESETS = {preset.slug: preset.house for preset in all_presets()}
HOUSES = PRESETS | {
    "everything": house_with(
        **PREMIUMS,
        **SIDE_BETS,
        surrender="early",
        double_for_less=True,
        resplit_aces=True,
        hit_split_aces=True,
        rounding="up",
        currency="$",
        procedure={"pay_order": "losers_first", "surrender_signal": "spoken"},
    ),
    "bare": house_with(
        decks=1,
        blackjack_pays="4:3",
        max_split_hands=1,
        double_on="10-11",
        surrender="none",
        insurance=False,
        even_money=False,
        smallest_chip="5",
        max_bet="20",
        chips=chip_set(5),
    ),
}


def questions_of(skill, house, each=12):
    """Seeded questions of every kind that the house allows."""
    course, random = Course(house), Random(skill.name)
    for kind in course.kinds(skill):
        for _ in range(each):
            yield course.ask(skill, kind, random)
