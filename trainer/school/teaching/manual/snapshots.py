"""Carrying lessons, with their questions and pictures, to another class or rule set."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import Max

from trainer.dealing.notation import Json
from trainer.drills.skills.lessons import lesson_number
from trainer.models import HouseQuestion, Lesson, Picture

from ..question_form import folded, texts_of
from ..shelf import Shelf


class Snapshot(NamedTuple):
    """`lessons` is JSON, and names its pictures without holding them.

    To store one, also put `picture_ids` in a `ManyToManyField("trainer.Picture")`. That keeps the
    pictures, whatever becomes of the lessons.
    """

    lessons: list[Json]
    picture_ids: list[int]


class Restored(NamedTuple):
    """`skills` maps the lessons' old skill names to their new. The others count what was added."""

    skills: dict[str, str]
    lessons: int
    questions: int

    def renamed(self, skill: str) -> str | None:
        """For a target, an assignment or an exam's section. None if its lesson did not come."""
        return skill if lesson_number(skill) is None else self.skills.get(skill)


def snapshot_of(shelf: Shelf, *others: Shelf) -> Snapshot:
    """Of their lessons and those lessons' questions. Questions with no lesson are not in it.

    The house's lessons that `shelf` only inherits are noted by title, to be found again.
    """
    shelves = [shelf, *others]
    rows = [lesson for each in reversed(shelves) for lesson in each.lessons]
    inherited = [] if shelf.of_the_house in shelves else shelf.of_the_house.lessons.defer("texts")
    pictures = Picture.objects.filter(lessons__in=rows).order_by("pk").distinct()
    return Snapshot(
        [*map(_named, inherited), *map(_whole, rows)], list(pictures.values_list("pk", flat=True))
    )


def _named(lesson: Lesson) -> Json:
    return {"skill": lesson.skill_name, "titles": lesson.titles}


def _whole(lesson: Lesson) -> Json:
    return _named(lesson) | {
        "texts": lesson.texts,
        "pictures": sorted(lesson.pictures.values_list("name", flat=True)),
        "questions": list(lesson.questions.values("versions", "is_for_exams")),
    }


def titles_of(titles: Mapping[str, str]) -> set[str]:
    """Two lessons that share one are the same lesson."""
    return set(map(folded, titles.values()))


def restore(lessons: Iterable[Json], shelf: Shelf, user_id: int) -> Restored:
    """Adds the lessons and questions that the shelf's trainees lack, and replaces nothing.

    `lessons` is a snapshot's. The caller logs it.
    """
    skills, added, questions = {}, 0, 0
    with shelf.exclusively():
        had = list(Lesson.objects.filter(shelf.with_the_house, is_deleted=False).defer("texts"))
        reaching = HouseQuestion.objects.filter(shelf.with_the_house)
        asked = texts_of(reaching.values_list("versions", flat=True))
        for saved in lessons:
            lesson = _same_among(had, saved)
            if lesson is None and "texts" in saved:
                lesson, added = _add(saved, shelf, user_id), added + 1
            if lesson is None:
                continue
            skills[saved["skill"]] = lesson.skill_name
            is_own = (lesson.school_class_id is None) == (shelf.school_class is None)
            lacking = [
                HouseQuestion(**shelf.own, **each, lesson=lesson, saved_by_id=user_id)
                for each in saved.get("questions", ())
                if is_own and not asked & texts_of([each["versions"]])
            ]
            questions += len(HouseQuestion.objects.bulk_create(lacking))
    return Restored(skills, added, questions)


def _same_among(had: list[Lesson], saved: Json) -> Lesson | None:
    itself = [each for each in had if each.skill_name == saved["skill"]]
    namesakes = [each for each in had if titles_of(each.titles) & titles_of(saved["titles"])]
    return next(iter(itself or namesakes), None)


def next_place(shelf: Shelf) -> int:
    return int(shelf.lessons.aggregate(last=Max("place", default=0))["last"]) + 1


def _add(saved: Json, shelf: Shelf, user_id: int) -> Lesson:
    lesson = Lesson.objects.create(
        **shelf.own,
        place=next_place(shelf),
        titles=saved["titles"],
        texts=saved["texts"],
        saved_by_id=user_id,
    )
    lesson.pictures.set(Picture.objects.filter(name__in=saved["pictures"]).only("pk"))
    return lesson
