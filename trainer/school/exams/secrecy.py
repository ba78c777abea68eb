"""Questions for exams only. A trainee reads one during a sitting, and never afterwards.

That holds with no attempts left too: another may be granted, and classmates have yet to sit.
"""

from trainer.course.material import exam_questions_of
from trainer.models.practice import OF_WRITTEN_SKILLS

from ..models import Sitting


def secret_numbers(sitting: Sitting) -> set[int]:
    """Of its questions. Even a mark is kept back, since with the answer given it tells the key."""
    own = exam_questions_of(sitting.exam.school_class)
    copies = sitting.questions.filter(OF_WRITTEN_SKILLS)
    asked = copies.values_list("number", "kind", "given")
    return {number for number, kind, given in asked if own.is_for_exams(kind, given)}
