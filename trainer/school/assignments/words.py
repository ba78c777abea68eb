"""An assignment in the reader's language, and where it is done."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.wording.sentences import list_text
from trainer.course.material import skill_named
from trainer.drills.marks import SCORED_ANSWERS
from trainer.drills.skill import Skill
from trainer.drills.skills.lessons import lesson_number
from trainer.seat.dealing import Mode
from trainer.shifts.shares import Share

from ..models import Assignment
from .shift_counts import HARDER_WHEN_MORE


def _skill_of(assignment: Assignment) -> Skill | None:
    is_a_lesson = lesson_number(assignment.skill) and assignment.school_class_id
    return skill_named(
        assignment.skill, assignment.school_class.archived_at if is_a_lesson else None
    )


def answers_asked(assignment: Assignment) -> int:
    skill = _skill_of(assignment)
    return skill.scored_answers if skill else SCORED_ANSWERS


def title_of(assignment: Assignment) -> str:
    if assignment.skill:
        skill = _skill_of(assignment)
        if skill and lesson_number(skill.name):
            return str(skill.title)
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
