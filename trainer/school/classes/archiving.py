"""An archived class keeps where its members stood, and sees nothing of their later practice."""

from typing import Any

from django.utils import timezone

from tables.lib.locks import exclusively
from trainer.models import SkillStanding

from .. import journal, slips
from ..models import FinalStanding, JournalEntry, SchoolClass

# So that a large class does not hold the write lock for long.
MEMBERS_AT_A_TIME = 40
_COPIED = ("user_id", "skill", "levels", "recent", "scores", "practised_at")


def archive(actor: Any, school_class: SchoolClass) -> None:
    """If it is cut off, the class is still running and can be archived again."""
    now, members = timezone.now(), school_class.user_ids
    running = SchoolClass.objects.filter(pk=school_class.pk, is_archived=False)
    for start in range(0, len(members), MEMBERS_AT_A_TIME):
        some = members[start : start + MEMBERS_AT_A_TIME]
        rows = SkillStanding.objects.filter(rule_set=school_class.rule_set_id, user__in=some)
        copies = [FinalStanding(school_class=school_class, **row) for row in rows.values(*_COPIED)]
        with exclusively("class", school_class.pk):
            if not running.exists():
                return
            school_class.final_standings.filter(user__in=some).delete()
            FinalStanding.objects.bulk_create(copies)
    with exclusively("class", school_class.pk):
        running.update(is_archived=True, archived_at=now)
        slips.end_if_untaught(actor, school_class.members, school_class=school_class.name)


def reopen(actor: Any, school_class: SchoolClass) -> None:
    """Its copies are left to be replaced when it is next archived."""
    with exclusively("class", school_class.pk):
        archived = SchoolClass.objects.filter(pk=school_class.pk, is_archived=True)
        if archived.update(is_archived=False, archived_at=None):
            journal.log(actor, JournalEntry.Action.REOPENED, None, school_class=school_class.name)
