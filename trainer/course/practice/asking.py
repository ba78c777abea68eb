"""Keeping one question open, and grading it once."""

from datetime import datetime
from random import Random

from django.utils import timezone

from tables.lib.storage import writing
from trainer.dealing.notation import Json, write_piles
from trainer.drills.answers import Reply
from trainer.drills.course import all_skills
from trainer.drills.skills.house_questions import HouseQuestions
from trainer.models import Attempt
from trainer.models.practice import WITHDRAWN

from .. import classes
from ..recording import record, record_mistake
from .modes import Mode
from .timing import Timing, mark_of, timing_of


def is_still_asked(mode: Mode, attempt: Attempt) -> bool:
    """Not once the rules give its skill other keys, or its instructor has taken its key back."""
    if attempt.stream != mode.stream or not attempt.rule_version.is_readable:
        return False
    if attempt.skill != HouseQuestions.name:
        return mode.trainee.keys.are_same(all_skills()[attempt.skill], attempt.rule_version_id)
    own = mode.trainee.course.skill(attempt.skill)
    return isinstance(own, HouseQuestions) and own.still_asks(attempt.kind, attempt.given)


def note_shown_again(mode: Mode) -> None:
    with writing():
        mode.attempts.filter(answered_at=None).update(shown_again_at=timezone.now())


def open_attempt(mode: Mode, random: Random, *, is_timed: bool = True) -> Attempt | None:
    """The question that waits for an answer, or else a new one under the trainee's rules."""
    if mode.is_over:
        return None
    trainee, latest = mode.trainee, mode.attempts.order_by("id").last()
    if latest and latest.is_open:
        if is_still_asked(mode, latest):
            return latest
        # Its row stays, so that a page which still shows it can be told why.
        with writing():
            waiting = mode.attempts.filter(pk=latest.pk, answered_at=None)
            waiting.update(stream=f"{WITHDRAWN} {latest.pk}")
    draw = mode.draw(latest, random)
    if draw is None:
        return None
    with writing():
        # Two tabs may ask at once. Both get the question that was stored first.
        attempt, _ = Attempt.objects.get_or_create(
            **trainee.own,
            stream=mode.stream,
            answered_at=None,
            defaults={
                "rule_version": trainee.version,
                "skill": draw.skill.name,
                "kind": draw.question.kind,
                "given": draw.question.given,
                "key": draw.question.key,
                "is_timed": is_timed,
                "redoes": draw.redoes,
            },
        )
    # As it was stored, so that no page depends on whether its question is new.
    attempt.refresh_from_db(fields=["given", "key"])
    return attempt


def grading_of(attempt: Attempt, reply: Reply) -> dict[str, Json]:
    """The fields that an answer fills, in practice and in an exam alike."""
    is_right, skill = reply.value == attempt.key, all_skills()[attempt.skill]
    house = attempt.rule_version.house
    mistake = None if is_right else skill.diagnose(house, attempt.question, reply.value)
    return {
        "answer": reply.value,
        "chips": write_piles(reply.chips),
        "is_right": is_right,
        "mistake": mistake.code if mistake else "",
    }


def submit(
    mode: Mode,
    attempt: Attempt,
    reply: Reply,
    on_screen: int | None = None,
    arrived_at: datetime | None = None,
) -> bool:
    """Grade the attempt and bring it up to date. False if it was answered or withdrawn first."""
    now, graded = arrived_at or timezone.now(), grading_of(attempt, reply)
    is_right, skill = graded["is_right"], all_skills()[attempt.skill]
    timing = timing_of(attempt, mode.trainee.goal(skill), now, on_screen)
    graded |= {"answered_at": now, "milliseconds": timing.milliseconds, "awaits_redo": not is_right}
    with writing():
        # The condition is in the UPDATE, so of simultaneous answers only one finds it open.
        is_first = bool(mode.attempts.filter(pk=attempt.pk, answered_at=None).update(**graded))
        if is_first:
            if attempt.redoes_id:
                Attempt.objects.filter(pk=attempt.redoes_id).update(awaits_redo=False)
            _count(mode, attempt, is_right, timing, now)
            if not is_right:
                record_mistake(attempt, graded["mistake"])
            mode.count(is_right)
    attempt.refresh_from_db(fields=graded)
    return is_first


def _count(mode: Mode, attempt: Attempt, is_right: bool, timing: Timing, now: datetime) -> None:
    trainee = mode.trainee
    found = trainee.course.find(attempt.skill, attempt.kind)
    if found is None:
        return
    skill, kind = found
    mark = mark_of(attempt, is_right, kind.level, timing)
    record(trainee, skill, kind, mark, timing.milliseconds, now, is_narrow=mode.is_narrow)
    if trainee.classes:
        classes.school.note_answer(trainee, skill)
