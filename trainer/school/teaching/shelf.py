"""Whose targets, lessons, questions and exercises a page is about, and who may change them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.houserules.models import RuleSet, RuleVersion
from tables.lib.locks import exclusively
from tables.lib.sent import shows_or_saves
from tables.lib.signed_in import View
from trainer.course.access import taught_rule_set_or_404, teacher_required
from trainer.course.material import course_of, reaching
from trainer.drills.course import Course
from trainer.models import Exercise, HouseQuestion, Lesson, Target
from trainer.school import journal
from trainer.school.access import classes_taught_by, taught_class_or_404
from trainer.school.models import SchoolClass
from trainer.school.team.copies import is_shared_beyond


@dataclass(frozen=True)
class Shelf:
    """One class's material or, with no class, the house's."""

    rule_set: RuleSet
    school_class: SchoolClass | None = None

    @classmethod
    def of_class(cls, school_class: SchoolClass) -> "Shelf":
        return cls(school_class.rule_set, school_class)

    def __str__(self) -> str:
        return str(self.school_class or self.rule_set)

    @property
    def own(self) -> dict[str, Any]:
        """Filters or fills any of its rows."""
        return {"rule_set": self.rule_set, "school_class": self.school_class}

    @property
    def of_the_house(self) -> "Shelf":
        return Shelf(self.rule_set)

    @property
    def _classes(self) -> list[SchoolClass]:
        return [self.school_class] if self.school_class else []

    @property
    def with_the_house(self) -> Q:
        """Filters the rows that its trainees get."""
        return reaching(self.rule_set.pk, self._classes)

    @property
    def targets(self) -> QuerySet[Target]:
        return Target.objects.filter(**self.own)

    @property
    def lessons(self) -> QuerySet[Lesson]:
        return Lesson.objects.filter(**self.own, is_deleted=False)

    @property
    def questions(self) -> QuerySet[HouseQuestion]:
        return HouseQuestion.objects.filter(**self.own)

    @property
    def exercises(self) -> QuerySet[Exercise]:
        return Exercise.objects.filter(**self.own)

    @property
    def classes_reached(self) -> QuerySet[SchoolClass]:
        classes = SchoolClass.objects.filter(rule_set=self.rule_set)
        return classes.filter(pk=self.school_class.pk) if self.school_class else classes

    @property
    def version(self) -> RuleVersion:
        return self.school_class.rule_version if self.school_class else self.rule_set.current

    @cached_property
    def course(self) -> Course:
        return course_of(self.rule_set, self.version, self._classes)

    def url(self, page: str, *ids: int | str) -> str:
        if self.school_class:
            return reverse(f"school:teaching:{page}", args=[self.school_class.pk, *ids])
        return reverse(f"trainer:teaching:{page}", args=[self.rule_set.pk, *ids])

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """Every change is made inside it, and so its lessons' histories miss none."""
        with exclusively("material", self.rule_set.pk):
            yield
            Lesson.note_changes(Lesson.objects.filter(**self.own))

    def log(self, actor: Any, action: str, **details: Any) -> None:
        """`was` and `now` among the details keep what was replaced, and with what."""
        is_a_class = bool(self.school_class)
        journal.log(actor, action, None, shelf=str(self), of_a_class=is_a_class, **details)

    def why_fixed(self, user: Any) -> str:
        """Why someone who may read it may not change it, or nothing if they may."""
        if self.school_class and self.school_class.is_archived:
            return _("This class is archived. Reopen it to change its material.")
        if self.school_class or user.is_staff:
            return ""
        if self.rule_set.owner_id and is_shared_beyond(user, self.rule_set):
            return _("A class that you do not teach uses this too. Set your own in your class.")
        if self.rule_set.may_be_edited_by(user):
            return ""
        return _("Only admins change the house’s material. Set your own in your class.")


def on_a_shelf(view: View) -> View:
    """Gives the view the shelf that its address names. Somebody else's is not found."""

    @wraps(view)
    def found(
        request: HttpRequest, rule_set_id: int = 0, class_id: int | None = None, **route: Any
    ) -> HttpResponse:
        if class_id is None:
            return view(request, Shelf(taught_rule_set_or_404(request, rule_set_id)), **route)
        return view(request, Shelf.of_class(taught_class_or_404(request, class_id)), **route)

    return teacher_required(found)


def shelf_page(request: HttpRequest, template: str, shelf: Shelf, **context: Any) -> HttpResponse:
    running = classes_taught_by(request.user).filter(rule_set=shelf.rule_set, is_archived=False)
    about = {
        "shelf": shelf,
        "rule_set": shelf.rule_set,
        "why_fixed": shelf.why_fixed(request.user),
        "class_shelves": [Shelf.of_class(each) for each in running],
    }
    return render(request, f"trainer/{template}.html", about | context)


def changes_the_shelf(view: View) -> View:
    """`on_a_shelf` for a form. One who may only read is told why, and shown what they typed."""

    @wraps(view)
    def checked(request: HttpRequest, shelf: Shelf, **route: Any) -> HttpResponse:
        if shelf.why_fixed(request.user):
            return refusal(request, shelf)
        return shows_or_saves(view)(request, shelf, **route)

    return on_a_shelf(checked)


def refusal(
    request: HttpRequest, shelf: Shelf, *, shows_what_was_typed: bool = True
) -> HttpResponse:
    unsaid = ("csrfmiddlewaretoken", "seen", "is_for_exams", "lesson", "before", "by_script")
    typed = [text for name, text in request.POST.items() if text and name not in unsaid]
    response = shelf_page(request, "teaching/refused", shelf, typed=shows_what_was_typed and typed)
    response.status_code = 403
    return response
