from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def version(on_delete: Any) -> Any:
    return models.ForeignKey(
        null=True, on_delete=on_delete, related_name="+", to="houserules.ruleversion"
    )


class Migration(migrations.Migration):
    dependencies = [("trainer", "0006_material_of_a_class")]

    operations = [
        migrations.AddField("sprint", "rule_version", version(django.db.models.deletion.PROTECT)),
        migrations.AddField(
            "mistaketally", "rule_version", version(django.db.models.deletion.CASCADE)
        ),
        migrations.RemoveConstraint("mistaketally", "one_tally_a_mistake"),
        migrations.AddField("skillstanding", "levels", models.JSONField(default=dict)),
    ]
