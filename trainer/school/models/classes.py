import secrets
from datetime import datetime
from typing import Any, Self

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleSet, RuleVersion
from trainer.models import SkillStanding

# The order of any list of enrolments. casino.accounts.ordering defines it.
BY_PERSON = "user__sort_key"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def in_the_team(user_id: int) -> models.Q:
    """For a filter on classes: those that they lead or teach in, whatever their role is now."""
    joined = SchoolClass.co_instructors.through.objects.filter(user=user_id)
    return models.Q(instructor=user_id) | models.Q(pk__in=joined.values("schoolclass"))


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def with_a_teacher(self) -> Self:
        """Those with someone in the team who can sign in and teach."""
        able = get_user_model().objects.filter(is_active=True, role__in=("instructor", "admin"))
        joined = SchoolClass.co_instructors.through.objects.filter(user__in=able)
        return self.filter(
            models.Q(instructor__in=able) | models.Q(pk__in=joined.values("schoolclass"))
        )


class SchoolClass(models.Model):
    """It keeps `rule_version` until an instructor adopts a newer one.

    `instructor` leads it, and is not among its `co_instructors`.
    """

    name = models.CharField(_("name"), max_length=80)
    instructor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    co_instructors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    assessors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    join_token = models.CharField(max_length=32, unique=True, default=new_token)
    link_made_at = models.DateTimeField(default=timezone.now)
    starts_on = models.DateField(null=True)
    is_open_to_join = models.BooleanField(default=True)
    is_archived = models.BooleanField(default=False)
    archived_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = SchoolClassQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name

    @property
    def instructors(self) -> list[Any]:
        """The lead first, whatever their roles are now."""
        return [self.instructor, *self.co_instructors.order_by("sort_key")]

    @property
    def teachers(self) -> list[Any]:
        """Those of its instructors who can sign in and teach."""
        return [each for each in self.instructors if each.is_active and each.can_teach]

    @property
    def members(self) -> models.QuerySet["Enrolment"]:
        return self.enrolments.filter(left_at=None)

    @property
    def roll(self) -> models.QuerySet["Enrolment"]:
        """Its members with their users, as lists show them."""
        return self.members.select_related("user").order_by(BY_PERSON)

    @property
    def user_ids(self) -> list[int]:
        return list(self.members.values_list("user", flat=True))

    @property
    def skill_standings(self) -> models.QuerySet[Any]:
        """Anyone's, to be filtered by user. An archived class has them as they were then."""
        if self.archived_at:
            return self.final_standings.all()
        return SkillStanding.objects.filter(rule_set_id=self.rule_set_id)

    @property
    def has_newer_rules(self) -> bool:
        return self.rule_version_id != self.rule_set.newest_id

    @property
    def join_path(self) -> str:
        return reverse("school:join", args=[self.join_token])

    def renew_link(self) -> None:
        self.join_token, self.link_made_at = new_token(), timezone.now()
        self.save(update_fields=["join_token", "link_made_at"])


class Enrolment(models.Model):
    """It is never deleted, because records hang on it.

    `left_under` is the class's version at `left_at`, and means nothing once they are back.
    """

    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="enrolments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="enrolments")
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    left_under = models.ForeignKey(RuleVersion, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school_class", "user"], name="enrolled_once")
        ]

    def __str__(self) -> str:
        return self.user.name

    @property
    def rule_version(self) -> RuleVersion:
        """What their record is judged by. Rules that came after they left are not theirs."""
        return (self.left_under if self.left_at else None) or self.school_class.rule_version

    @property
    def ended_at(self) -> datetime | None:
        """The class sees nothing that they did after leaving it, or after it was archived."""
        return min(filter(None, (self.left_at, self.school_class.archived_at)), default=None)

    @property
    def leads(self) -> list[Any]:
        """Who led the class while they were in it, in order. A later handover changes nothing."""
        leads = []
        since = self.school_class.handovers.filter(made_at__gte=self.joined_at)
        for handover in since.select_related("former"):
            leads.append(handover.former)
            if self.ended_at and handover.made_at >= self.ended_at:
                break
        else:
            leads.append(self.school_class.instructor)
        return list(dict.fromkeys(leads))

    def leave(self) -> bool:
        """False if they had left already."""
        member = self.school_class.members.filter(pk=self.pk)
        version = self.school_class.rule_version_id
        return bool(member.update(left_at=timezone.now(), left_under=version))


class FinalStanding(models.Model):
    """A copy of a member's `SkillStanding`, made when the class was archived."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="final_standings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    skill = models.CharField(max_length=40)
    levels = models.JSONField()
    recent = models.JSONField()
    scores = models.JSONField(null=True)
    practised_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["school_class", "user", "skill"], name="one_final_standing"
            )
        ]

    def __str__(self) -> str:
        return self.skill
