import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def forget_the_pulse(apps: Apps, schema_editor: object) -> None:
    # It did not beat for sittings, so its age would pass for an outage of those left unfinished.
    apps.get_model("tables", "Pulse").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_breakdowns_and_pulse"),
        ("houserules", "0005_ruleset_owner"),
        ("school", "0007_link_assessors"),
        ("trainer", "0006_material_of_a_class"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("minutes", models.PositiveSmallIntegerField(null=True)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("given_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="sitting",
            name="extra_minutes",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sitting",
            name="is_extra_attempt",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sitting",
            name="outages",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="sittingquestion",
            name="milliseconds_down",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sittingquestion",
            name="milliseconds_stalled",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sittingquestion",
            name="on_screen",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(
                condition=models.Q(("finished_at", None)),
                fields=["enrolment", "deadline"],
                name="unfinished_sittings",
            ),
        ),
        migrations.AddField(
            model_name="allowance",
            name="enrolment",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="allowances",
                to="school.enrolment",
            ),
        ),
        migrations.AddField(
            model_name="allowance",
            name="exam",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="allowances",
                to="school.exam",
            ),
        ),
        migrations.AddField(
            model_name="allowance",
            name="given_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="allowance",
            name="sitting",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="school.sitting",
            ),
        ),
        migrations.RunPython(forget_the_pulse, migrations.RunPython.noop),
    ]
