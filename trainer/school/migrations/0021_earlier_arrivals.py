"""Nobody owes a briefing for a class that they joined, or that adopted, before there were any."""

from typing import Any

from django.db import migrations


def note_arrivals(apps: Any, _editor: Any) -> None:
    Arrival, Enrolment = apps.get_model("school", "Arrival"), apps.get_model("school", "Enrolment")
    joined = Enrolment.objects.filter(arrival=None).values_list("pk", "joined_at")
    Arrival.objects.bulk_create(Arrival(enrolment_id=pk, joined_at=at) for pk, at in joined)


class Migration(migrations.Migration):
    dependencies = [("school", "0020_briefings")]

    operations = [migrations.RunPython(note_arrivals, migrations.RunPython.noop)]
