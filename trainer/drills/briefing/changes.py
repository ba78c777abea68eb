"""What changed between two versions, in the reader's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import Routine
from tables.houserules.changes import changes_by_setting, note_changes
from tables.houserules.settings.block import Path
from tables.houserules.settings.checklists import step_changes
from tables.houserules.settings.groups import IRREGULARITIES
from tables.houserules.settings.stakes import Chips
from tables.wording.names import wager_name
from tables.wording.routines import TITLES

from .examples import Example, example_of
from .questions import is_asked
from .topics import REMEDY_SET, remedies_brought
from .versions import Versions


@dataclass(frozen=True)
class Change:
    """One setting's. `is_asked` is false if it is nothing to a dealer, as a clock is."""

    versions: Versions
    lines: Sequence[str]
    is_asked: bool

    @property
    def path(self) -> Path:
        return self.versions.path

    @property
    def title(self) -> str:
        """Only one that may have several lines has it."""
        return str(_title(self.versions))

    @cached_property
    def example(self) -> Example | None:
        """Played when it is first read, so that it costs little to ask only what changed."""
        return example_of(self.versions) if self.is_asked else None


def changes_between(before: House, after: House, notes: tuple[str, str] = ("", "")) -> list[Change]:
    """Empty for identical houses. Store nothing of it: call it for each page, in its language.

    Those that are asked come first. `notes` are the two versions' `true_note`, if it is to be told.
    Draw each with `{% include "trainer/briefing/change.html" with change=change %}`, on a page
    whose head includes "trainer/briefing/assets.html".
    """
    found = []
    for path, lines in changes_by_setting(before, after).items():
        versions = Versions(before, after, path)
        details = _details(versions)
        is_due = bool(details) if path == REMEDY_SET else is_asked(versions)
        found.append(Change(versions, [*lines, *details], is_due))
    of_note = Versions(before, after, ("note",))
    found += [Change(of_note, [line], is_asked=False) for line in note_changes(*notes)]
    return sorted(found, key=lambda change: not change.is_asked)


def _details(versions: Versions) -> list[str]:
    """What a version's history sums up in one line, and a dealer needs spelt out."""
    before, after = versions.before, versions.after
    match versions.path:
        case ["procedure", "remedy_set"]:
            return [line for lines in remedies_brought(before, after).values() for line in lines]
        case ["procedure", "checklists", name] if name not in after.procedure.checklists:
            routine = Routine(name)
            old, new = (house.procedure.written_checklist(routine) for house in (before, after))
            return list(step_changes(str(TITLES[routine]), old, new))
    return []


def _title(versions: Versions) -> StrOrPromise:
    match versions.path:
        case ["side_bets", name]:
            is_kept = name in versions.after.rules.side_bets
            return wager_name((versions.after if is_kept else versions.before).rules, name)
        case ["procedure", "checklists", routine]:
            return TITLES[Routine(routine)]
        case ["procedure", "remedy_set"]:
            return IRREGULARITIES.title
    return Chips.label if versions.path == ("chips",) else ""
