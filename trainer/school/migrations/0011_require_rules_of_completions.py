import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("school", "0010_judge_stored_assignments")]

    operations = [
        migrations.AlterField(
            "completion",
            "rule_version",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="houserules.ruleversion",
            ),
        ),
        migrations.AddConstraint(
            "completion",
            models.UniqueConstraint(fields=("assignment", "user", "rule_version"), name="met_once"),
        ),
    ]
