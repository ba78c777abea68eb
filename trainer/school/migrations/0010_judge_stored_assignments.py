"""Completions get their rule versions, and shift assignments and their shifts a mark for money."""

import logging
from types import SimpleNamespace
from typing import Any

from django.db import migrations
from django.db.models import F, Min

SCORED_ANSWERS = 30

logger = logging.getLogger(__name__)


def stamp_completions(apps: Any, _editor: Any) -> None:
    """With the version of the earliest answer that it rests on, so that no new rules get credit."""
    Attempt, Completion = (
        apps.get_model("trainer", "Attempt"),
        apps.get_model("school", "Completion"),
    )
    for completion in list(Completion.objects.select_related("assignment__school_class")):
        school_class = completion.assignment.school_class
        answered = Attempt.objects.filter(
            user=completion.user_id,
            rule_set=school_class.rule_set_id,
            skill=completion.assignment.skill,
            answered_at__lte=completion.met_at,
        ).order_by("-answered_at", "-pk")
        versions = list(answered.values_list("rule_version", flat=True)[:SCORED_ANSWERS])
        completion.rule_version_id = versions[-1] if versions else school_class.rule_version_id
        completion.save(update_fields=["rule_version"])


def stakes_of(shift: Any) -> Any:
    # Only a replay tells which stakes fell due, and every release replays the stored rounds.
    from tables.blackjack.house.house_rules import House
    from trainer.shifts.debrief.stakes import Stakes, stakes_in
    from trainer.shifts.replaying import moves_of

    version = SimpleNamespace(house=House.from_mapping(shift.rule_version.document))
    dealt: Any = SimpleNamespace(rule_version=version, mode=shift.mode)
    return sum((stakes_in(list(moves_of(dealt, each))) for each in shift.rounds.all()), Stakes())


def mark_money(apps: Any, _editor: Any) -> None:
    """Only shifts that could count are replayed: no assignment counts one that ended before it."""
    Shift, Enrolment = apps.get_model("trainer", "Shift"), apps.get_model("school", "Enrolment")
    assigned = apps.get_model("school", "Assignment").objects.filter(skill="")
    assigned.update(money_percent=F("percent"))
    wanted = set()
    classes = assigned.order_by().values_list("school_class", "school_class__rule_set")
    for school_class, rule_set, since in classes.annotate(since=Min("created_at")):
        members = Enrolment.objects.filter(school_class=school_class).values("user")
        shifts = Shift.objects.filter(user__in=members, rule_set=rule_set, ended_at__gte=since)
        wanted.update(shifts.filter(summary__is_finished=True).values_list("pk", flat=True))
    for pk in sorted(wanted):
        shift = Shift.objects.select_related("rule_version").get(pk=pk)
        try:
            stakes = stakes_of(shift)
        except Exception:
            # One damaged shift must not keep the casino from opening.
            logger.exception("Shift %s cannot be replayed, and counts for no assignment.", pk)
        else:
            Shift.objects.filter(pk=pk).update(summary=shift.summary | stakes.to_json())


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0009_money_and_rules_of_assignments"),
        ("trainer", "0009_require_rule_versions"),
    ]

    operations = [migrations.RunPython(stamp_completions), migrations.RunPython(mark_money)]
