from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("houserules", "0003_drafts_and_retiring"),
    ]

    operations = [
        migrations.AddField(
            model_name="ruleversion",
            name="note",
            field=models.TextField(blank=True, default="", verbose_name="note"),
        ),
    ]
