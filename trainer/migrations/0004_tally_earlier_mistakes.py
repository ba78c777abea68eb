from django.db import migrations
from django.db.models import Count, Max


def tally(apps, schema_editor):
    tallies = apps.get_model("trainer", "MistakeTally")
    missed = apps.get_model("trainer", "Attempt").objects.filter(is_right=False)
    groups = missed.values("user_id", "rule_set_id", "skill", "kind", "mistake").annotate(
        times=Count("pk"), example_id=Max("pk")
    )
    tallies.objects.bulk_create(
        (tallies(code=group.pop("mistake"), **group) for group in groups), ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [("trainer", "0003_mistaketally_skillstanding_scores_attempt_missed_and_more")]

    operations = [migrations.RunPython(tally, migrations.RunPython.noop)]
