"""An assignment in the reader's language, and where it is done."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.wording.sentences import list_text
from trainer.drills.course import all_skills
from trainer.seat.dealing import Mode
from trainer.shifts.shares import Share

from ..models import Assignment
from .shift_counts import HARDER_WHEN_MORE


def title_of(assignment: Assignment) -> str:
    if assignment.skill:
        skill = all_skills().get(assignment.skill)
        words = {"skill": skill.title if skill else assignment.skill, "level": assignment.level}
        return _("%(skill)s, level %(level)s") % words
    count, share = assignment.shifts or 1, Share.of(assignment.options)
    how = [Mode(assignment.mode).label, *([share.label] if share.is_partial else [])]
    return ngettext(
        "%(count)s shift in the dealer’s seat (%(mode)s)",
        "%(count)s shifts in the dealer’s seat (%(mode)s)",
        count,
    ) % {"count": count, "mode": list_text(how)}


def start_path(assignment: Assignment) -> str:
    rule_set_id = assignment.school_class.rule_set_id
    if assignment.skill:
        path = reverse("trainer:drill", args=[rule_set_id, assignment.skill])
        return f"{path}?level={assignment.level}&class={assignment.school_class_id}"
    asked = assignment.options or {}
    preset = {name: asked[name] for name in HARDER_WHEN_MORE if name in asked}
    if (share := Share.of(asked)).is_partial:
        preset["share"] = share
    if asked.get("routines"):
        preset["routines"] = "on"
    query = urlencode({"mode": assignment.mode} | preset | {"class": assignment.school_class_id})
    return f"{reverse('trainer:seat', args=[rule_set_id])}?{query}"
