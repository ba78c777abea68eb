"""What becomes of a running sitting's house questions when they are corrected or deleted."""

from collections.abc import Sequence
from random import Random

from django.db.models import QuerySet

from trainer.course.material import exam_questions_of
from trainer.drills.skills.lessons import LESSON_TITLES, is_written
from trainer.models.practice import OF_WRITTEN_SKILLS

from ..models import Sitting, SittingQuestion


def waiting_questions(sitting: Sitting) -> QuerySet[SittingQuestion]:
    """Inside `writing`, with the sitting locked. Those left to ask, as they are now written.

    One that was on screen when it was corrected is asked afresh.
    """
    unanswered = sitting.questions.filter(answered_at=None)
    copies = list(unanswered.filter(OF_WRITTEN_SKILLS))
    if not copies:
        return unanswered
    own, deleted = exam_questions_of(sitting.exam.school_class), []
    for copy in copies:
        if own.still_asks(copy.kind, copy.given):
            continue
        if corrected := own.ask(sitting.rule_version.house, copy.kind, Random()):
            lesson = {name: value for name, value in copy.given.items() if name == LESSON_TITLES}
            copy.given, copy.key, copy.asked_at = corrected.given | lesson, corrected.key, None
            copy.save(update_fields=["given", "key", "asked_at"])
        else:
            deleted.append(copy.pk)
    return unanswered.exclude(pk__in=deleted)


def withdrawn_numbers(sitting: Sitting, questions: Sequence[SittingQuestion]) -> list[int]:
    """Of the questions whose keys no longer hold. They stay on the record, and do not count."""
    own = exam_questions_of(sitting.exam.school_class)
    copies = (each for each in questions if is_written(each.skill))
    return [copy.number for copy in copies if not own.key_holds(copy.kind, copy.given)]
