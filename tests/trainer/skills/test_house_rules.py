"""A rule that few houses have is taught, asked, and has a name for the usual house's answer."""

import pytest

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, built, questions_of
from tests.trainer.replies import near_misses
from trainer.course.keys import settings_of
from trainer.drills.course import Course, all_skills
from trainer.drills.exhibits.basic import in_words


def lesson_of(name, house):
    return " ".join(in_words(each, house) for each in all_skills()[name].lesson(house))


@pytest.mark.parametrize(
    ("house", "skill", "kind", "taught", "code"),
    [
        ("unusual", "hand-result", "dealer_22", "22 pushes every live hand", "paid_on_22"),
        ("small", "hand-result", "sure_blackjack", "always wins", "sure_blackjack_pushed"),
        ("unusual", "hand-actions", "must_hit", "11 or less may not stand", "stand_allowed"),
        ("unusual", "hand-actions", "late_double", "after a hit", "double_left_out"),
        ("unusual", "side-bets", "timing", "always waits", "settled_too_soon"),
        ("unusual", "calls", "dealer_22", "exactly 22", "called_22_bust"),
        ("unusual", "next-step", "dealer_22", "22 pushes", "paid_on_22"),
        ("unusual", "next-step", "no_peek", "Never check a ten", "unchecked_card_peeked"),
        ("unusual", "next-step", "even_money_ten", "with a ten up", "even_money_not_offered"),
        ("unusual", "next-step", "waiting_bust", "that busts waits", "bust_waits"),
        ("unusual", "next-step", "waiting_side_bets", "that waited", "side_bet_waits"),
        ("unusual", "next-step", "backers_asked", "Each backer answers", "backers_not_asked"),
        ("unusual", "next-step", "backers", "the owner first", "backer_before_owner"),
        ("unusual", "next-step", "shuffler", "no cut card", "shuffler_not_fed"),
        ("unusual", "next-step", "relief", "take over a table", "relief_burn_missed"),
        ("small", "next-step", "sure_blackjacks", "whatever your up card", "sure_blackjack_left"),
    ],
)
def test_it_is_taught_and_asked_only_where_it_holds(house, skill, kind, taught, code):
    assert taught in lesson_of(skill, HOUSES[house])
    assert taught not in lesson_of(skill, HOUSES["everything"])
    assert not Course(HOUSES["everything"]).find(skill, kind)
    house, skill, named = HOUSES[house], all_skills()[skill], set()
    for question in questions_of(skill, house, each=8, kinds=[kind]):
        for answer in near_misses(skill.pose(house, kind, question.given).form, question.key):
            mistake = skill.diagnose(house, question, answer)
            named.add(mistake and mistake.code)
    assert code in named


@pytest.mark.parametrize(
    ("skill", "untrue"),
    [
        ("hand-total", "loses at once"),
        ("hand-result", "If the dealer busts, every live hand wins"),
        ("hand-actions", "A bust hand is taken at once"),
        ("hand-actions", "add a stake to two cards"),
        ("insurance", "up to half the bet"),
        ("game-protection", "more than half its bet"),
        ("side-bets", "A side bet is settled straight after the deal"),
        ("next-step", "With an ace or a ten up, check"),
        ("next-step", "if the cut card is out"),
        ("calls", "goes over 21"),
    ],
)
def test_a_lesson_drops_what_the_house_has_made_untrue(skill, untrue):
    assert untrue in lesson_of(skill, HOUSES["everything"])
    assert untrue not in lesson_of(skill, HOUSES["unusual"])


def test_a_table_of_one_spot_is_never_shown_a_second():
    house = house_with(spots=1, hole_card="none")
    for skill in Course(house).skills:
        shown = list(skill.lesson(house))
        for question in questions_of(skill, house, each=1):
            shown += skill.pose(house, question.kind, question.given).exhibits
        assert "spot 2" not in " ".join(in_words(each, house) for each in shown).lower()


def test_rewording_a_side_bet_changes_no_key_but_its_odds_do():
    def deciding(title, **line):
        (bet,) = built("dealer_bust").values()
        lines = [bet["lines"][0] | line, *bet["lines"][1:]]
        house = house_with(side_bets={"bust": bet | {"title": title, "lines": lines}})
        return settings_of(house)["side_bets"]

    assert deciding("Bust") == deciding("バースト", name="八枚")
    assert deciding("Bust") != deciding("Bust", pays="200:1")


def test_taking_on_backers_is_a_change_of_rules_but_allowing_one_more_is_not():
    none, one, two = (settings_of(house_with(bettors_per_spot=count)) for count in (1, 2, 3))
    assert none != one == two
