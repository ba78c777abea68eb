"""The houses that every skill is tried under, and seeded questions from them."""

from functools import cache
from random import Random

from tables.blackjack.house.conduct import PROCEDURE_SETTINGS
from tables.blackjack.side_bets.published import PUBLISHED
from tables.blackjack.side_bets.written import SIDE_BET_TABLES
from tables.houserules.presets import all_presets
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from tests.setting_values import plain_values
from tests.tables.blackjack.random_play import random_rules
from trainer.drills.course import Course, all_skills
from trainer.drills.skill import Group


def chip_set(*values):
    return [{"value": str(value), "color": "#336699"} for value in values]


def built(*names):
    return {name: SIDE_BET_TABLES.write({name: PUBLISHED[name]})[name] for name in names}


def random_house(seed):
    """With every setting drawn, backers and house-built bets too."""
    dice = Random(seed)
    chip = dice.choice(["0.5", "1"])
    game = random_rules(dice, smallest_chip=chip, spots=dice.choice([1, 2, 3, 5, 7, 7]))
    conduct = {
        "chips": chip_set(*sorted({chip, "1", "5", "25", "100", "500"}, key=float)),
        "shuffler": dice.choice(["shoe", "continuous"]),
        "burn": dice.randint(0, 2),
        "procedure": plain_values(dice, PROCEDURE_SETTINGS),
    }
    return house_with(**game.to_mapping() | conduct)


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
    "unusual": house_with(
        bettors_per_spot=3,
        dealer_22="push",
        peek_under="ace",
        blackjack_takes="one_bet",
        must_hit_11=True,
        double_cards=3,
        double_for_less=True,
        insurance_limit="full",
        even_money_against_ten=True,
        six_under="3:2",
        shuffler="continuous",
        side_bets=built("twenty", "match_up_card", "dealer_bust"),
        procedure={"burn_at_relief": True},
    ),
    "small": house_with(
        spots=2,
        bettors_per_spot=2,
        peek_under="never",
        blackjack_takes="busted_plus_one",
        blackjack_always_wins=True,
        double_on=[8, 12],
        seven_under="4:1",
        twenty_one="2:1",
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


def questions_of(skill, house, each=8, kinds=None):
    """Seeded questions of every kind that the house allows. Tests share them, so change none."""
    if skill.group is not Group.HOUSE:
        skill = all_skills()[skill.name]
    course = Course(house)
    for kind in course.kinds(skill):
        if kinds and kind.name not in kinds:
            continue
        questions, random = _asked(skill, house, kind)
        while len(questions) < each:
            questions.append(course.ask(skill, kind, random))
        yield from questions[:each]
