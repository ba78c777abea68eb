"""Marks only what a roster certainly typed. An admin can vouch for the other accounts."""

from typing import Any

from django.db import migrations


def find(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    enrolled = apps.get_model("school", "Enrolment").objects.values("user")
    unused = users.filter(pk__in=enrolled, password__startswith="!", last_login=None)
    unused.update(username_typed_by="roster", email_typed_by="roster")
    # A sheet lists only unused accounts. Their owners may have changed the address since.
    sheets = apps.get_model("school", "JournalEntry").objects.filter(action="sheet")
    for details in sheets.values_list("details", flat=True):
        users.filter(pk__in=details.get("slips_for", [])).update(username_typed_by="roster")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_company_links"),
        ("school", "0005_log_entries_about_nobody"),
    ]

    operations = [migrations.RunPython(find, migrations.RunPython.noop)]
