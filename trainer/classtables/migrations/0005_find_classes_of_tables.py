"""A table was its host's alone. It goes to the class of theirs that most of its guests were in."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Q


def find(apps: Any, schema_editor: Any) -> None:
    classes = apps.get_model("school", "SchoolClass").objects
    for each in list(apps.get_model("classtables", "ClassTable").objects.select_related("table")):
        table = each.table
        theirs = classes.filter(instructor=table.host_id, rule_set=table.rule_set_id)
        came = Count("enrolments", filter=Q(enrolments__user__in=table.guests.values("pk")))
        likeliest = theirs.annotate(came=came).order_by("-came", "-pk").first()
        if likeliest and (likeliest.came or table.rule_set.owner_id):
            each.school_class = likeliest
            each.save(update_fields=["school_class"])


class Migration(migrations.Migration):
    dependencies = [("classtables", "0004_class_of_a_table")]

    operations = [migrations.RunPython(find, migrations.RunPython.noop)]
