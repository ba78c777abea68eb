"""A sitting's questions, in the shapes that the drills' templates take."""

from trainer.course.practice.attempt_words import Answered, Asked
from trainer.models import Attempt

from ..models import Sitting, SittingQuestion


def as_attempt(sitting: Sitting, question: SittingQuestion) -> Attempt:
    """Never saved."""
    shared = ("skill", "kind", "given", "key", "answer", "chips", "is_right")
    times = ("asked_at", "answered_at", "milliseconds")
    fields = {name: getattr(question, name) for name in shared + times}
    return Attempt(pk=question.number, rule_version=sitting.rule_version, **fields)


def asked(sitting: Sitting, question: SittingQuestion) -> Asked:
    return Asked.of(as_attempt(sitting, question))


def showing_of(question: SittingQuestion) -> str:
    """An answer quotes this, since a question that is corrected keeps its number."""
    return question.asked_at.isoformat() if question.asked_at else ""


def marked(sitting: Sitting) -> list[tuple[SittingQuestion, Answered]]:
    return [(each, Answered(as_attempt(sitting, each))) for each in sitting.questions.all()]
