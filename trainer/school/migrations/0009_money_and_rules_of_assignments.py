import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("school", "0008_allowances_and_outages")]

    operations = [
        migrations.AddField(
            "assignment", "money_percent", models.PositiveSmallIntegerField(null=True)
        ),
        migrations.AddField(
            "completion",
            "rule_version",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="houserules.ruleversion",
            ),
        ),
        migrations.RemoveConstraint("completion", "met_once"),
    ]
