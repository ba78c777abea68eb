from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0015_stop_archived_classes"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitting",
            name="sign_outs",
            field=models.JSONField(default=list),
        ),
    ]
