import re
from fractions import Fraction

import pytest

from tables.blackjack.house.paying import is_paid_properly
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import parse_amount
from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.payouts import piles, won
from trainer.course.hands_free.bets import is_hands_free, kinds_to_say, spoken_bet
from trainer.dealing.notation import read_piles
from trainer.drills.course import Course, all_skills
from trainer.drills.skill import Question
from trainer.models import Attempt, SkillStanding

# By a sentence's opening, where it does not give its odds.
ODDS = {
    "A blackjack takes even money": "1:1",
    "Insurance wins": "2:1",
    "A double wins": "1:1",
    "A surrender": "1:2",
}
_NUMBER = r"\D{0,3}?(\d[\d,]*(?:\.\d+)?)"


def _amounts(pattern, words):
    return [Fraction(each.replace(",", "")) for each in re.findall(pattern + _NUMBER, words)]


def _worth_of_chips(words):
    counts = map(int, re.findall(r"(\d+) chips? of", words))
    return sum(n * chip for n, chip in zip(counts, _amounts("chips? of ", words), strict=True))


def _worked_out_by_ear(house, words):
    stake = sum(_amounts("(?:bet|insurance|double) is ", words))
    assert stake == _worth_of_chips(words)
    said = re.search(r"at (\d+) to (\d+)\.", words)
    usual = (odds for opening, odds in ODDS.items() if words.startswith(opening))
    odds = ":".join(said.groups()) if said else next(usual, house.rules.blackjack_pays)
    return won(house, stake * (2 if "doubled in full" in words else 1), odds)


@pytest.mark.sample(2)
@pytest.mark.parametrize("name", HOUSES)
def test_the_key_follows_from_what_is_said_alone(name):
    course = Course(house := HOUSES[name])
    skills = [skill for skill in all_skills().values() if is_hands_free(skill)]
    for skill in filter(course.kinds, skills):
        kinds = [kind.name for kind in kinds_to_say(course, skill)]
        assert kinds, skill.name
        for question in questions_of(skill, house, each=3, kinds=kinds):
            spoken, key = spoken_bet(house, skill, question), Fraction(question.key)
            assert _worked_out_by_ear(house, spoken.bet) == key, spoken
            assert _amounts("(?:Pay|back) ", spoken.payout) == [key], spoken
            assert _worth_of_chips(spoken.payout) == key, spoken
            assert stake_of(spoken.chips) == parse_amount(question.key)


@pytest.mark.parametrize(
    ("method", "payout"),
    [
        ("colour", "Pay 60, in 12 chips of 5."),
        ("fewest", "Pay 60, in 2 chips of 25, 2 chips of 5."),
    ],
)
def test_the_chips_follow_the_houses_method(method, payout):
    house, chips = house_with(procedure={"pay_method": method}), piles({"5": 8})
    question = Question("even_pile", {"cards": "AS KH", "bet": "40", "chips": chips}, "60")
    spoken = spoken_bet(house, all_skills()["blackjack-payout"], question)
    assert (spoken.bet, spoken.payout) == ("A blackjack. The bet is 40, in 8 chips of 5.", payout)
    assert is_paid_properly(house, read_piles(chips), spoken.chips)


def test_it_is_linked_takes_the_nearest_level_and_stores_nothing(learner):
    url = learner.address("hands_free", "insurance")
    assert url in learner.go_to("course").text
    assert url in learner.go_to("lesson", "insurance").text
    assert "hands-free" not in learner.go_to("lesson", "hand-total").text
    for asked, level in (("", 1), ("2", 2), ("9", 2), ("x", 1)):
        assert learner.client.get(url, {"level": asked}).context["level"] == level
    assert "Insurance wins." in learner.client.get(url, headers={"HX-Request": "true"}).text
    assert not (Attempt.objects.exists() or SkillStanding.objects.exists())


def test_a_skill_that_the_house_lacks_leads_back_to_the_course(learner_under):
    learner = learner_under(surrender="none")
    url = learner.address("hands_free", "surrender")
    assert "no hands-free drill" in learner.client.get(url, follow=True).text
    assert learner.client.get(url, headers={"HX-Request": "true"}).status_code == 404
    assert learner.client.get(learner.address("hands_free", "juggling")).status_code == 404
