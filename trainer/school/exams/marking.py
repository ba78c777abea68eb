"""A sitting's result, as plain JSON with no words."""

from collections.abc import Sequence
from enum import StrEnum, auto
from statistics import median_low

from trainer.dealing.notation import Json

from ..models import SittingQuestion
from ..models.exams import NOTHING_MARKED
from .terms import Audition, Section, Terms


class Failure(StrEnum):
    QUESTIONS = auto()
    AUDITION = auto()
    MONEY = auto()
    FATAL_ANSWER = auto()
    FATAL_MOVE = auto()
    UNDEALT = auto()
    SLOW_ANSWERS = auto()
    SLOW_DEALING = auto()
    NOTHING_MARKED = NOTHING_MARKED


def result_of(
    terms: Terms, drawn: Sequence[SittingQuestion], summary: Json, withdrawn: Sequence[int] = ()
) -> Json:
    """`summary` is the audition's, if it was begun. The `withdrawn` numbers do not count.

    The questions and the audition must each reach the pass mark, so the score is the lower.
    The audition's money must reach it too, being so few of the moves.
    """
    questions = [each for each in drawn if each.number not in withdrawn]
    sections = [
        _section(section, [each for each in questions if each.skill == section.skill])
        for section in terms.sections
    ]
    right, in_time, stalled = (
        sum(row[name] for row in sections) for name in ("right", "in_time", "stalled")
    )
    # Only the page can tell a stalled line from thinking, so its word goes only so far.
    set_aside = min(stalled, (right + 1) // 2)
    percent = 100 * right // len(questions) if questions else None
    fatal_skills = {s.skill for s in terms.sections if s.taught.group in terms.fatal_groups}
    fatal = [q.number for q in questions if q.skill in fatal_skills and not q.is_right]
    audition = terms.audition and _audition(terms, terms.audition, summary)
    money = audition["money_percent"] if audition else None
    failed = {
        Failure.QUESTIONS: percent is not None and percent < terms.pass_percent,
        Failure.AUDITION: audition and audition["percent"] < terms.pass_percent,
        Failure.MONEY: money is not None and money < terms.pass_percent,
        Failure.FATAL_ANSWER: fatal,
        Failure.FATAL_MOVE: audition and audition["fatal"],
        # Or else leaving the table would be a way to avoid a fatal mistake.
        Failure.UNDEALT: audition and terms.fatal_faults and not audition["is_finished"],
        Failure.SLOW_ANSWERS: 2 * in_time < right - set_aside,
        Failure.SLOW_DEALING: audition and audition["is_slow"],
        Failure.NOTHING_MARKED: not (questions or audition),
    }
    parts = [percent, audition["percent"] if audition else None]
    return {
        "percent": min((part for part in parts if part is not None), default=0),
        "failures": [str(failure) for failure, is_so in failed.items() if is_so],
        "questions_percent": percent,
        "right": right,
        "in_time": in_time,
        "set_aside": set_aside,
        "unanswered": sum(each.answered_at is None for each in questions),
        "fatal_questions": fatal,
        "withdrawn": list(withdrawn),
        "sections": sections,
        "audition": audition,
    }


def unmarked(result: Json) -> Json:
    """For a sitting that was broken off because its rules could not be read."""
    return result | {"percent": 0, "failures": [NOTHING_MARKED], "is_broken_off": True}


def _section(section: Section, questions: Sequence[SittingQuestion]) -> Json:
    """Only right answers are timed, since a quick miss is worth nothing.

    The `stalled` were in time by their page's count, but not by the server's.
    """
    right = [each for each in questions if each.is_right]
    times = [each.milliseconds or 0 for each in right]
    waits = [time + each.milliseconds_stalled for time, each in zip(times, right, strict=True)]
    allowed = section.milliseconds
    by_page, by_server = (
        sum(allowed is None or time <= allowed for time in counted) for counted in (times, waits)
    )
    return {
        "skill": section.skill,
        "count": len(questions),
        "right": len(times),
        "milliseconds": median_low(times) if times else None,
        "in_time": by_server,
        "stalled": by_page - by_server,
    }


def _audition(terms: Terms, audition: Audition, summary: Json) -> Json:
    """A round that was not finished scores nothing."""
    dealt = summary or {}
    finished, right = dealt.get("rounds_finished", 0), dealt.get("right", 0)
    moves = right + dealt.get("mistakes", 0)
    pace, target = dealt.get("rounds_an_hour"), dealt.get("target_rounds_an_hour")
    least = 100 * target // terms.time_percent if target and terms.time_percent else None
    return {
        "percent": 100 * right * finished // (moves * audition.rounds) if moves else 0,
        "money_percent": dealt.get("money_percent"),
        "rounds_finished": finished,
        "is_finished": dealt.get("is_finished", False),
        "fatal": [f for f in terms.fatal_faults if dealt.get("mistakes_by_class", {}).get(f)],
        "rounds_an_hour": pace,
        "least_rounds_an_hour": least,
        "is_slow": pace is not None and least is not None and pace < least,
    }
