"""What publishing a draft would change, so that drafts can be told apart."""

from ..changes import changes, note_changes
from ..defaults import starting_house
from ..models import Draft
from .forms import RuleSetForm


def changes_of(draft: Draft) -> list[str] | None:
    """Nothing can be said of a draft whose rules have faults."""
    form = RuleSetForm(draft.typed, draft.rule_set)
    if not form.has_sound_rules:
        return None
    newest = draft.rule_set.last_readable if draft.rule_set else None
    if newest is None:
        return changes(starting_house(), form.house)
    return changes(newest.house, form.house) + note_changes(newest.true_note, form.version_note)
