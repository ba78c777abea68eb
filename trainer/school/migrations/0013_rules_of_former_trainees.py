"""Former trainees get the version that they left under."""

from typing import Any

from django.db import migrations


def stamp_former(apps: Any, _editor: Any) -> None:
    """No adoption was dated, so it is the newest of the class's that they are known to have used."""
    Enrolment = apps.get_model("school", "Enrolment")
    RuleVersion = apps.get_model("houserules", "RuleVersion")
    Attempt, Shift = apps.get_model("trainer", "Attempt"), apps.get_model("trainer", "Shift")
    former = Enrolment.objects.exclude(left_at=None).select_related("school_class__rule_version")
    for enrolment in list(former):
        kept, left_at = enrolment.school_class.rule_version, enrolment.left_at
        possible = RuleVersion.objects.filter(
            rule_set=kept.rule_set_id, number__lte=kept.number, saved_at__lte=left_at
        ).order_by("number")
        own = {"user": enrolment.user_id, "rule_set": kept.rule_set_id}
        used = {
            version_id
            for rows in (
                Attempt.objects.filter(**own, answered_at__lte=left_at),
                Shift.objects.filter(**own, ended_at__lte=left_at),
                enrolment.sittings.all(),
                enrolment.sign_offs.filter(saved_at__lte=left_at).exclude(rule_version=None),
            )
            for version_id in rows.order_by().values_list("rule_version", flat=True).distinct()
        }
        enrolment.left_under = possible.filter(pk__in=used).last() or possible.last() or kept
        enrolment.save(update_fields=["left_under"])


class Migration(migrations.Migration):
    dependencies = [("school", "0012_enrolment_left_under")]

    operations = [migrations.RunPython(stamp_former, migrations.RunPython.noop)]
