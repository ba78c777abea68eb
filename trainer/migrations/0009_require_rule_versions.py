from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def version(on_delete: Any) -> Any:
    return models.ForeignKey(on_delete=on_delete, related_name="+", to="houserules.ruleversion")


class Migration(migrations.Migration):
    dependencies = [("trainer", "0008_find_rule_versions")]

    operations = [
        migrations.AlterField("sprint", "rule_version", version(django.db.models.deletion.PROTECT)),
        migrations.AlterModelOptions(
            "sprint", {"verbose_name": "sprint", "verbose_name_plural": "sprints"}
        ),
        migrations.AlterField(
            "mistaketally", "rule_version", version(django.db.models.deletion.CASCADE)
        ),
        migrations.AddConstraint(
            "mistaketally",
            models.UniqueConstraint(
                fields=("user", "rule_version", "skill", "kind", "code"), name="one_tally_a_mistake"
            ),
        ),
        migrations.RemoveField("skillstanding", "level"),
    ]
