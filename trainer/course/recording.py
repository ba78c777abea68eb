"""What an answer does to a trainee's totals, level and review schedule."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.utils import timezone

from tables.lib.locks import exclusively
from trainer.drills.marks import Mark, Score, read_marks, with_mark
from trainer.drills.skill import Kind, Skill
from trainer.drills.skills.house_questions import class_of
from trainer.models import Attempt, DayTally, KindStanding, MistakeTally, SkillStanding, Tally

from .review import bring_back, reschedule
from .trainee import Trainee

ANSWERS_FOR_A_LEVEL = 10
SCORED_FOR_A_KIND = 10

Row = TypeVar("Row", bound=Tally)


def record(
    trainee: Trainee,
    skill: Skill,
    kind: Kind,
    mark: Mark | None,
    spent: int,
    now: datetime,
    *,
    is_narrow: bool = False,
) -> None:
    """Inside a write transaction. With no mark, only the `spent` milliseconds count.

    Practice that is narrowed to one kind proves nothing of the whole skill.
    """
    today = timezone.localdate(now)
    # The skill's row is locked first, and so guards the others.
    standing = _row(SkillStanding, trainee, skill)
    tallies: list[Tally] = [standing, _row(DayTally, trainee, skill, day=today)]
    standing.practised_at = now
    if mark:
        mark = mark._replace(version=trainee.version.pk, of_class=class_of(kind.name))
        of_kind = _row(KindStanding, trainee, skill, kind=kind.name)
        tallies.append(of_kind)
        same, others = _by_keys(trainee, skill, of_kind)
        of_kind.recent = [each.write() for each in others + [*same, mark][-SCORED_FOR_A_KIND:]]
        reschedule(of_kind, mark, trainee.goal(skill), today)
    if mark and not is_narrow:
        add_mark(trainee, skill, standing, mark)
    for tally in tallies:
        _add(tally, mark, spent)
        tally.save()
    trainee.standings[skill.name] = standing


def add_mark(trainee: Trainee, skill: Skill, standing: SkillStanding, mark: Mark) -> None:
    """It moves the score and the level, and saves nothing."""
    same, others = _by_keys(trainee, skill, standing)
    same = with_mark(same, mark)
    standing.recent = [each.write() for each in others + same]
    earned = _level_earned(trainee, skill, same, mark.level)
    if earned > trainee.keys.level_reached(skill, standing.levels):
        standing.levels[str(trainee.version.pk)] = earned


def record_mistake(attempt: Attempt, code: str) -> None:
    """Inside the write transaction that grades the attempt as wrong."""
    tally, is_new = MistakeTally.objects.select_for_update().get_or_create(
        user_id=attempt.user_id,
        rule_set_id=attempt.rule_set_id,
        rule_version_id=attempt.rule_version_id,
        skill=attempt.skill,
        kind=attempt.kind,
        code=code,
        defaults={"example": attempt},
    )
    if not is_new:
        tally.times, tally.example = tally.times + 1, attempt
        tally.save(update_fields=["times", "example"])


def record_mistakes(trainee: Trainee, kinds: Iterable[tuple[str, str]], now: datetime) -> None:
    """Inside a write transaction. Mistakes in the dealer's seat move the review and no score."""
    rows = KindStanding.objects.select_for_update()
    # A shift and a class table could otherwise lock the same rows in opposite orders.
    with exclusively("slips of a user", trainee.user_id):
        for skill, kind in kinds:
            standing = rows.get_or_create(**trainee.own, skill=skill, kind=kind)[0]
            bring_back(standing, timezone.localdate(now))
            standing.save(update_fields=["card", "due"])


def _row(model: type[Row], trainee: Trainee, skill: Skill, **names: Any) -> Row:
    rows = model._default_manager.select_for_update()
    return rows.get_or_create(**trainee.own, skill=skill.name, **names)[0]


def _by_keys(
    trainee: Trainee, skill: Skill, standing: SkillStanding | KindStanding
) -> tuple[list[Mark], list[Mark]]:
    """Those that count, and the others, which a new answer must not push out."""
    marks = read_marks(standing.recent)
    return trainee.keys.counting(skill, marks), trainee.keys.not_counting(skill, marks)


def _add(tally: Tally, mark: Mark | None, spent: int) -> None:
    tally.milliseconds += spent
    if mark:
        tally.answered += 1
        tally.right += mark.is_right
        if mark.is_right and mark.milliseconds is not None:
            tally.timed += 1
            tally.timed_milliseconds += mark.milliseconds


def _level_earned(trainee: Trainee, skill: Skill, marks: list[Mark], level: int) -> int:
    score = Score.at_level(level, marks, ANSWERS_FOR_A_LEVEL)
    if score.answered < ANSWERS_FOR_A_LEVEL or score.percent < trainee.goal(skill).percent:
        return 1
    return next((higher for higher in trainee.course.levels(skill) if higher > level), level)
