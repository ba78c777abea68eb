"""Keys are worked out again from the cards, chips and captions on show, without the engine."""

import re
from fractions import Fraction

import pytest

from tests.fixtures import house_with
from tests.trainer import payouts as plain
from tests.trainer.built_bets import BUILT
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.payouts import kinds_asked, mistake_in, piles
from trainer.drills.course import Course
from trainer.drills.skills.payouts.betting_behind import BettingBehind
from trainer.school.exams.table_test import table_test

SKILL = BettingBehind()
BACKED = {
    takes: house_with(
        bettors_per_spot=3,
        hole_card="none",
        blackjack_takes=takes,
        double_for_less=True,
        rounding=rounding,
    )
    for takes, rounding in [
        ("all", "up"),
        ("original", "down"),
        ("busted_plus_one", "up"),
        ("one_bet", "down"),
    ]
}
OF_OTHER_RULES = {"dealer_22", "side_bet"}


def worth(chips):
    return sum(Fraction(pile.value, 100) * pile.chips for pile in chips.piles)


def stakes_of(chips, hands):
    bet, said = worth(chips), chips.caption
    stakes = [0 if "Second hand" in said else bet, 0 if "First hand" in said else bet]
    less = re.search(r"Added only ([\d.]+)", said)
    added = Fraction(less[1]) if less else 0 if "Double: Decline" in said else bet
    return [
        stake and stake + added * hand.is_doubled
        for stake, hand in zip(stakes, hands, strict=False)
    ]


def sum_for(house, prompt, chips, shown, dealer):
    hands, bet, stakes = list(map(plain.ranks_of, shown)), worth(chips), stakes_of(chips, shown)
    if plain.is_blackjack(dealer):
        return plain.taken_by_blackjack(house, bet, stakes, hands)
    if len(hands) == 1 and plain.is_blackjack(hands[0]):
        odds = "1:1" if chips.caption == "Took even money" else house.rules.blackjack_pays
        return plain.won(house, bet, odds)
    nets = [
        plain.ordinary_net(hand, dealer, stake) for hand, stake in zip(hands, stakes, strict=True)
    ]
    return plain.asked_for(prompt, stakes, nets)


@pytest.mark.parametrize("house", BACKED.values(), ids=BACKED)
def test_keys_by_plain_arithmetic(house):
    assert kinds_asked(SKILL, house) == {kind.name for kind in SKILL.kinds} - OF_OTHER_RULES
    for question in questions_of(SKILL, house, each=6):
        posed = SKILL.pose(house, question.kind, question.given)
        (*hands, dealer), bets = posed.exhibits[-2].things, posed.exhibits[-1].stakes
        for bet in question.given["stakes"]:
            plain.allowed_bet(house, bet)
        is_for_all = posed.prompt.startswith("Pay every bettor")
        asked = [chips for chips in bets if is_for_all or posed.prompt.startswith(chips.label)]
        if bets[0].caption == "Insurance":
            expected = 2 * worth(asked[0])
        elif bets[0].caption == "Surrender":
            expected = plain.won(house, worth(asked[0]), "1:2")
        else:
            ranks = plain.ranks_of(dealer)
            expected = sum(sum_for(house, posed.prompt, chips, hands, ranks) for chips in asked)
        assert Fraction(question.key) == expected


def test_only_a_house_with_backers_has_the_skill_in_its_course_and_its_exam():
    for name, has_it in (("classic", False), ("small", True)):
        course = Course(HOUSES[name])
        assert bool(course.skill(SKILL.name)) == has_it
        assert (SKILL.name in [section.skill for section in table_test(course).sections]) == has_it


DOUBLE = ("6S TD 5H 9C 8D", ["double"])
SPLIT = ("9S TD 9H KC 8D 7C", ["split", "stand", "stand"])
DEALER_BLACKJACK = ("6S TD 5H 9C AD", ["double"])


@pytest.mark.parametrize(
    ("kind", "played", "answers", "answer", "code"),
    [
        ("double", DOUBLE, ["decline"], "30", "declined_double_paid"),
        ("double", DOUBLE, ["match"], "15", "backers_double_missed"),
        ("double", DOUBLE, ["decline"], "215", "stakes_paid_as_one"),
        ("double", DOUBLE, ["decline"], "200", "another_bettors_stake"),
        ("split", SPLIT, ["first"], "45", "unmatched_split_paid"),
        ("split", SPLIT, ["second"], "30", "backers_other_hand"),
        ("split", SPLIT, ["match"], "30", "backers_split_missed"),
        ("dealer_blackjack", DEALER_BLACKJACK, ["match"], "30", "took_every_stake"),
    ],
)
def test_mistakes(kind, played, answers, answer, code):
    cards, actions = played
    spot = {"bet": "100", "actions": actions, "behind": [{"bet": "15", "answers": answers}]}
    given = {
        "round": {"cards": cards, "spots": [spot]},
        "stakes": [piles({"25": 4}), piles({"5": 3})],
        "bettor": 1,
    }
    assert mistake_in(SKILL, BACKED["original"], kind, given, answer) == code


def test_each_stake_is_rounded_apart():
    given = {
        "round": {"cards": "AS 9D KH", "spots": [{"bet": "7.5", "behind": [{"bet": "12.5"}]}]},
        "stakes": [piles({"5": 1, "2.5": 1}), piles({"5": 2, "2.5": 1})],
        "bettor": None,
    }
    assert SKILL.explain(BACKED["original"], "rounded", given).result == "29.5"
    assert mistake_in(SKILL, BACKED["original"], "rounded", given, "30") == "stakes_paid_as_one"


@pytest.mark.parametrize("takes", BACKED)
def test_the_lesson_says_which_hand_a_backer_loses_a_bet_on(takes):
    told = " ".join(each for each in SKILL.lesson(BACKED[takes]) if isinstance(each, str))
    assert ("their opening bet went with" in told) == (takes == "original")
    assert ("first open hand on which they" in told) == (takes in ("busted_plus_one", "one_bet"))


def test_a_dealers_22_pushes_a_backers_stake_and_23_pays_it():
    house, totals = HOUSES["unusual"], set()
    for question in questions_of(SKILL, house, each=20, kinds=["dealer_22"]):
        posed = SKILL.pose(house, question.kind, question.given)
        printed, row, bettors = posed.exhibits
        (hand, dealer), chips = row.things, bettors.stakes[question.given["bettor"]]
        (stake,), total = stakes_of(chips, [hand]), plain.total(plain.ranks_of(dealer))
        right, wrong, code = {22: (1, 2, "paid_on_22"), 23: (2, 1, "pushed_on_a_bust")}[total]
        assert printed.line == "Dealer’s 22 pushes"
        assert Fraction(question.key) == right * stake
        assert SKILL.diagnose(house, question, str(float(wrong * stake))).code == code
        totals.add(total)
    assert totals == {22, 23}


def test_a_backer_is_paid_on_their_own_side_stake():
    house = HOUSES["unusual"]
    asked = list(questions_of(SKILL, house, each=20, kinds=["side_bet"]))
    assert {question.given["side_bet"] for question in asked} == set(BUILT)
    for question in asked:
        posed = SKILL.pose(house, question.kind, question.given)
        odds = BUILT[question.given["side_bet"]](question.given["cards"].split())
        owner, *backers = posed.exhibits[-1].stakes
        (own,) = (chips for chips in backers if posed.prompt.startswith(chips.label))
        assert f"{odds}:1" in posed.exhibits[0].small
        assert Fraction(question.key) == odds * worth(own)
        owners = str(float(odds * worth(owner)))
        assert SKILL.diagnose(house, question, owners).code == "another_bettors_stake"
