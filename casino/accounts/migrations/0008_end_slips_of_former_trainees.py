"""Ends a password from a slip where its instructor no longer teaches its owner."""

from typing import Any

from django.db import migrations


def end(apps: Any, schema_editor: Any) -> None:
    journal = apps.get_model("school", "JournalEntry").objects
    taught = apps.get_model("school", "Enrolment").objects.filter(
        left_at=None,
        school_class__is_archived=False,
        school_class__instructor__is_active=True,
        school_class__instructor__role__in=["instructor", "admin"],
    )
    users = apps.get_model("accounts", "User").objects.filter(is_password_from_slip=True)
    for user in list(users.exclude(password__startswith="!").exclude(pk__in=taught.values("user"))):
        user.password = f"!{user.password}"
        user.save(update_fields=["password"])
        journal.create(action="slip_ended", subject_id=user.pk)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_find_passwords_from_slips")]

    operations = [migrations.RunPython(end, migrations.RunPython.noop)]
