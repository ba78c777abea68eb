"""What someone owes for joining a class whose rules are newer than those that they know."""

from collections import defaultdict

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.lib.locks import exclusively

from ..models import Adoption, Arrival, BriefingDuty, Certificate, Enrolment, SchoolClass
from .duties import changing_briefings, settle
from .rechecks import assign_rechecks, rechecks_under


def brief_arrivals(school_class: SchoolClass) -> None:
    """Call it once people have joined. A chore would do it within a minute."""
    arrivals = _with_something_to_owe().filter(school_class=school_class)
    if not arrivals.exists():
        return
    version = SchoolClass.objects.get(pk=school_class.pk).rule_version
    if not version.is_readable:
        return
    rechecks = rechecks_under(school_class, version, arrivals)
    with exclusively("class", school_class.pk), changing_briefings(school_class.rule_set_id):
        school_class = SchoolClass.objects.get(pk=school_class.pk)
        if school_class.rule_version == version:
            members = school_class.members.filter(pk__in=[each.pk for each in arrivals.all()])
            known = take_in(school_class, members)
            settle(school_class, members, timezone.localdate(), arrived_with=known)
            assign_rechecks(school_class, rechecks)


def brief_every_arrival() -> None:
    joined = _with_something_to_owe().values("school_class")
    for school_class in SchoolClass.objects.filter(pk__in=joined):
        brief_arrivals(school_class)


def _unnoted(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    return enrolments.exclude(arrival__joined_at=F("joined_at"))


def _with_something_to_owe() -> QuerySet[Enrolment]:
    """A new hire has no past under these rules, and so can owe only for a change that is coming."""
    earlier = Enrolment.objects.filter(
        user=OuterRef("user"),
        school_class__rule_set=OuterRef("school_class__rule_set"),
        joined_at__lte=OuterRef("joined_at"),
    ).exclude(pk=OuterRef("pk"))
    coming = Adoption.objects.filter(school_class=OuterRef("school_class"), adopted_at=None)
    members = Enrolment.objects.filter(left_at=None, school_class__is_archived=False)
    return _unnoted(members).filter(Q(left_under__isnull=False) | Exists(earlier) | Exists(coming))


def take_in(school_class: SchoolClass, members: QuerySet[Enrolment]) -> dict[int, int]:
    """Notes the arrivals among them. By enrolment, the version of those who know an older one."""
    arrivals = _unnoted(members)
    known, current = _known_by(school_class, arrivals), school_class.rule_version
    Arrival.objects.bulk_create(
        [Arrival(enrolment=each, joined_at=each.joined_at) for each in arrivals],
        update_conflicts=True,
        unique_fields=["enrolment"],
        update_fields=["joined_at"],
    )
    return {pk: version.pk for pk, version in known.items() if version.number < current.number}


def forget_those_who_left(school_class: SchoolClass) -> None:
    """They miss a change, and a roster brings someone back with the date of their first joining."""
    former = school_class.enrolments.exclude(left_at=None)
    Arrival.objects.filter(enrolment__in=former).delete()


def _known_by(school_class: SchoolClass, arrivals: QuerySet[Enrolment]) -> dict[int, RuleVersion]:
    """What they were never briefed from, or else were certified on, or else had in a class."""
    versions = RuleVersion.objects.filter(rule_set=school_class.rule_set_id).defer("document")
    by_number = {each.number: each for each in versions}
    past = Enrolment.objects.filter(
        user__in=arrivals.values("user"), school_class__rule_set=school_class.rule_set_id
    )
    unbriefed, certified, classes = defaultdict(list), defaultdict(list), defaultdict(list)
    owed = BriefingDuty.objects.filter(
        enrolment__in=past, is_in_force=True, dropped_at=None, briefing__passed_at=None
    )
    for user_id, number in owed.values_list("enrolment__user", "briefing__before__number"):
        unbriefed[user_id].append(number)
    held = Certificate.objects.filter(enrolment__in=past, revoked_at=None)
    for user_id, number in held.values_list("enrolment__user", "statement__rule_version"):
        if number in by_number:
            certified[user_id].append(number)
    for each in past.select_related("left_under", "school_class__rule_version"):
        classes[each.user_id].append(each)
    known = {}
    for arrival in arrivals:
        had = [
            version.number
            for each in classes[arrival.user_id]
            if each.joined_at <= arrival.joined_at
            if (version := each.left_under if each == arrival else each.rule_version)
        ]
        if numbers := unbriefed[arrival.user_id] or certified[arrival.user_id] or had:
            known[arrival.pk] = by_number[max(numbers)]
    return known
