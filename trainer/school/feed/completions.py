"""The assignments that have been met, and have no place in the feed yet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from django.db.models import CharField, Exists, OuterRef, Q, Subquery, Value
from django.db.models.functions import Concat

from trainer.shifts.shares import Share

from ..assignments.shift_counts import Dealt
from ..assignments.standing import Standing, standings_in
from ..models import Assignment, Completion, Enrolment, FeedEntry, SchoolClass
from .events import Event

# A class that was archived this long before the last listing had been seen whole by then.
_SETTLED = timedelta(hours=1)
_FACTS = ("skill", "level", "shifts", "mode", "options")


def new_completions() -> list[FeedEntry]:
    stored = list(_stored())
    just_now = defaultdict(set)
    for entry in stored:
        just_now[entry.source].add(entry.enrolment_id)
    classes = SchoolClass.objects.select_related("rule_version")
    if last := FeedEntry.objects.order_by("pk").last():
        classes = classes.filter(Q(archived_at=None) | Q(archived_at__gt=last.listed_at - _SETTLED))
    readable = (each for each in classes if each.rule_version.is_readable)
    return [*stored, *(entry for each in readable for entry in _never_stored(each, just_now))]


def _target_of(assignment: Assignment) -> str:
    """What its title says. An edit that changes this makes it another thing to complete."""
    if assignment.skill:
        return f"{assignment.skill}.{assignment.level}"
    return f"{assignment.mode}.{assignment.shifts}.{Share.of(assignment.options)}"


def _entry(met: Assignment, enrolment_id: int, version_id: int, at: datetime) -> FeedEntry:
    return FeedEntry(
        event=Event.ASSIGNMENT_COMPLETED,
        source=met.pk,
        part=version_id,
        target=_target_of(met),
        enrolment_id=enrolment_id,
        happened_at=at,
        facts={name: getattr(met, name) for name in _FACTS},
    )


def _stored() -> Iterator[FeedEntry]:
    theirs = Enrolment.objects.filter(
        user=OuterRef("user"), school_class=OuterRef("assignment__school_class")
    )
    listed = FeedEntry.objects.filter(
        event=Event.ASSIGNMENT_COMPLETED,
        source=OuterRef("assignment"),
        enrolment=OuterRef("whose"),
        part=OuterRef("rule_version"),
        target=OuterRef("target"),
    )
    stored = Completion.objects.annotate(
        whose=Subquery(theirs.values("pk")),
        target=Concat(
            "assignment__skill", Value("."), "assignment__level", output_field=CharField()
        ),
    )
    new = list(
        stored.filter(~Exists(listed)).values_list("assignment", "whose", "rule_version", "met_at")
    )
    assignments = Assignment.objects.in_bulk({pk for pk, *_rest in new})
    return (_entry(assignments[pk], whose, under, at) for pk, whose, under, at in new)


def _never_stored(
    school_class: SchoolClass, just_now: Mapping[int, set[int]]
) -> Iterator[FeedEntry]:
    """Shifts, which are judged when they are read, and skills that were learnt before joining.

    Judging is most of what a pull costs, so it leaves out whoever is listed already.
    """
    joined = {each.user_id: each for each in school_class.enrolments.all()}
    adopted = school_class.adoptions.exclude(adopted_at=None)
    had_until = dict(adopted.values_list("before", "adopted_at"))
    current = school_class.rule_version_id
    listed = {each: _listed(each) for each in school_class.assignments.all() if each.has_opened}

    def unlisted(assignment: Assignment) -> set[int]:
        done = {
            whose for whose, under in listed[assignment] if assignment.skill or under == current
        }
        done.update(just_now.get(assignment.pk, ()))
        return {user_id for user_id, each in joined.items() if each.pk not in done}

    for skill in (each for each in listed if each.skill):
        for standing in standings_in(school_class, [skill], unlisted(skill)):
            whose = joined[standing.user_id]
            if standing.is_met and not whose.left_at:
                yield _entry(skill, whose.pk, current, max(whose.joined_at, skill.counts_from))
    # Together, since they all read the same shifts.
    of_shifts = [each for each in listed if not each.skill]
    dealers = {user_id for each in of_shifts for user_id in unlisted(each)}
    for standing in standings_in(school_class, of_shifts, dealers):
        met, whose = standing.assignment, joined[standing.user_id]
        for shift in _completing_shifts(standing, had_until):
            is_in_time = whose.left_at is None or shift.ended_at <= whose.left_at
            if is_in_time and (whose.pk, shift.version_id) not in listed[met]:
                yield _entry(met, whose.pk, shift.version_id, shift.ended_at)


def _listed(assignment: Assignment) -> set[tuple[int, int]]:
    """The ids of each enrolment and version of the rules."""
    entries = FeedEntry.objects.filter(
        event=Event.ASSIGNMENT_COMPLETED, source=assignment.pk, target=_target_of(assignment)
    )
    return set(entries.values_list("enrolment", "part"))


def _completing_shifts(standing: Standing, had_until: Mapping[int, datetime | None]) -> list[Dealt]:
    """Under today's rules, and under each version that the class has since replaced."""
    wanted = standing.assignment.shifts or 1
    if len(standing.good_shifts) < wanted:
        return []
    by_rules: dict[int | None, list[Dealt]] = defaultdict(list)
    for shift in sorted(standing.good_shifts, key=lambda each: each.ended_at):
        if shift.is_current:
            by_rules[None].append(shift)
        elif (until := had_until.get(shift.version_id)) and shift.ended_at <= until:
            by_rules[shift.version_id].append(shift)
    return [shifts[wanted - 1] for shifts in by_rules.values() if len(shifts) >= wanted]
