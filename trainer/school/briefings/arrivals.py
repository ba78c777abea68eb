"""What someone owes for joining a class whose rules are not those that they know."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.houserules.kinship import kin_by_rule_set
from tables.houserules.models import RuleVersion
from tables.lib.locks import exclusively

from ..models import Adoption, Arrival, Briefing, BriefingDuty, Certificate, Enrolment, SchoolClass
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
    """A new hire has no past, and so can owe only for a change that is coming."""
    earlier = Enrolment.objects.filter(
        user=OuterRef("user"), joined_at__lte=OuterRef("joined_at")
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
    return {
        pk: version.pk
        for pk, version in known.items()
        if version.rule_set_id != current.rule_set_id or version.number < current.number
    }


def forget_those_who_left(school_class: SchoolClass) -> None:
    """They miss a change, and a roster brings someone back with the date of their first joining."""
    former = school_class.enrolments.exclude(left_at=None)
    Arrival.objects.filter(enrolment__in=former).delete()


def _known_by(school_class: SchoolClass, arrivals: QuerySet[Enrolment]) -> dict[int, RuleVersion]:
    """What they were never briefed from, or else were certified on, or else had in a class.

    Of several rule sets of this game, it is the newest version of the one that they met last.
    """
    rule_set_id, users = school_class.rule_set_id, arrivals.values("user")
    kin = kin_by_rule_set()[rule_set_id]
    versions = RuleVersion.objects.filter(rule_set__in=kin).defer("document").in_bulk()
    past = Enrolment.objects.filter(user__in=users, school_class__rule_set__in=kin)
    unbriefed, classes = defaultdict(list), defaultdict(list)
    owed = BriefingDuty.objects.filter(
        enrolment__in=past.filter(school_class__rule_set=rule_set_id),
        is_in_force=True,
        dropped_at=None,
        briefing__passed_at=None,
    )
    for user_id, *met in owed.values_list("enrolment__user", "due_on", "briefing__before"):
        unbriefed[user_id].append(tuple(met))
    certified = _certified_on(past, versions, rule_set_id)
    for each in past.select_related("left_under", "school_class__rule_version"):
        classes[each.user_id].append(each)
    known = {}
    for arrival in arrivals:
        had = [
            (each.joined_at, version.pk)
            for each in classes[arrival.user_id]
            if each.joined_at <= arrival.joined_at
            if (version := each.left_under if each == arrival else each.rule_version)
        ]
        dated: list[Any] = unbriefed[arrival.user_id] or certified[arrival.user_id] or had
        if found := [versions[pk] for _when, pk in sorted(dated) if pk in versions]:
            last = [each for each in found if each.rule_set_id == found[-1].rule_set_id]
            known[arrival.pk] = max(last, key=lambda each: each.number)
    return known


def _certified_on(
    past: QuerySet[Enrolment], versions: dict[int, RuleVersion], rule_set_id: int
) -> dict[int, list[tuple[datetime, int]]]:
    """By user, the versions of their certificates and of the briefings that they passed, dated."""
    by_number = {(each.rule_set_id, each.number): each.pk for each in versions.values()}
    found: dict[int, list[tuple[datetime, int]]] = defaultdict(list)
    held = Certificate.objects.filter(enrolment__in=past, revoked_at=None)
    named = ("enrolment__school_class__rule_set", "statement__rule_version")
    for user_id, when, of_rules, number in held.values_list("enrolment__user", "issued_at", *named):
        if (of_rules, number) in by_number:
            found[user_id].append((when, by_number[of_rules, number]))
    theirs = Briefing.objects.filter(user__in=list(found), after__in=list(versions))
    for each in theirs.exclude(took_effect_at=None):
        # One under the class's own rule set only dates their knowledge: `settle` weighs it.
        is_own = versions[each.after_id].rule_set_id == rule_set_id
        if each.passed_at:
            found[each.user_id].append(
                (each.passed_at, each.before_id if is_own else each.after_id)
            )
    return found
