"""Logging each change to targets, questions and exercises, and wording it for admins."""

from typing import Any

from django.utils.translation import gettext as _

from trainer.dealing.notation import Json
from trainer.drills.course import all_skills
from trainer.school import journal

from .shelf import Shelf


def log_change(actor: Any, action: str, shelf: Shelf, **details: Json) -> None:
    """`was` and `now` among the details keep what was replaced, and with what."""
    journal.log(
        actor, action, None, shelf=str(shelf), of_a_class=bool(shelf.school_class), **details
    )


def change_in_words(details: dict[str, Json]) -> str:
    whose = _("Class %(name)s") if details["of_a_class"] else _("Rule set %(name)s")
    told = [whose % {"name": details["shelf"]}, details.get("title")]
    for name, change in details.get("targets", {}).items():
        skill = all_skills().get(name)
        was, now = (_target_in_words(*change[when]) for when in ("was", "now"))
        told.append(f"{skill.title if skill else name}: {was} → {now}")
    return " · ".join(filter(None, told))


def _target_in_words(percent: int | None, milliseconds: int | None) -> str:
    seconds = milliseconds and _("%(seconds)s s") % {"seconds": f"{milliseconds / 1000:g}"}
    return f"{f'{percent}%' if percent else '–'} / {seconds or '–'}"
