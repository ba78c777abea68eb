"""Each skill's `depends_on`, held against its keys."""

import pytest

from tables.blackjack.premiums import PREMIUMS
from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.skills.other_rules import has_another_key, variations_of
from trainer.course.keys import settings_of
from trainer.drills.course import all_skills
from trainer.drills.skill import Group

# Nearly every payout here has to be rounded.
AWKWARD = house_with(
    blackjack_pays="4:3",
    five_under="3:2",
    six_seven_eight="5:3",
    triple_seven="7:2",
    side_bets={"pairs": {"any": "11:2"}, "three_card": {"flush": "9:2", "straight": "19:3"}},
    hole_card="none",
    dealer_hits_soft_17=True,
    resplit_aces=True,
    bettors_per_spot=2,
    bet_step="0.5",
    procedure={"mended_by": "dealer"},
)
TRIED = (AWKWARD, *map(HOUSES.get, ("everything", "unusual", "small", "classic", "japan")))
SKILLS = [skill for skill in all_skills().values() if skill.group is not Group.HOUSE]
every_skill = pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.name)


def questions_for(skill, house, each):
    yield from questions_of(skill, house, each)
    # It stops any round anywhere, and the rare hands come sooner in the rounds of other skills.
    if skill.name == "next-step":
        for name in ("premium-hands", "hand-actions", "doubles-splits"):
            yield from questions_of(all_skills()[name], house, each)


def changes_a_key(skill, setting, houses, each):
    return any(
        has_another_key(skill, house, question, other)
        for house in houses
        for question in questions_for(skill, house, each)
        for other in variations_of(house).get(setting, ())
    )


def test_every_setting_is_varied_and_nothing_else_with_it():
    assert set(variations_of(AWKWARD)) == set(settings_of(AWKWARD)) - {"procedure"} | {
        "procedure.remedies",
        *PREMIUMS,
    }
    follows = {
        "smallest_chip": {"chips"},
        "side_bets": {"side_bet_limits"},
    }
    before = settings_of(AWKWARD)
    for name, others in variations_of(AWKWARD).items():
        for after in map(settings_of, others):
            changed = {key for key in before | after if before.get(key) != after.get(key)}
            assert changed - {"procedure"} - follows.get(name, set()) == {name}


@every_skill
@pytest.mark.parametrize("is_thorough", [False, pytest.param(True, marks=pytest.mark.long)])
def test_no_other_setting_changes_a_key(skill, is_thorough):
    if is_thorough:
        is_dealt = any("round" in question.given for question in questions_of(skill, AWKWARD, 1))
        houses, each = (TRIED[:4], 1) if is_dealt else (TRIED, 3)
        tried = [(house, one) for house in houses for one in questions_for(skill, house, each)]
    else:
        tried = [(AWKWARD, list(questions_of(skill, AWKWARD, 1))[-1])]
    others = set(variations_of(AWKWARD)) - set(skill.depends_on)
    # A smaller chip is a change of the chips too.
    others -= {"smallest_chip"} if "chips" in skill.depends_on else set()
    assert not {
        name
        for house, question in tried
        for name in others
        for other in variations_of(house).get(name, ())
        if has_another_key(skill, house, question, other)
    }


@pytest.mark.long
@every_skill
def test_each_setting_that_it_names_changes_a_key(skill):
    assert not [
        name
        for name in skill.depends_on
        if not any(changes_a_key(skill, name, TRIED, each) for each in (2, 8, 40))
    ]
