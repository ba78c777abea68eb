"""The houses that every skill is tried under, and seeded questions from them."""

from functools import cache
from random import Random

from tables.houserules.presets import all_presets
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from trainer.drills.course import Course, all_skills
from trainer.drills.skill import Group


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
TINY_CHIPS = house_with(
    smallest_chip="0.01", min_bet="0.05", max_bet="0.08", chips=chip_set("0.01", "0.05")
)
# Far more chips of one colour than a tray holds. The second is as far as the rules can go.
HEAPS = {
    "high limits": house_with(min_bet="10000", max_bet="1000000"),
    "one tiny chip": house_with(
        min_bet="999999999",
        max_bet="1000000000",
        smallest_chip="0.01",
        chips=chip_set("0.01"),
        blackjack_pays="10000:1",
        six_seven_eight="10000:1",
        side_bets={"pairs": {"any": "10000:1"}},
    ),
    "long odds": house_with(
        max_bet="1000000000",
        chips=chip_set("0.5", 5),
        triple_seven="10000:1",
        side_bets={"pairs": {"any": "10000:1"}},
    ),
}


@cache
def _asked(skill, house, kind):
    return [], Random(f"{skill.name} {kind.name} {house.rules.to_mapping()}")


def questions_of(skill, house, each=8):
    """Seeded questions of every kind that the house allows. Tests share them, so change none."""
    if skill.group is not Group.HOUSE:
        skill = all_skills()[skill.name]
    course = Course(house)
    for kind in course.kinds(skill):
        questions, random = _asked(skill, house, kind)
        while len(questions) < each:
            questions.append(course.ask(skill, kind, random))
        yield from questions[:each]
