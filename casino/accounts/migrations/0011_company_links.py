import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_search_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="email_typed_by",
            field=models.CharField(
                choices=[("owner", "Owner"), ("roster", "Roster"), ("admin", "Admin")],
                default="owner",
                editable=False,
                max_length=6,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="username_typed_by",
            field=models.CharField(
                choices=[("owner", "Owner"), ("roster", "Roster"), ("admin", "Admin")],
                default="owner",
                editable=False,
                max_length=6,
            ),
        ),
        migrations.CreateModel(
            name="CompanyLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issuer", models.CharField(max_length=255)),
                ("subject", models.CharField(max_length=255)),
                ("name", models.CharField(max_length=255)),
                ("rests_on_a_roster", models.BooleanField()),
                ("linked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="company_link",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("issuer", "subject"), name="one_account_a_subject"
                    )
                ],
            },
        ),
    ]
