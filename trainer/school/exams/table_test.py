"""The ready-made exam."""

from trainer.dealing.mistakes import MistakeClass
from trainer.drills.course import Course
from trainer.drills.skill import Group

from .terms import Audition, Section, Terms

ATTEMPTS = 2
_QUESTIONS = {
    "hand-total": 4,
    "dealer-draws": 2,
    "table-results": 2,
    "blackjack-payout": 5,
    "insurance": 2,
    "surrender": 1,
    "doubles-splits": 2,
    "betting-behind": 2,
    "premium-hands": 2,
    "side-bets": 2,
    "read-stack": 2,
    "buy-in": 1,
    "colour-up": 1,
    "next-step": 2,
    "irregularities": 2,
    "game-protection": 2,
}


def table_test(course: Course) -> Terms:
    """Each skill at its top level, without those that the rules have no use for."""
    sections = tuple(
        Section(skill.name, course.levels(skill)[-1], _QUESTIONS[skill.name])
        for skill in course.skills
        if skill.name in _QUESTIONS
    )
    return Terms(
        sections,
        Audition(players=3, rounds=5, incidents=1),
        minutes=30,
        pass_percent=85,
        time_percent=150,
        fatal_groups=(str(Group.PAYOUTS),),
        fatal_faults=(str(MistakeClass.MONEY),),
    ).under(course.house.rules)
