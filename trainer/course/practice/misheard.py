"""Taking back a spoken miss that the trainee says was misheard. Only its practice time stays."""

from datetime import date

from django.db.models import CharField, F, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from trainer.dealing.notation import Json
from trainer.models import Attempt, DayTally, KindStanding, MistakeTally, SkillStanding
from trainer.models.practice import FAULTY, WITHDRAWN

from .. import quick_reads
from ..recording import mistake_names, recording
from ..trainee import Trainee


def may_be_misheard(standing: SkillStanding | None, attempt: Attempt) -> bool:
    """Until the next answer in its skill."""
    return bool(standing and standing.undo and standing.undo["attempt"] == attempt.pk)


def mark_misheard(trainee: Trainee, attempt: Attempt) -> None:
    """Brings the attempt up to date. It does nothing to one that may not be marked."""
    with recording(trainee.user_id):
        attempt.refresh_from_db(fields=["is_right", "misheard_at", "mistake", "answered_at"])
        standing = quick_reads.skill_standing(trainee.user_id, trainee.rule_set.pk, attempt.skill)
        if not (standing and may_be_misheard(standing, attempt)):
            return
        code = attempt.mistake
        attempt.is_right, attempt.mistake, attempt.awaits_redo = None, "", False
        attempt.misheard_at = timezone.now()
        attempt.save(update_fields=["is_right", "mistake", "awaits_redo", "misheard_at"])
        _put_standings_back(trainee, standing, attempt)
        _uncount_mistake(attempt, code)
        _put_redos_back(trainee, attempt)


def _put_standings_back(trainee: Trainee, standing: SkillStanding, attempt: Attempt) -> None:
    undo, standing.undo = standing.undo, None
    assert undo is not None
    standing.recent, standing.levels = undo["recent"], undo["levels"]
    # A question that was asked again, with its answer known, left no mark.
    if "card_after" in undo:
        standing.answered -= 1
        day = timezone.localdate(attempt.answered_at)
        days = DayTally.objects.filter(**trainee.own, skill=attempt.skill, day=day)
        days.update(answered=F("answered") - 1)
        _put_kind_back(trainee.kind_standings.get(skill=attempt.skill, kind=attempt.kind), undo)
    standing.save()


def _put_kind_back(of_kind: KindStanding, undo: Json) -> None:
    # A slip in the dealer's seat since then has made it due on its own account.
    before, has_slipped = undo["kind"], of_kind.card != undo["card_after"]
    if not (before or has_slipped):
        of_kind.delete()
        return
    of_kind.answered -= 1
    of_kind.recent = before["recent"] if before else []
    if not has_slipped:
        of_kind.card, of_kind.due = before["card"], date.fromisoformat(before["due"])
    of_kind.save()


def _uncount_mistake(attempt: Attempt, code: str) -> None:
    names = mistake_names(attempt)
    tally = MistakeTally.objects.filter(**names, code=code)
    if latest := Attempt.objects.filter(FAULTY, **names, mistake=code).order_by("id").last():
        tally.update(times=F("times") - 1, example=latest)
    else:
        tally.delete()


def _put_redos_back(trainee: Trainee, attempt: Attempt) -> None:
    """The miss that it redid waits again, and no question is left open to redo this one."""
    trainee.attempts.filter(pk=attempt.redoes_id or 0).update(awaits_redo=True)
    withdrawn = Concat(Value(f"{WITHDRAWN} "), Cast("pk", CharField()))
    trainee.attempts.filter(redoes=attempt, answered_at=None).update(stream=withdrawn)
