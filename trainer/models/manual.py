"""The house's manual: the lessons of a class or of the house, and their pictures."""

from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from tables.houserules.models import RuleSet
from trainer.drills.skills.lessons import PastLesson, read_titles, skill_name_of, title_to_show


class Picture(models.Model):
    """A WebP, named by a digest of it, which never changes and so is shared by all its copies.

    It is kept for as long as a row of any model refers to it.
    """

    name = models.CharField(max_length=16, unique=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """A picture that the lessons of a class, or of the house, may take up for a while."""

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(
        "school.SchoolClass", models.CASCADE, null=True, related_name="+"
    )
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="uploads")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.picture_id)


class Lesson(models.Model):
    """`titles` and `texts`, which are Markdown, are by language.

    `history` has, for each change of them, its `titles` and how many `questions` it had to
    practise `since` then. A deleted lesson keeps that and its titles, for the records.
    """

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(
        "school.SchoolClass", models.CASCADE, null=True, related_name="+"
    )
    place = models.PositiveIntegerField(default=0)
    titles = models.JSONField()
    texts = models.JSONField()
    pictures = models.ManyToManyField(Picture, related_name="lessons")
    history = models.JSONField(default=list)
    is_deleted = models.BooleanField(default=False)
    saved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # The house's come first.
        ordering = [models.F("school_class_id").asc(nulls_first=True), "place", "pk"]

    def __str__(self) -> str:
        return title_to_show(self.titles)

    @property
    def skill_name(self) -> str:
        return skill_name_of(self.pk)

    def as_it_was(self, moment: datetime) -> PastLesson | None:
        """None if it was no skill then."""
        earlier = [each for each in self.history if datetime.fromisoformat(each["since"]) <= moment]
        if not (earlier and earlier[-1]["questions"]):
            return None
        return PastLesson((), self.pk, read_titles(earlier[-1]["titles"]), earlier[-1]["questions"])

    def as_it_is(self) -> PastLesson:
        questions = self.history[-1]["questions"] if self.history else 0
        return PastLesson((), self.pk, read_titles(self.titles), questions)

    @classmethod
    def note_changes(cls, lessons: QuerySet[Self]) -> None:
        practised = Count("questions", filter=Q(questions__is_for_exams=False))
        rows = lessons.annotate(size=practised).values_list("pk", "titles", "history", "size")
        for pk, titles, history, size in list(rows):
            if not history or (history[-1]["titles"], history[-1]["questions"]) != (titles, size):
                now = {"since": timezone.now().isoformat(), "titles": titles, "questions": size}
                cls.objects.filter(pk=pk).update(history=[*history, now])
