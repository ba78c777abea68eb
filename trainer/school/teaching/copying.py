"""Giving a class the material of an earlier one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from trainer.models import Exercise, HouseQuestion, Target
from trainer.school.models import JournalEntry, SchoolClass

from .question_form import texts_of
from .shelf import Shelf


class Copied(NamedTuple):
    targets: int
    questions: int
    exercises: int


def earlier_classes_field(instructor_id: int, **options: Any) -> "forms.ModelChoiceField[Any]":
    """Only that instructor's, so that not even an admin hands one's material to another."""
    own = SchoolClass.objects.filter(instructor=instructor_id).select_related("rule_set")
    return forms.ModelChoiceField(own, **options)


class CopyForm(forms.Form):
    def __init__(self, school_class: SchoolClass, data: QueryDict | None = None) -> None:
        super().__init__(data)
        field = earlier_classes_field(
            school_class.instructor_id, label=_("Class to copy from"), empty_label=None
        )
        assert field.queryset is not None
        field.queryset = self.others = field.queryset.exclude(pk=school_class.pk)
        self.fields["source"] = field


def copy_material(actor: Any, source: SchoolClass, school_class: SchoolClass) -> Copied:
    """Adds what the class lacks and replaces nothing, so that doing it twice does no harm."""
    shelf, sources = Shelf.of_class(school_class), [Shelf.of_class(source)]
    # What lies on an instructor's own rules is theirs as well.
    if source.rule_set.owner_id and source.rule_set_id != school_class.rule_set_id:
        sources.append(Shelf(source.rule_set))
    with shelf.exclusively():
        copied = Copied(
            sum(_copy_targets(each.targets, shelf) for each in sources),
            sum(_copy_questions(each.questions, shelf) for each in sources),
            sum(_copy_exercises(each.exercises, shelf) for each in sources),
        )
        if any(copied):
            shelf.log(actor, JournalEntry.Action.MATERIAL_COPIED, title=source.name)
    return copied


def put_copies(rows: Iterable[Target | HouseQuestion | Exercise], shelf: Shelf) -> int:
    copies = list(rows)
    for row in copies:
        row.pk, row.rule_set, row.school_class = None, shelf.rule_set, shelf.school_class
        row.save(force_insert=True)
    return len(copies)


def _copy_targets(rows: Iterable[Target], shelf: Shelf) -> int:
    had = set(shelf.targets.values_list("skill", flat=True))
    return put_copies((row for row in rows if row.skill not in had), shelf)


def _copy_questions(rows: Iterable[HouseQuestion], shelf: Shelf) -> int:
    had = texts_of(row.versions for row in HouseQuestion.objects.filter(shelf.with_the_house))
    return put_copies((row for row in rows if not had & texts_of([row.versions])), shelf)


def _copy_exercises(rows: Iterable[Exercise], shelf: Shelf) -> int:
    had = list(Exercise.objects.filter(shelf.with_the_house).values_list("title", "rounds"))
    return put_copies((row for row in rows if (row.title, row.rounds) not in had), shelf)
