from typing import Any

from django.db import migrations, models

from casino.accounts.ordering import sort_key


def fill_sort_keys(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    listed = list(users.only("username"))
    for user in listed:
        user.sort_key = sort_key("", user.username)
    users.bulk_update(listed, ["sort_key"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_firstadminlink_signup"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="reading",
            field=models.CharField(
                blank=True,
                help_text="How the name is read, such as its furigana. Lists of people are sorted by it.",
                max_length=150,
                verbose_name="reading",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="sort_key",
            field=models.BinaryField(default=b""),
        ),
        migrations.RunPython(fill_sort_keys, migrations.RunPython.noop),
    ]
