from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0026_pictures_of_plans"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="feedentry",
            name="listed_once",
        ),
        migrations.AddField(
            model_name="feedentry",
            name="target",
            field=models.CharField(default="", max_length=60),
        ),
        migrations.AddConstraint(
            model_name="feedentry",
            constraint=models.UniqueConstraint(
                fields=("event", "source", "enrolment", "part", "target"), name="listed_once"
            ),
        ),
    ]
