import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("school", "0011_require_rules_of_completions")]

    operations = [
        migrations.AddField(
            "enrolment",
            "left_under",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="houserules.ruleversion",
            ),
        )
    ]
