"""What an answer does to a trainee's totals, level and review schedule."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from tables.lib import plain_sql
from tables.lib.locks import exclusively
from trainer.dealing.notation import Json
from trainer.drills.marks import Mark, Score, read_marks, with_mark
from trainer.drills.skill import Kind, Skill
from trainer.drills.skills.house_questions import class_of
from trainer.models import Attempt, DayTally, KindStanding, MistakeTally, SkillStanding, Tally
from trainer.models.practice import scores_of

from . import classes, quick_reads
from .review import bring_back, reschedule
from .trainee import Trainee

ANSWERS_FOR_A_LEVEL = 10
SCORED_FOR_A_KIND = 10

_COUNTS = ("answered", "right", "milliseconds", "timed", "timed_milliseconds")


def recording(user_id: int) -> AbstractContextManager[None]:
    """The write transaction for a user's standings and tallies. It comes before any row's lock."""
    return exclusively("standings of a user", user_id)


def record(
    trainee: Trainee,
    skill: Skill,
    kind: Kind,
    mark: Mark | None,
    spent: int,
    now: datetime,
    *,
    is_narrow: bool = False,
    in_doubt: Attempt | None = None,
) -> int | None:
    """Inside `recording`. Returns the level that the answer has earned, if it is a new one.

    With no mark, only the `spent` milliseconds count. Practice that is narrowed to one kind proves
    nothing of the whole skill. An attempt that is `in_doubt` can be taken back until the next.
    """
    today, own = timezone.localdate(now), trainee.own | {"skill": skill.name}
    names = trainee.user_id, trainee.rule_set.pk, skill.name
    standing = quick_reads.skill_standing(*names) or SkillStanding(**own)
    day = quick_reads.day_tally(*names, today) or DayTally(**own, day=today)
    kinds = quick_reads.kind_standings(*names)
    trainee.keep(standing, kinds)
    if standing.undo:
        _note_assignments(trainee, skill)
    undo = _as_it_is(standing, kinds.get(kind.name)) if in_doubt else {}
    level = trainee.keys.level_reached(skill, standing.levels)
    if mark:
        mark = mark._replace(version=trainee.version.pk, of_class=class_of(kind.name))
        if kind.name not in kinds:
            kinds[kind.name] = KindStanding(**own, kind=kind.name)
        of_kind = kinds[kind.name]
        same, others = _by_keys(trainee, skill, of_kind)
        of_kind.recent = [each.write() for each in others + [*same, mark][-SCORED_FOR_A_KIND:]]
        is_moved = reschedule(of_kind, mark, trainee.goal(skill), today)
        _count(of_kind, mark, spent, "recent", *(["card", "due"] if is_moved else []))
        undo["card_after"] = of_kind.card
        if not is_narrow:
            add_mark(trainee, skill, standing, mark)
    standing.practised_at, standing.scores = now, scores_of(read_marks(standing.recent))
    standing.undo = undo | {"attempt": in_doubt.pk} if in_doubt else None
    _count(standing, mark, spent, "recent", "scores", "levels", "practised_at", "undo")
    _count(day, mark, spent)
    # An assignment that is met stays met, so that waits until the answer is sure to stand.
    if not in_doubt:
        _note_assignments(trainee, skill)
    reached = trainee.keys.level_reached(skill, standing.levels)
    return reached if reached > level else None


def add_mark(trainee: Trainee, skill: Skill, standing: SkillStanding, mark: Mark) -> None:
    """It moves the score and the level, and saves nothing."""
    same, others = _by_keys(trainee, skill, standing)
    same = with_mark(same, mark)
    standing.recent = [each.write() for each in others + same]
    earned = _level_earned(trainee, skill, same, mark.level)
    if earned > trainee.keys.level_reached(skill, standing.levels):
        standing.levels[str(trainee.version.pk)] = earned


def mistake_names(attempt: Attempt) -> dict[str, Json]:
    """With a code, these pick a `MistakeTally`."""
    fields = ("user_id", "rule_set_id", "rule_version_id", "skill", "kind")
    return {name: getattr(attempt, name) for name in fields}


def record_mistake(attempt: Attempt, code: str) -> None:
    """Inside the `recording` that finds the attempt faulty."""
    names = mistake_names(attempt) | {"code": code}
    if not MistakeTally.objects.filter(**names).update(times=F("times") + 1, example=attempt):
        MistakeTally.objects.create(**names, example=attempt)


def record_mistakes(trainee: Trainee, kinds: Iterable[tuple[str, str]], now: datetime) -> None:
    """Inside a write transaction. Mistakes in the dealer's seat move the review and no score."""
    with recording(trainee.user_id):
        for skill, kind in kinds:
            standing = KindStanding.objects.get_or_create(**trainee.own, skill=skill, kind=kind)[0]
            bring_back(standing, timezone.localdate(now))
            standing.save(update_fields=["card", "due"])


def _note_assignments(trainee: Trainee, skill: Skill) -> None:
    if trainee.classes:
        classes.school.note_answer(trainee, skill)


def _as_it_is(standing: SkillStanding, of_kind: KindStanding | None) -> dict[str, Json]:
    """For `practice.misheard`, since a new mark pushes an old one out."""
    kind = of_kind and {"recent": of_kind.recent, "card": of_kind.card, "due": str(of_kind.due)}
    return {"recent": standing.recent, "levels": dict(standing.levels), "kind": kind}


def _by_keys(
    trainee: Trainee, skill: Skill, standing: SkillStanding | KindStanding
) -> tuple[list[Mark], list[Mark]]:
    """Those that count, and the others, which a new answer must not push out."""
    marks = read_marks(standing.recent)
    return trainee.keys.counting(skill, marks), trainee.keys.not_counting(skill, marks)


def _count(tally: Tally, mark: Mark | None, spent: int, *changed: str) -> None:
    tally.milliseconds += spent
    if mark:
        tally.answered += 1
        tally.right += mark.is_right
        if mark.is_right and mark.milliseconds is not None:
            tally.timed += 1
            tally.timed_milliseconds += mark.milliseconds
    if tally.pk:
        plain_sql.save(tally, *_COUNTS, *changed)
    else:
        tally.save()


def _level_earned(trainee: Trainee, skill: Skill, marks: list[Mark], level: int) -> int:
    score = Score.at_level(level, marks, ANSWERS_FOR_A_LEVEL)
    if score.answered < ANSWERS_FOR_A_LEVEL or score.percent < trainee.goal(skill).percent:
        return 1
    return next((higher for higher in trainee.course.levels(skill) if higher > level), level)
