"""Links each stored table test whose assessor is, by their whole name, the one who recorded it."""

from typing import Any
from unicodedata import normalize

from django.db import migrations


def folded(name: str) -> str:
    return "".join(normalize("NFKC", name).casefold().split())


def link(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    tests = apps.get_model("school", "SignOff").objects.using(database)
    certificates = apps.get_model("school", "Certificate").objects.using(database)
    # Someone may have changed their name. A certificate tells what it was at the time.
    named_then = {
        (statement.get("sign_off"), issuer_id): statement.get("issuer", "")
        for statement, issuer_id in certificates.values_list("statement", "issued_by")
    }
    for test in list(tests.select_related("saved_by")):
        user = test.saved_by
        names = (user.full_name, user.display_name, named_then.get((test.pk, user.pk), ""))
        if folded(test.assessor) in {folded(name) for name in names if name}:
            tests.filter(pk=test.pk).update(assessor_account=user.pk)


class Migration(migrations.Migration):
    dependencies = [("school", "0006_assessor_account")]

    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
