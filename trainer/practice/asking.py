"""Keeping one question open, and grading it once."""

from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from tables.storage import writing

from ..drills.answers import Reply
from ..drills.course import all_skills
from ..drills.notation import write_piles
from ..marks import Mark
from ..models import Attempt
from ..recording import record, record_mistake
from ..school.assignments.standing import keep_what_is_met
from .modes import Mode

# An answer that takes longer was interrupted, and counts as taking this long.
LONGEST_MILLISECONDS = 60_000
LONGEST_IN_TARGETS = 4


def open_attempt(mode: Mode, random: Random, *, is_timed: bool = True) -> Attempt | None:
    """The question that waits for an answer, or else a new one under the trainee's rules."""
    if mode.is_over:
        return None
    trainee, latest = mode.trainee, mode.attempts.order_by("id").last()
    if latest and latest.is_open:
        return latest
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


def submit(mode: Mode, attempt: Attempt, reply: Reply) -> bool:
    """Grade the attempt and bring it up to date. False if another answer came first."""
    now, is_right = timezone.now(), reply.value == attempt.key
    skill, house = all_skills()[attempt.skill], attempt.rule_version.house
    mistake = None if is_right else skill.diagnose(house, attempt.question, reply.value)
    graded = {
        "answer": reply.value,
        "chips": write_piles(reply.chips),
        "is_right": is_right,
        "mistake": mistake.code if mistake else "",
        "answered_at": now,
        "awaits_redo": not is_right,
    }
    with writing():
        # The condition is in the UPDATE, so of simultaneous answers only one finds it open.
        is_first = bool(Attempt.objects.filter(pk=attempt.pk, answered_at=None).update(**graded))
        if is_first:
            if attempt.redoes_id:
                Attempt.objects.filter(pk=attempt.redoes_id).update(awaits_redo=False)
            _count(mode, attempt, is_right, now)
            if not is_right:
                record_mistake(attempt, mistake.code if mistake else "")
            mode.count(is_right)
    attempt.refresh_from_db(fields=graded)
    return is_first


def _count(mode: Mode, attempt: Attempt, is_right: bool, now: datetime) -> None:
    trainee = mode.trainee
    found = trainee.course.find(attempt.skill, attempt.kind)
    if found is None:
        return
    skill, kind = found
    longest = max(LONGEST_MILLISECONDS, LONGEST_IN_TARGETS * trainee.goal(skill).milliseconds)
    spent = max(0, min(longest, (now - attempt.asked_at) // timedelta(milliseconds=1)))
    # Knowing an answer that one has been shown is no proof of the skill.
    was_shown = attempt.redoes is not None and attempt.redoes.given == attempt.given
    mark = Mark(is_right, spent if attempt.is_timed else None, kind.level)
    record(trainee, skill, kind, None if was_shown else mark, spent, now, is_narrow=mode.is_narrow)
    if trainee.classes:
        keep_what_is_met(trainee.user_id, trainee.classes, skill.name, trainee.marks(skill))
