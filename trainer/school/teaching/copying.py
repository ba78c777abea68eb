"""Giving a class the material of an earlier one, or of a plan."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from trainer.dealing.notation import Json
from trainer.models import Exercise, HouseQuestion, Target
from trainer.school.models import JournalEntry, SchoolClass, in_the_team
from trainer.school.records.own_checklist import checklist_to_json, restore_checklist

from .manual.snapshots import Restored, restore, snapshot_of
from .question_form import texts_of
from .shelf import Shelf


@dataclass(frozen=True)
class Material:
    """A snapshot in JSON, which names no person. `questions` are those with no lesson."""

    targets: list[Json] = field(default_factory=list)
    lessons: list[Json] = field(default_factory=list)
    questions: list[Json] = field(default_factory=list)
    exercises: list[Json] = field(default_factory=list)
    checklist: list[Json] = field(default_factory=list)

    @classmethod
    def on(cls, shelf: Shelf, *others: Shelf) -> Self:
        """Where they clash, the first shelf's is what a class gets."""
        shelves = [shelf, *others]
        targets = (each.targets.order_by("skill") for each in shelves)
        questions = (each.questions.filter(lesson=None) for each in shelves)
        return cls(
            _values(targets, "skill", "percent", "milliseconds"),
            snapshot_of(*shelves).lessons,
            _values(questions, "versions", "is_for_exams"),
            _values((each.exercises for each in shelves), "title", "rounds"),
            checklist_to_json(shelf.school_class) if shelf.school_class else [],
        )

    @classmethod
    def of_class(cls, source: SchoolClass, with_its_rules: bool = True) -> Self:
        """What lies on an instructor's own rules is theirs as well."""
        is_theirs = with_its_rules and source.rule_set.owner_id
        return cls.on(Shelf.of_class(source), *([Shelf(source.rule_set)] if is_theirs else []))

    @property
    def own_lessons(self) -> list[Json]:
        """The house's are only named."""
        return [lesson for lesson in self.lessons if "texts" in lesson]

    @property
    def every_question(self) -> list[Json]:
        return [*self.questions, *(one for each in self.own_lessons for one in each["questions"])]

    @property
    def picture_names(self) -> set[str]:
        return {name for lesson in self.own_lessons for name in lesson["pictures"]}

    def without_secrets(self) -> Self:
        def practised(questions: list[Json]) -> list[Json]:
            return [each for each in questions if not each["is_for_exams"]]

        lessons = [
            each | {"questions": practised(each["questions"])} if "questions" in each else each
            for each in self.lessons
        ]
        return replace(self, lessons=lessons, questions=practised(self.questions))


def _values(groups: Iterable[QuerySet[Any]], *names: str) -> list[Json]:
    return [row for rows in groups for row in rows.values(*names)]


class Copied(NamedTuple):
    targets: int
    lessons: int
    questions: int
    exercises: int
    checklist: bool


def classes_to_copy_from(user_id: int) -> QuerySet[SchoolClass]:
    """Only their teams', so that not even an admin hands one team's material to another."""
    return SchoolClass.objects.filter(in_the_team(user_id)).select_related("rule_set")


class CopyForm(forms.Form):
    def __init__(self, user: Any, school_class: SchoolClass, data: QueryDict | None = None) -> None:
        super().__init__(data)
        whose = school_class.instructor_id if user.is_staff else user.pk
        self.others = classes_to_copy_from(whose).exclude(pk=school_class.pk)
        self.fields["source"] = forms.ModelChoiceField(
            self.others, label=_("Class to copy from"), empty_label=None
        )


def copy_material(actor: Any, source: SchoolClass, school_class: SchoolClass) -> Copied:
    shelf = Shelf.of_class(school_class)
    with shelf.exclusively():
        material = Material.of_class(source, source.rule_set_id != school_class.rule_set_id)
        copied, _lessons = add_material(material, shelf, actor.pk)
        if any(copied):
            shelf.log(actor, JournalEntry.Action.MATERIAL_COPIED, title=source.name)
    return copied


def add_material(material: Material, shelf: Shelf, user_id: int) -> tuple[Copied, Restored]:
    """Adds what the shelf lacks and replaces nothing, so that doing it twice does no harm."""
    with shelf.exclusively():
        restored = restore(material.lessons, shelf, user_id)
        copied = Copied(
            _add_targets(material.targets, shelf, restored),
            restored.lessons,
            restored.questions + _add_questions(material.questions, shelf, user_id),
            _add_exercises(material.exercises, shelf, user_id),
            _add_checklist(material.checklist, shelf.school_class),
        )
    return copied, restored


def _add_targets(saved: list[Json], shelf: Shelf, restored: Restored) -> int:
    had, lacking = set(shelf.targets.values_list("skill", flat=True)), []
    for each in saved:
        if (skill := restored.renamed(each["skill"])) and skill not in had:
            had.add(skill)
            lacking.append(Target(**shelf.own, **each | {"skill": skill}))
    return len(Target.objects.bulk_create(lacking))


def _add_questions(saved: list[Json], shelf: Shelf, user_id: int) -> int:
    reaching = HouseQuestion.objects.filter(shelf.with_the_house)
    had, lacking = texts_of(reaching.values_list("versions", flat=True)), []
    for each in saved:
        if had.isdisjoint(texts := texts_of([each["versions"]])):
            had |= texts
            lacking.append(HouseQuestion(**shelf.own, **each, saved_by_id=user_id))
    return len(HouseQuestion.objects.bulk_create(lacking))


def _add_exercises(saved: list[Json], shelf: Shelf, user_id: int) -> int:
    had = list(Exercise.objects.filter(shelf.with_the_house).values("title", "rounds"))
    lacking = []
    for each in saved:
        if each not in had:
            had.append(each)
            lacking.append(Exercise(**shelf.own, **each, saved_by_id=user_id))
    return len(Exercise.objects.bulk_create(lacking))


def _add_checklist(saved: list[Json], school_class: SchoolClass | None) -> bool:
    if not (saved and school_class) or checklist_to_json(school_class):
        return False
    restore_checklist(school_class, saved)
    return True
