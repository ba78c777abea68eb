"""A class that is archived already has no date for it, so it stops at the upgrade."""

from typing import Any

from django.db import migrations
from django.utils import timezone

COPIED = ("user_id", "skill", "levels", "recent", "scores", "practised_at")


def stop_archived(apps: Any, _editor: Any) -> None:
    FinalStanding = apps.get_model("school", "FinalStanding")
    SkillStanding = apps.get_model("trainer", "SkillStanding")
    archived = apps.get_model("school", "SchoolClass").objects.filter(is_archived=True)
    for each in list(archived):
        members = each.enrolments.filter(left_at=None).values("user")
        rows = SkillStanding.objects.filter(rule_set=each.rule_set_id, user__in=members)
        copies = (FinalStanding(school_class=each, **row) for row in rows.values(*COPIED))
        FinalStanding.objects.bulk_create(copies, batch_size=1000)
    archived.update(archived_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("school", "0014_final_standings"), ("trainer", "0009_require_rule_versions")]

    operations = [migrations.RunPython(stop_archived, migrations.RunPython.noop)]
