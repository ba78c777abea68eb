"""Drawing a sitting's questions: the same kinds for everyone, and new questions each time."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from trainer.course.material import exam_skills_of
from trainer.dealing.notation import Json
from trainer.drills.course import Course
from trainer.drills.skill import Kind, Question
from trainer.drills.skills.house_questions import HouseQuestions

from ..models import SchoolClass
from .terms import Section, Terms

# A kind with few possible questions has to repeat one in the end.
TRIES_FOR_A_NEW_ONE = 8


def course_for(school_class: SchoolClass) -> Course:
    """Under the version that the class keeps, and with the questions that are for exams only."""
    return Course(school_class.rule_version.house, own=exam_skills_of(school_class))


def kinds_of(course: Course, section: Section) -> list[Kind]:
    skill = course.skill(section.skill)
    return course.kinds(skill, section.level) if skill else []


def unfit_sections(course: Course, terms: Terms) -> list[Section]:
    """Those that these rules cannot ask, as happens when a class adopts others."""
    return [section for section in terms.sections if not kinds_of(course, section)]


def blueprint(course: Course, section: Section, exam_id: int) -> list[Kind]:
    """Seeded by the exam, so that every sitting of it has the same kinds."""
    kinds = kinds_of(course, section)
    Random(f"{exam_id}:{section.skill}").shuffle(kinds)
    skill = course.skill(section.skill)
    if isinstance(skill, HouseQuestions):
        # An exam is the only use that these have, so they are chosen first.
        kinds.sort(key=lambda kind: not skill.is_for_exams(kind.name))
    return list(islice(cycle(kinds), section.count))


def draw(
    course: Course, terms: Terms, exam_id: int, met: Sequence[Json], random: Random
) -> Iterator[tuple[str, Question]]:
    """Each question with its skill. `met` is what the trainee was given in earlier sittings."""
    seen = list(met)
    for section in terms.sections:
        skill, kinds = course.skill(section.skill), blueprint(course, section, exam_id)
        assert skill is not None
        random.shuffle(kinds)
        for kind in kinds:
            for _ in range(TRIES_FOR_A_NEW_ONE):
                question = course.ask(skill, kind, random)
                if question.given not in seen:
                    break
            seen.append(question.given)
            yield skill.name, question
