"""Until now a class had one instructor, who is the holder of any slip that was used in it."""

from typing import Any

from django.db import migrations
from django.db.models import Max, Q


def find(apps: Any, schema_editor: Any) -> None:
    used = apps.get_model("school", "JournalEntry").objects.filter(action="activation")
    latest = used.values("subject").annotate(last=Max("pk")).values("last")
    by_an_admin = used.filter(pk__in=latest, details__link="admin").values("subject")
    held = apps.get_model("school", "Enrolment").objects.filter(
        Q(user__is_password_from_slip=True)
        | Q(user__in=by_an_admin, school_class__instructor__role="admin")
    )
    holder = apps.get_model("school", "SlipHolder")
    holder.objects.bulk_create(
        holder(user_id=user_id, holder_id=teacher_id)
        for user_id, teacher_id in sorted(set(held.values_list("user", "school_class__instructor")))
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_assessors_and_compliance"),
        ("school", "0022_handovers_and_slip_holders"),
    ]

    operations = [migrations.RunPython(find, migrations.RunPython.noop)]
