"""The plan that comes with Cutcard, for new hires who start on a Monday and train five days a week.

Accuracy comes before speed, and each exam asks only what was due before its day.
"""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Json
from trainer.drills.course import all_skills
from trainer.drills.marks import USUAL_PERCENT
from trainer.drills.skill import Group
from trainer.seat.dealing import Mode
from trainer.seat.options import Options
from trainer.shifts.shares import Share

from ..assignments.weeks import DAYS
from ..exams.terms import Audition, Section, Terms
from ..teaching.copying import Material
from .content import Content, PlannedExam, Task

NAME = gettext_lazy("Six weeks to the floor")
SUMMARY = gettext_lazy(
    "For new hires who start on a Monday. It goes from hand totals to a full table, with shifts "
    "from Guided to Audition, a mid-course exam and a final exam."
)
_MON, _TUE, _WED, _THU, _FRI = range(5)
_TOP = 0
# The final exam's speed standard, as a percentage of the stock times.
_PACE = 150


def _skill(name: str, level: int, *, at_pace: bool = False) -> Json:
    time = all_skills()[name].target_milliseconds * _PACE // 100 if at_pace else None
    return {"skill": name, "level": level, "percent": USUAL_PERCENT, "milliseconds": time}


def _shifts(count: int, mode: Mode, options: Options, percent: int, money_percent: int) -> Json:
    asked = options.to_json() | {"emphases": [], "automatic": list(options.automatic)}
    marks = {"percent": percent, "money_percent": money_percent}
    return {"shifts": count, "mode": mode, "options": asked} | marks


class _Week(NamedTuple):
    """All of its work opens on its first day. Each has the day on which it is due."""

    theme: StrOrPromise
    work: list[tuple[int, Json]]


def _weeks() -> Iterator[_Week]:
    yield _Week(
        _("Cards, chips and the order of a round"),
        [
            (_TUE, _skill("hand-total", 2)),
            (_WED, _skill("dealer-draws", 2)),
            (_WED, _skill("hand-signals", _TOP)),
            (_THU, _skill("read-stack", 2)),
            (_THU, _skill("dealing-order", 2)),
            (_FRI, _shifts(3, Mode.GUIDED, Options(players=1, rounds=5), 80, 80)),
        ],
    )
    yield _Week(
        _("Results and the blackjack payout"),
        [
            (_MON, _skill("hand-result", 2)),
            (_TUE, _skill("hand-total", 3)),
            (_WED, _skill("blackjack-payout", 2)),
            (_THU, _skill("hand-actions", 2)),
            (_THU, _skill("next-step", 2)),
            (_FRI, _shifts(3, Mode.GUIDED, Options(players=2, rounds=10), 85, 85)),
        ],
    )
    take_and_pay = Options(players=3, rounds=10, automatic=Share.NO_DEALING.automatic)
    yield _Week(
        _("Take and pay"),
        [
            (_MON, _skill("table-results", 2)),
            (_TUE, _skill("doubles-splits", 2)),
            (_WED, _skill("insurance", 2)),
            (_WED, _skill("even-money", 2)),
            (_WED, _skill("surrender", 2)),
            (_THU, _shifts(3, Mode.PRACTICE, take_and_pay, 85, 90)),
        ],
    )
    yield _Week(
        _("Cash, calls and the house’s other bets"),
        [
            (_MON, _skill("buy-in", _TOP)),
            (_TUE, _skill("change", _TOP)),
            (_TUE, _skill("colour-up", _TOP)),
            (_WED, _skill("calls", _TOP)),
            (_THU, _skill("side-bets", _TOP)),
            (_THU, _skill("premium-hands", _TOP)),
            (_THU, _skill("betting-behind", _TOP)),
            (_FRI, _shifts(4, Mode.PRACTICE, Options(3, 10, incident_percent=10), 90, 90)),
        ],
    )
    running = Options(players=5, rounds=10, incident_percent=25, routines=True)
    yield _Week(
        _("Running the table and protecting the game"),
        [
            (_MON, _skill("table-routines", _TOP)),
            (_TUE, _skill("count-tray", 3)),
            (_TUE, _skill("check-fill", 2)),
            (_WED, _skill("irregularities", _TOP)),
            (_THU, _skill("game-protection", 2)),
            (_FRI, _shifts(4, Mode.PRACTICE, running, 90, 95)),
        ],
    )
    yield _Week(
        _("Speed and auditions"),
        [
            (_MON, _skill("hand-total", _TOP, at_pace=True)),
            (_TUE, _skill("blackjack-payout", _TOP, at_pace=True)),
            (_TUE, _skill("table-results", _TOP, at_pace=True)),
            (_WED, _skill("doubles-splits", _TOP, at_pace=True)),
            (_WED, _skill("game-protection", _TOP)),
            (_THU, _shifts(3, Mode.AUDITION, Options(5, 10, incident_percent=25), 90, 95)),
        ],
    )


def _sections(*rows: tuple[str, int, int]) -> tuple[Section, ...]:
    """In the order of the course, as the exam's form would save them."""
    order = list(all_skills())
    return tuple(Section(*row) for row in sorted(rows, key=lambda row: order.index(row[0])))


def _in_both_languages(title: StrOrPromise) -> str:
    """An exam has one title, for all who sit it and on their certificates."""
    titles = [str(title)]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles.append(str(title))
    return " / ".join(dict.fromkeys(titles))


def _mid_course_exam() -> PlannedExam:
    sections = _sections(
        ("hand-total", 3, 5),
        ("dealer-draws", 2, 3),
        ("hand-result", 2, 3),
        ("table-results", 2, 2),
        ("hand-actions", 2, 2),
        ("hand-signals", _TOP, 2),
        ("blackjack-payout", 2, 5),
        ("insurance", 2, 2),
        ("surrender", 2, 1),
        ("doubles-splits", 2, 3),
        ("read-stack", 2, 2),
        ("next-step", 2, 3),
    )
    terms = Terms(sections, Audition(players=2, rounds=3, incidents=0), minutes=30, pass_percent=80)
    return PlannedExam(
        _in_both_languages(gettext_lazy("Mid-course exam")), terms, 3, 2 * DAYS + _FRI
    )


def _final_exam() -> PlannedExam:
    sections = _sections(
        ("hand-total", _TOP, 4),
        ("dealer-draws", 2, 2),
        ("table-results", _TOP, 3),
        ("blackjack-payout", _TOP, 5),
        ("insurance", 2, 2),
        ("even-money", 2, 1),
        ("surrender", 2, 1),
        ("doubles-splits", _TOP, 3),
        ("betting-behind", _TOP, 2),
        ("premium-hands", _TOP, 2),
        ("side-bets", _TOP, 2),
        ("buy-in", _TOP, 2),
        ("colour-up", _TOP, 2),
        ("count-tray", 3, 1),
        ("calls", _TOP, 2),
        ("table-routines", _TOP, 1),
        ("irregularities", _TOP, 3),
        ("game-protection", _TOP, 3),
    )
    terms = Terms(
        sections,
        Audition(players=5, rounds=8, incidents=2),
        minutes=50,
        pass_percent=85,
        time_percent=_PACE,
        fatal_groups=(str(Group.PAYOUTS),),
        fatal_faults=(str(MistakeClass.MONEY),),
    )
    return PlannedExam(_in_both_languages(gettext_lazy("Final exam")), terms, 2, 5 * DAYS + _FRI)


def themes() -> dict[int, StrOrPromise]:
    """By the week's number."""
    return {number: week.theme for number, week in enumerate(_weeks(), 1)}


def content() -> Content:
    tasks = [
        Task(target, DAYS * place, DAYS * place + day)
        for place, week in enumerate(_weeks())
        for day, target in week.work
    ]
    return Content(tasks, [_mid_course_exam(), _final_exam()], Material())
