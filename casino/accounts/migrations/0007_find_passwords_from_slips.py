"""0.1.0 logged no activations, so this works out whose password may go back to a slip."""

from collections import defaultdict
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations

# Nobody signs up, reads a class's page and joins it this fast. An import does.
_BY_IMPORT = timedelta(seconds=1)
# An import of many makes all the accounts first, and then the enrolments in one breath.
_ONE_BREATH = timedelta(milliseconds=10)


def _made_by_rosters(enrolments: list[Any]) -> set[int]:
    together = set()
    for one, other in pairwise(enrolments):
        is_close = abs(other.joined_at - one.joined_at) < _ONE_BREATH
        if is_close and one.school_class_id == other.school_class_id:
            together |= {one.pk, other.pk}
    firsts = {each.user_id: each for each in reversed(enrolments)}
    return {
        user_id
        for user_id, first in firsts.items()
        if first.school_class.instructor.role != "admin"
        and (
            first.pk in together
            or first.joined_at - first.user.date_joined < _BY_IMPORT
            or _may_have_rejoined(first)
        )
    }


def _may_have_rejoined(enrolment: Any) -> bool:
    """Coming back by a new join link overwrote the time of joining, and with it the evidence."""
    made, renewed = enrolment.school_class.created_at, enrolment.school_class.link_made_at
    return bool(made < enrolment.user.date_joined < renewed < enrolment.joined_at)


def find(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    journal = apps.get_model("school", "JournalEntry").objects
    enrolments = apps.get_model("school", "Enrolment").objects.order_by("pk")
    enrolments = list(enrolments.select_related("user", "school_class__instructor"))
    instructors = defaultdict(set)
    for each in enrolments:
        instructors[each.user_id].add(each.school_class.instructor_id)

    ever = _made_by_rosters(enrolments)
    still = set(ever)
    for reset in journal.filter(action="reset").select_related("actor").order_by("pk"):
        if "school_class" not in reset.details:
            # An admin typed a new password.
            still.discard(reset.subject_id)
        elif reset.actor.role != "admin":
            ever.add(reset.subject_id)
            still.add(reset.subject_id)

    users.update(is_email_confirmed=True)
    for user in {each.user_id: each.user for each in enrolments}.values():
        if user.pk not in ever:
            continue
        user.is_email_confirmed = False
        user.is_password_from_slip = user.pk in still and not user.password.startswith("!")
        if user.is_password_from_slip and (user.role != "player" or len(instructors[user.pk]) > 1):
            user.password = f"!{user.password}"
            journal.create(action="slip_ended", subject_id=user.pk)
        user.save(update_fields=["is_email_confirmed", "is_password_from_slip", "password"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_passwords_from_slips"),
        ("school", "0005_log_entries_about_nobody"),
    ]

    operations = [migrations.RunPython(find, migrations.RunPython.noop)]
