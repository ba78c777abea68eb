"""Only the grading is kept here. The table, its dealer and its rounds belong to `tables`."""

from django.conf import settings
from django.db import models

from tables.models import Round, Table
from trainer.school.models import SchoolClass


class ClassTable(models.Model):
    """It is run by the instructors of its `school_class` or, with none, by the table's host."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="+")
    mode = models.CharField(max_length=10)
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.table)


class Stint(models.Model):
    """All of one trainee's dealing at one table. `sequence` numbers the last input applied.

    `moves` are theirs in `round`, each with its verdict and how long the log was `at` it.
    """

    class_table = models.ForeignKey(ClassTable, models.CASCADE, related_name="stints")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    sequence = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="+")
    moves = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["class_table", "user"], name="one_stint_a_trainee")
        ]

    def __str__(self) -> str:
        return f"{self.class_table_id}:{self.user_id}"


class Mistake(models.Model):
    """A wrong move and its verdict, made when the round's log was `at` long."""

    stint = models.ForeignKey(Stint, models.CASCADE, related_name="mistakes")
    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    at = models.PositiveIntegerField()
    were_bets_checked = models.BooleanField()
    move = models.JSONField()
    # A mistake from 0.1.0 has none.
    verdict = models.JSONField(null=True)
    fault = models.CharField(max_length=10)
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.round_id}:{self.at}"


class DealtRound(models.Model):
    """A round with a bet down that a trainee dealt, to its end or not. See `signals.Ending`."""

    stint = models.ForeignKey(Stint, models.CASCADE, related_name="dealt_rounds")
    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    ending = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"{self.round_id}:{self.ending}"


class Absence(models.Model):
    """A guest who has pressed Leave."""

    class_table = models.ForeignKey(ClassTable, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["class_table", "user"], name="one_absence_a_guest")
        ]

    def __str__(self) -> str:
        return f"{self.class_table_id}:{self.user_id}"
