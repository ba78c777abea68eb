"""Adds a file's questions to a shelf. A question that is there already is never changed."""

import re
from typing import Any, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from trainer.dealing.notation import Json
from trainer.drills.skills.house_questions import Version
from trainer.models import HouseQuestion
from trainer.school.models import JournalEntry
from trainer.school.sheets.faults import refusal

from ..question_form import folded, texts_of
from ..shelf import Shelf
from ..uses import finish_overdue_sittings
from .reader import Listed

_BY_PLACE = re.compile(
    r"(of|all|both) the above|^(both |either |neither )?[a-f],? (and|or|nor|&) [b-f]$"
    r"|上記|^[a-fア-オ]と[b-fイ-カ](の両方)?$"
)


class Entry(NamedTuple):
    """A question of the file, and the saved one that asks the same, if any."""

    listed: Listed
    saved: HouseQuestion | None

    @property
    def versions(self) -> list[tuple[str, Version]]:
        return _readers_first(self.listed.versions)

    @property
    def saved_versions(self) -> list[tuple[str, Version]]:
        return _readers_first(self.saved.versions) if self.saved else []

    @property
    def differs(self) -> bool:
        """The file says something that the saved question does not."""
        if self.saved is None:
            return False
        return self.saved.is_for_exams != self.listed.is_for_exams or any(
            code not in self.saved.versions
            or not _says_no_more(version, Version.read(self.saved.versions[code]))
            for code, version in self.versions
        )

    @property
    def points_at_other_answers(self) -> bool:
        answers = (answer for _code, version in self.versions for answer in version.answers)
        return any(_BY_PLACE.search(folded(answer)) for answer in answers)


def _readers_first(versions: dict[str, Json]) -> list[tuple[str, Version]]:
    codes = sorted(versions, key=lambda code: code != get_language())
    return [(code, Version.read(versions[code])) for code in codes]


def _says_no_more(listed: Version, saved: Version) -> bool:
    return _content(listed._replace(why=listed.why or saved.why)) == _content(saved)


def _content(version: Version) -> Version:
    return version._replace(wrong=tuple(sorted(version.wrong)))


class Plan(NamedTuple):
    new: list[Entry]
    differing: list[Entry]
    present: list[Entry]


def plan_import(shelf: Shelf, listed: list[Listed]) -> Plan:
    """As in the form, a class cannot repeat one of the house's questions either."""
    reached = HouseQuestion.objects.filter(shelf.with_the_house)
    saved = {text: question for question in reached for text in texts_of([question.versions])}
    plan = Plan([], [], [])
    for one in listed:
        same = (saved[text] for text in sorted(texts_of([one.versions])) if text in saved)
        entry = Entry(one, next(same, None))
        group = plan.differing if entry.differs else plan.present if entry.saved else plan.new
        group.append(entry)
    return plan


def check_lesson(shelf: Shelf, lesson_id: int | None) -> None:
    if lesson_id is not None and not shelf.lessons.filter(pk=lesson_id).exists():
        raise refusal(_("That lesson has been deleted. Choose another."))


def import_questions(
    shelf: Shelf, listed: list[Listed], lesson_id: int | None, file_name: str, actor: Any
) -> Plan:
    """All of the new ones or, with SheetError, none."""
    finish_overdue_sittings(shelf)
    with shelf.exclusively():
        check_lesson(shelf, lesson_id)
        plan = plan_import(shelf, listed)
        added = [
            {"versions": entry.listed.versions, "is_for_exams": entry.listed.is_for_exams}
            for entry in plan.new
        ]
        if added:
            HouseQuestion.objects.bulk_create(
                HouseQuestion(**shelf.own, **content, lesson_id=lesson_id, saved_by=actor)
                for content in added
            )
            details = {"title": file_name, "lesson": lesson_id, "imported": added}
            shelf.log(actor, JournalEntry.Action.QUESTIONS_IMPORTED, **details)
    return plan
