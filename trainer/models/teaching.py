"""What is set for one class or, with no `school_class`, for everyone under a rule set."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.houserules.models import RuleSet
from trainer.drills.skills.house_questions import HouseQuestions
from trainer.drills.skills.lessons import skill_name_of


class Target(models.Model):
    """With no row or no figure, a class has the house's target, and the house the stock one."""

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(
        "school.SchoolClass", models.CASCADE, null=True, related_name="+"
    )
    skill = models.CharField(max_length=40)
    percent = models.PositiveSmallIntegerField(null=True)
    milliseconds = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["rule_set", "skill"],
                condition=models.Q(school_class=None),
                name="one_house_target",
            ),
            models.UniqueConstraint(fields=["school_class", "skill"], name="one_class_target"),
        ]

    def __str__(self) -> str:
        return self.skill


class HouseQuestion(models.Model):
    """`versions` maps a language to its `text`, `right` answer, `wrong` answers and `why`.

    Its `lesson` is of the same class, or of the house as it is. With none it is in the skill
    `house-questions`.
    """

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(
        "school.SchoolClass", models.CASCADE, null=True, related_name="+"
    )
    lesson = models.ForeignKey("Lesson", models.CASCADE, null=True, related_name="questions")
    versions = models.JSONField()
    is_for_exams = models.BooleanField(default=False)
    saved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(next(iter(self.versions.values()))["text"])

    @property
    def skill_name(self) -> str:
        return skill_name_of(self.lesson_id) if self.lesson_id else HouseQuestions.name
