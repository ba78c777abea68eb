"""Keeping one question open, and grading it once."""

from datetime import datetime
from random import Random
from typing import NamedTuple

from django.db import IntegrityError
from django.utils import timezone

from tables.lib import plain_sql
from tables.lib.storage import writing
from trainer.dealing.notation import Json, Stack, write_piles
from trainer.drills.answers import Reply
from trainer.drills.skill import Kind, Skill
from trainer.drills.skills.house_questions import HouseQuestions
from trainer.drills.skills.lessons import is_written
from trainer.models import Attempt
from trainer.models.practice import WITHDRAWN

from .. import quick_reads
from ..recording import record, record_mistake, recording
from .modes import Draw, Mode
from .timing import mark_of, timing_of

# The code of a mistake of method.
WRONG_CHIPS = "wrong_chips"
_IS_WAITING = "answered_at IS NULL AND stream = %s"


class Submitted(NamedTuple):
    """`is_first` is false if the question was answered or withdrawn before."""

    is_first: bool
    new_level: int | None = None


def is_still_asked(mode: Mode, attempt: Attempt) -> bool:
    """Not once the rules give its skill other keys, or its instructor has taken its key back."""
    if attempt.stream != mode.stream or not attempt.rule_version.is_readable:
        return False
    if not is_written(attempt.skill):
        return mode.trainee.keys.are_same(attempt.taught, attempt.rule_version_id)
    own = mode.trainee.course.skill(attempt.skill)
    return isinstance(own, HouseQuestions) and own.still_asks(attempt.kind, attempt.given)


def note_shown_again(mode: Mode) -> None:
    with writing():
        mode.attempts.filter(answered_at=None).update(shown_again_at=timezone.now())


def open_attempt(
    mode: Mode, random: Random, *, is_timed: bool = True, just_graded: Attempt | None = None
) -> Attempt | None:
    """The question that waits for an answer, or else a new one under the trainee's rules."""
    if mode.is_over:
        return None
    latest = just_graded or mode.attempts.order_by("id").last()
    if latest and latest.is_open:
        if is_still_asked(mode, latest):
            return latest
        # Its row stays, so that a page which still shows it can be told why.
        with writing():
            waiting = mode.attempts.filter(pk=latest.pk, answered_at=None)
            waiting.update(stream=f"{WITHDRAWN} {latest.pk}")
    draw = mode.draw(latest, random)
    return _stored(mode, draw, is_timed) if draw else None


def _stored(mode: Mode, draw: Draw, is_timed: bool) -> Attempt:
    trainee, question = mode.trainee, draw.question
    fields = {
        "rule_version": trainee.version,
        "skill": draw.skill.name,
        "kind": question.kind,
        "given": question.given,
        "key": question.key,
        "is_timed": is_timed,
        "redoes": draw.redoes,
    }
    waiting = {**trainee.own, "stream": mode.stream, "answered_at": None}
    try:
        with writing():
            number = Attempt.objects.create(**waiting, **fields).pk
    except IntegrityError:
        # Two tabs may ask at once. Both get the question that was stored first.
        with writing():
            number = Attempt.objects.get_or_create(**waiting, defaults=fields)[0].pk
    # As it was stored, so that no page depends on whether its question is new.
    stored = find_attempt(mode, number)
    assert stored is not None
    return stored


def find_attempt(mode: Mode, number: int) -> Attempt | None:
    """Any of the trainee's own."""
    trainee = mode.trainee
    attempt = quick_reads.attempt(trainee.user_id, trainee.rule_set.pk, number)
    if attempt and attempt.rule_version_id == trainee.version.pk:
        # Its house has been read already.
        attempt.rule_version = trainee.version
    return attempt


def grading_of(attempt: Attempt, reply: Reply) -> dict[str, Json]:
    """The fields that an answer fills, in practice and in an exam alike."""
    is_right, skill = reply.value == attempt.key, attempt.taught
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
    *,
    is_spoken: bool = False,
    hearing: int = 0,
) -> Submitted:
    """Grade the attempt and bring it up to date."""
    trainee, now = mode.trainee, arrived_at or timezone.now()
    graded, found = grading_of(attempt, reply), trainee.course.find(attempt.skill, attempt.kind)
    if found and graded["is_right"]:
        graded |= _method(mode, attempt, *found, reply.chips)
    timing = timing_of(attempt, trainee.goal(attempt.taught), now, on_screen, hearing)
    graded |= {"answered_at": now, "milliseconds": timing.milliseconds}
    if is_spoken or timing.hearing:
        graded |= {"is_spoken": is_spoken, "milliseconds_hearing": timing.hearing}
    if not graded["is_right"] or graded.get("is_proper") is False:
        graded["awaits_redo"] = True
    vars(attempt).update(graded)
    with recording(trainee.user_id):
        # The condition is in the UPDATE, so of simultaneous answers only one finds it open.
        if not plain_sql.save(attempt, *graded, only_if=_IS_WAITING, given=[mode.stream]):
            attempt.refresh_from_db()
            return Submitted(is_first=False)
        if attempt.redoes_id:
            Attempt.objects.filter(pk=attempt.redoes_id).update(awaits_redo=False)
        if attempt.is_faulty:
            record_mistake(attempt, attempt.mistake)
        mode.count(attempt)
        if found is None:
            return Submitted(is_first=True)
        skill, kind = found
        is_in_doubt = is_spoken and not attempt.is_right and mode.allows_misheard
        new_level = record(
            trainee,
            skill,
            kind,
            mark_of(attempt, kind.level, timing),
            timing.milliseconds,
            now,
            is_narrow=mode.is_narrow,
            in_doubt=attempt if is_in_doubt else None,
        )
    return Submitted(is_first=True, new_level=new_level)


def _method(
    mode: Mode, attempt: Attempt, skill: Skill, kind: Kind, chips: Stack
) -> dict[str, Json]:
    """The fields for how a right amount was made. That is judged only at a skill's top level."""
    if not chips or kind.level < mode.trainee.course.levels(skill)[-1]:
        return {}
    house, question = attempt.rule_version.house, attempt.question
    if skill.proper_chips(house, question) is None:
        return {}
    if skill.is_proper(house, question, chips):
        return {"is_proper": True}
    return {"is_proper": False, "mistake": WRONG_CHIPS}
