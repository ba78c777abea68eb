"""Wrong answers such as a trainee might give."""

from collections.abc import Iterator
from random import Random

from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount, parse_amount
from trainer.dealing.notation import Json
from trainer.drills.answers import AnswerForm, EachOf, HandTotal, InOrder, Money, OneOf, SomeOf
from trainer.drills.skill import Question, Skill

# What comes of paying the wrong odds, half a bet, or the stake with the winnings.
_WRONG_SHARES = ((4, 5), (2, 3), (5, 3), (1, 2), (2, 1))


def wrong_answer(skill: Skill, house: House, question: Question, random: Random) -> Json:
    """One that the skill can name, if there is one. The key, if the form has no other answer."""
    form = skill.pose(house, question.kind, question.given).form
    wrong = [each for each in _near(form, house, question.key) if each != question.key]
    random.shuffle(wrong)
    named = (each for each in wrong if skill.diagnose(house, question, each))
    return next(named, wrong[0] if wrong else question.key)


def _near(form: AnswerForm, house: House, key: Json) -> Iterator[Json]:
    match form:
        case Money():
            amount, chip = parse_amount(key), house.rules.smallest_chip
            shares = (amount * times // over // chip * chip for times, over in _WRONG_SHARES)
            yield from (format_amount(each) for each in (*shares, amount + chip) if each)
        case HandTotal():
            total = int(key.rpartition("/")[2])
            yield from map(str, (total, total - 1, total + 1, total + 10))
        case OneOf():
            yield from (option.value for option in form.options)
        case SomeOf():
            yield from ([option.value] for option in form.options)
        case InOrder():
            yield key[::-1]
        case EachOf():
            yield from ([*key[:-1], option.value] for option in form.options)
