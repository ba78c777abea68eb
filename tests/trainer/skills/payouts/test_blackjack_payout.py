from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, chip_set, questions_of
from tests.trainer.payouts import allowed_bet, every_house, mistake_in, piles, won, worth
from trainer.dealing.bets import choose_bet
from trainer.dealing.notation import write_piles
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skill import Question
from trainer.drills.skills.payouts.blackjack_payout import BlackjackPayout, SixToFive, ThreeToTwo

SKILLS = OWN, THREE_TO_TWO, SIX_TO_FIVE = BlackjackPayout(), ThreeToTwo(), SixToFive()
ODDS = ["3:2", "6:5", "4:3", "7:5", "7:4", "2:1", "1:1", "9999:10000"]


def check(house, question, odds):
    bet = allowed_bet(house, question.given["chips"])
    assert Fraction(question.given["bet"]) == bet
    assert {card[0] for card in question.given["cards"].split()} in [{"A", t} for t in "TJQK"]
    assert Fraction(question.key) == won(house, bet, odds) > 0
    exact = bet * Fraction(str(odds).replace(":", "/"))
    assert (question.kind == "rounded") == (Fraction(question.key) != exact)


def working(house, bet):
    steps = OWN.explain(house, "rounded", {"chips": piles(bet)}).steps
    return "\n".join(in_words(step, house) for step in steps).replace("\N{NO-BREAK SPACE}", " ")


@every_house
def test_keys_by_plain_arithmetic(house):
    for skill, odds in zip(SKILLS, (house.rules.blackjack_pays, "3:2", "6:5"), strict=True):
        questions = list(questions_of(skill, house))
        assert questions
        for question in questions:
            check(house, question, odds)
        posed = skill.pose(house, question.kind, question.given)
        assert str(odds) in posed.exhibits[0].line
        assert "winnings" in posed.prompt and "Winnings" in posed.form.label


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.long
def test_any_chips_and_limits_get_possible_questions(seed):
    random = Random(seed)
    smallest = Decimal(random.choice(["0.01", "0.25", "0.5", "1", "2.5", "5", "100"]))
    multiples = random.sample([2, 3, 5, 7, 10, 50, 200, 1000, 5000], random.randint(0, 7))
    least = smallest * random.choice([2, 10, 37, 1000, 100_000])
    odds = random.choice(ODDS)
    house = house_with(
        blackjack_pays=odds,
        rounding=random.choice(["down", "up"]),
        smallest_chip=smallest,
        chips=chip_set(*(smallest * multiple for multiple in [1, *multiples])),
        min_bet=least,
        max_bet=least + smallest * random.choice([0, 1, 20, 1000, 1_000_000]),
    )
    questions = list(questions_of(OWN, house, each=2))

    assert questions and list(OWN.lesson(house))
    for question in questions:
        check(house, question, odds)
    allowed_bet(house, write_piles(choose_bet(house, house.rules.blackjack_pays, random)))


@pytest.mark.parametrize(("name", "half"), [("classic", "2.5"), ("japan", "500")])
def test_bets_vary_and_are_what_their_kinds_say(name, half):
    questions = list(questions_of(OWN, HOUSES[name], each=30))
    assert len({worth(question.given["chips"]) for question in questions}) > 50
    assert "half_chips" in {question.kind for question in questions}
    for question in questions:
        counts = {pile["chip"]: pile["count"] for pile in question.given["chips"]}
        assert max(counts.values()) <= 20
        assert (half in counts) == (question.kind == "half_chips")
        if question.kind.endswith("pile"):
            assert [count % 2 for count in counts.values()] == [question.kind == "odd_pile"]


def test_the_keypad_is_for_the_first_levels():
    house = HOUSES["everything"]
    forms = {kind.level: OWN.form(house, kind.name, "") for kind in OWN.kinds}
    assert [form.may_type for form in forms.values()] == [True, True, False, False]
    assert {form.tray for form in forms.values()} == {house.chips.values}


def test_the_working_goes_by_colour_rounds_once_and_ends_in_chips():
    assert working(house_with(), {"25": 3, "2.5": 1}).splitlines()[1:8] == [
        "25 × 3 | 75 | 37.50 | 112.50",
        "2.50 × 1 | 2.50 | 3.75 | 3.75",
        "Total | 77.50 |  | 116.25",
        "The smallest chip is 0.50, so 116.25 is rounded down to 116.",
        "Pay 116 (Colour for colour)",
        "Size into the bet: 3 chips of 25, 1 chip of 2.50 (77.50)",
        "Then the rest: 1 chip of 25, 2 chips of 5, 1 chip of 2.50, 1 chip of 1 (38.50)",
    ]
    in_fewest = working(house_with(procedure={"pay_method": "fewest"}), {"25": 3, "2.5": 1})
    assert in_fewest.endswith(
        "Pay 116: 1 chip of 100, 3 chips of 5, 1 chip of 1 (The fewest chips)"
    )


def test_thirds_are_shown_as_thirds():
    text = working(house_with(blackjack_pays="4:3", rounding="up"), {"5": 2, "0.5": 2})
    assert "5 × 2 | 10 | 6 2/3 | 13 1/3" in text
    assert "14 2/3 is rounded up to 15." in text


@pytest.mark.parametrize(
    ("settings", "bet", "answer", "mistake"),
    [
        ({}, {"25": 1}, "62.5", "stake_included"),
        ({}, {"25": 1}, "30", "other_odds"),
        ({"blackjack_pays": "6:5"}, {"25": 1}, "37.5", "other_odds"),
        ({"blackjack_pays": "6:5"}, {"25": 1, "2.5": 1}, "41.25", "other_odds"),
        ({}, {"25": 1}, "25", "paid_evens"),
        ({}, {"25": 1, "2.5": 1}, "41.25", "not_rounded"),
        ({}, {"25": 1, "2.5": 1}, "41.5", "rounded_wrong_way"),
        ({"rounding": "up"}, {"25": 1, "2.5": 1}, "41", "rounded_wrong_way"),
        ({}, {"25": 1, "2.5": 1, "0.5": 1}, "41.5", "rounded_by_colour"),
        ({}, {"25": 7}, "225", "chip_miscounted"),
        ({}, {"25": 1}, "38", None),
        # Both 1:1 and 6:5 would pay this.
        ({"min_bet": "1"}, {"1": 2}, "2", None),
    ],
)
def test_a_mistake_is_named_only_when_the_answer_reveals_it(settings, bet, answer, mistake):
    given = {"chips": piles(bet)}
    assert mistake_in(OWN, house_with(**settings), "rounded", given, answer) == mistake


@pytest.mark.parametrize(
    ("skill", "key", "answer", "text"),
    [
        (OWN, "37.5", "30", "That is 6:5; this table pays 3:2."),
        (SIX_TO_FIVE, "30", "37.5", "That is 3:2; this drill pays 6:5."),
    ],
)
def test_other_odds_are_named(skill, key, answer, text):
    question = Question("odd_pile", {"chips": piles({"25": 1})}, key)
    assert skill.diagnose(house_with(), question, answer).text == text
