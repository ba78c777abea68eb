from typing import Any

from django.db import migrations, models

from casino.accounts.ordering import search_key


def fill_search_keys(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    listed = list(users.only("full_name", "display_name", "username", "reading"))
    for user in listed:
        name = user.full_name or user.display_name
        user.search_key = search_key(name, user.username, user.reading)
    users.bulk_update(listed, ["search_key"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_assessors_and_compliance"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="search_key",
            field=models.TextField(default="", editable=False),
        ),
        migrations.RunPython(fill_search_keys, migrations.RunPython.noop),
    ]
