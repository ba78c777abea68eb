"""Certifying those who were dealing before Cutcard, on the strength of their earlier training."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively

from .. import journal
from ..carried import certificates_in
from ..models import BY_PERSON, Certificate, Enrolment, SchoolClass
from ..models.records import failing_since


def hindrances(actor: Any, members: QuerySet[Enrolment]) -> dict[Enrolment, str]:
    """Empty for whoever may have one. It is no way round a renewal, a revocation or a fail."""
    held, failing = certificates_in(members), failing_since(members.values_list("user", flat=True))

    def why_not(member: Enrolment) -> str:
        # One that was recorded with a wrong date is revoked, and recorded again.
        if not all(each.revoked_at and each.is_recognition for each in held[member.pk]):
            return _("They have had a certificate, so recertify them")
        if member.user_id in failing:
            return _("Their latest table test was not passed")
        return _("Someone else must issue your own certificate.") if member.user == actor else ""

    return {each: why_not(each) for each in members.select_related("user").order_by(BY_PERSON)}


def members_among(school_class: SchoolClass, ids: Collection[int]) -> QuerySet[Enrolment]:
    running = school_class.members.filter(school_class__is_archived=False)
    return running.filter(user__in=ids, user__is_active=True)


def recognise(
    actor: Any, school_class: SchoolClass, last_days: Mapping[int, date], reason: str
) -> int:
    """`last_days` is by user. Returns how many were issued, so none if it is sent again."""
    version, issued = school_class.rule_version, 0
    for user_id, last_day in last_days.items():
        with exclusively("records of a user", user_id):
            for member, why_not in hindrances(
                actor, members_among(school_class, [user_id])
            ).items():
                if why_not:
                    continue
                statement = {
                    "name": member.user.name,
                    "class": school_class.name,
                    "rules": version.rule_set.name,
                    "rule_version": version.number,
                    "issuer": actor.name,
                    "is_recognition": True,
                    "reason": reason,
                }
                made = Certificate.objects.create(
                    enrolment=member, statement=statement, issued_by=actor, expires_on=last_day
                )
                journal.log(actor, "certificate", member.user, certificate=made.pk, reason=reason)
                issued += 1
    return issued
