"""Which briefing each member of a class owes, from the rules that they know to the class's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from datetime import date
from itertools import dropwhile

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.lib.locks import exclusively
from trainer.drills.briefing.changes import changes_between

from ..models import Adoption, Briefing, BriefingDuty, Enrolment, SchoolClass


def changing_briefings(rule_set_id: int) -> AbstractContextManager[None]:
    """One lock for the rule set, since a briefing serves several classes. It follows a class's."""
    return exclusively("briefings under a rule set", rule_set_id)


def scheduled_for(school_class: SchoolClass) -> Adoption | None:
    return school_class.adoptions.filter(adopted_at=None).select_related("after").first()


def calls_for_a_briefing(before: RuleVersion, after: RuleVersion) -> bool:
    """False too where one is damaged, since nobody can then be told what changed."""
    if before == after or not (before.is_readable and after.is_readable):
        return False
    return any(change.is_asked for change in changes_between(before.house, after.house))


class _Versions:
    """Those of a rule set, and `others` that people came from. It compares any two only once."""

    def __init__(self, rule_set_id: int, others: Iterable[int]) -> None:
        self.rule_set_id = rule_set_id
        self.by_id = RuleVersion.objects.filter(
            Q(rule_set=rule_set_id) | Q(pk__in=others)
        ).in_bulk()
        self._differing: dict[tuple[int, int], bool] = {}

    def number(self, pk: int) -> int:
        """Another rule set's comes before all of its own."""
        version = self.by_id[pk]
        return version.number if version.rule_set_id == self.rule_set_id else 0

    def differ(self, first: int, second: int) -> bool:
        if (first, second) not in self._differing:
            before, after = self.by_id[first], self.by_id[second]
            self._differing[first, second] = calls_for_a_briefing(before, after)
        return self._differing[first, second]

    def are_alike(self, first: int, second: int) -> bool:
        if first == second:
            return True
        both = self.by_id[first], self.by_id[second]
        return not self.differ(first, second) and all(each.is_readable for each in both)

    def briefing(self, user_id: int, own: list[Briefing], known: int, to: int) -> Briefing | None:
        """One of their `own` that serves, or a new and unsaved one, or None if none is needed."""
        if self.number(known) >= self.number(to):
            return None
        if self.by_id[known].rule_set_id != self.rule_set_id:
            # What they passed before they went to those rules does not bring them back.
            own = list(dropwhile(lambda each: each.before_id != known, own))
        learnt = (
            each.after_id
            for each in own
            if each.passed_at and each.took_effect_at
            if self.number(each.after_id) < self.number(to)
        )
        known = max([known, *learnt], key=self.number)

        def serves(each: Briefing) -> bool:
            if each.passed_at and each.after_id == to:
                return True
            # A pass from before the rules went back does not serve when they change again.
            is_later = self.number(each.after_id) > self.number(known)
            ends = (each.before_id, known), (each.after_id, to)
            return is_later and all(self.are_alike(*pair) for pair in ends)

        if serving := list(filter(serves, own)):
            return max(serving, key=lambda b: (bool(b.passed_at), bool(b.acknowledged_at), b.pk))
        if not self.differ(known, to):
            return None
        return Briefing(user_id=user_id, before_id=known, after_id=to)


def settle(
    school_class: SchoolClass,
    members: QuerySet[Enrolment],
    day: date,
    *,
    until_now: int | None = None,
    arrived_with: Mapping[int, int] | None = None,
) -> None:
    """Inside `changing_briefings`. Gives each the duties that they should have, and drops others.

    A member knows the rules that they are yet to be briefed from, or else those that they
    `arrived_with` (by enrolment), or else the class's `until_now`. New duties are due on `day`.
    """
    current, coming = school_class.rule_version_id, scheduled_for(school_class)
    briefings, duties = defaultdict(list), defaultdict(list)
    of_the_rules = Briefing.objects.filter(after__rule_set=school_class.rule_set_id)
    for briefing in of_the_rules.filter(user__in=members.values("user")).order_by("pk"):
        briefings[briefing.user_id].append(briefing)
    for duty in BriefingDuty.objects.filter(enrolment__in=members).select_related("briefing"):
        duties[duty.enrolment_id].append(duty)
    starts = {each.before_id for theirs in briefings.values() for each in theirs}
    versions = _Versions(school_class.rule_set_id, starts.union((arrived_with or {}).values()))

    def wanted() -> Iterator[BriefingDuty]:
        for pk, user_id in members.values_list("pk", "user"):
            own, known = briefings[user_id], (arrived_with or {}).get(pk, until_now or current)
            owed = next((each for each in duties[pk] if _is_owed_now(each)), None)
            if owed and (until_now is None or versions.by_id[owed.briefing.before_id].is_readable):
                known = owed.briefing.before_id
            if first := versions.briefing(user_id, own, known, current):
                due_on = owed.due_on if owed and owed.briefing == first else day
                yield BriefingDuty(enrolment_id=pk, briefing=first, due_on=due_on, is_in_force=True)
            ahead = coming and versions.briefing(user_id, own, current, coming.after_id)
            if coming and ahead and ahead != first:
                yield BriefingDuty(
                    enrolment_id=pk, briefing=ahead, due_on=coming.day, is_in_force=False
                )

    done = {
        (each.enrolment_id, each.briefing_id)
        for theirs in duties.values()
        for each in theirs
        if each.is_in_force and each.briefing.passed_at and not each.dropped_at
    }
    _store(
        [each for each in wanted() if (each.enrolment_id, each.briefing_id) not in done], members
    )


def _is_owed_now(duty: BriefingDuty) -> bool:
    return duty.is_in_force and not (duty.dropped_at or duty.briefing.passed_at)


def _store(wanted: list[BriefingDuty], members: QuerySet[Enrolment]) -> None:
    now, theirs = timezone.now(), BriefingDuty.objects.filter(enrolment__in=members)
    Briefing.objects.bulk_create(each.briefing for each in wanted if each.briefing.pk is None)
    unsettled = Q(is_in_force=False) | Q(briefing__passed_at=None)
    theirs.filter(unsettled, dropped_at=None).update(dropped_at=now)
    BriefingDuty.objects.bulk_create(
        wanted,
        update_conflicts=True,
        unique_fields=["enrolment", "briefing"],
        update_fields=["due_on", "is_in_force", "dropped_at"],
    )
    # What was never owed and never read is no part of a record.
    theirs.filter(dropped_at=now, is_in_force=False, briefing__acknowledged_at=None).delete()
    binding = theirs.filter(is_in_force=True).values("briefing")
    Briefing.objects.filter(pk__in=binding, took_effect_at=None).update(took_effect_at=now)
