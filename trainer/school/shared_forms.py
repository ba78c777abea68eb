"""Forms for what two people, or two tabs, may have open at once. No save undoes another unseen."""

import hashlib
import json
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime
from typing import Any, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tables.wording.sentences import list_text

Row = TypeVar("Row", bound=Model)
Lock = AbstractContextManager[None]

SEEN = "seen"
_ROW = ""
_LONGEST_QUOTED = 400


def if_posted(request: HttpRequest, lock: Lock) -> Lock:
    """What is stored must be read, compared and replaced under one lock."""
    return lock if request.method == "POST" else nullcontext()


def row_to_edit(request: HttpRequest, rows: QuerySet[Row], pk: int | None) -> Row | None:
    """None for a new one, and for one that was deleted while its form was open."""
    if pk is None:
        return None
    return rows.filter(pk=pk).first() if SEEN in request.POST else get_object_or_404(rows, pk=pk)


def is_as_shown(request: HttpRequest, saved_at: datetime) -> bool:
    """For a page that asks before deleting, and quotes when the row was last saved."""
    return request.POST.get(SEEN) in (None, saved_at.isoformat())


def _texts(value: Any) -> list[str]:
    """As a browser would send it."""
    values = value if isinstance(value, list | tuple) else [value]
    given = (each for each in values if each is not None and each is not False)
    lines = ("on" if each is True else "\n".join(str(each).splitlines()) for each in given)
    return sorted(filter(None, map(str.strip, lines)))


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(_texts(value)).encode()).hexdigest()[:12]


class SharedForm(forms.Form):
    """Its initial values are what is stored now, and it quotes those that it was opened with.

    Where the two differ, a box that this person left alone takes the stored value, and one that
    they changed keeps theirs. The form then comes back unsaved, marked, and quoting the new values.
    """

    # The id of what it edits. A form for something new has none, and nothing to clash with.
    row_id: int | None = None
    # Whether boxes are unrelated, so that only a clash in the same box needs a second look.
    merges = False

    seen = forms.CharField(widget=forms.HiddenInput, required=False, initial="")

    def _stored(self) -> dict[str, Any]:
        boxes = {n: f for n, f in self.fields.items() if not isinstance(f, forms.FileField)}
        return {n: self.get_initial_for_field(f, n) for n, f in boxes.items() if n != SEEN}

    def _quote(self) -> str:
        stored = self._stored() | {_ROW: self.row_id}
        return json.dumps({name: _digest(value) for name, value in stored.items()})

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == SEEN:
            return self._quote()
        return super().get_initial_for_field(field, field_name)

    def changes_nothing(self) -> bool:
        """For a form whose values are respelt on saving: true when a resent one is as stored."""
        return False

    def full_clean(self) -> None:
        if not self.is_bound:
            super().full_clean()
            return
        seen = self._seen()
        typed = QueryDict(mutable=True)
        typed.update(self.data)
        marks = self._catch_up(typed, seen)
        typed[SEEN] = self._quote()
        self.data = typed
        super().full_clean()
        if seen.get(_ROW, _digest(self.row_id)) != _digest(self.row_id):
            gone = _("This was deleted while you were editing it. Save again to add it as new.")
            self.add_error(None, gone)
        elif marks and (self.errors or not self.changes_nothing()):
            changed = _(
                "This was changed while you were editing it, so nothing is saved yet. "
                "Check what is marked below, then save again."
            )
            self.add_error(None, changed)
            for name, mark in marks.items():
                self.add_error(name, mark)

    def _seen(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(seen := json.loads(self.data.get(SEEN, "")), dict):
                return seen
        return {}

    def _catch_up(self, typed: QueryDict, seen: dict[str, Any]) -> dict[str, str]:
        """Brings `typed` up to date, and returns what to say beside each box."""
        marks: dict[str, str] = {}
        if self.row_id is None or seen.get(_ROW) != _digest(self.row_id):
            return marks
        for name, stored in self._stored().items():
            field = self.fields[name]
            mine = field.widget.value_from_datadict(typed, self.files, name)
            if seen.get(name) == _digest(stored) or _mean_the_same(field, mine, stored):
                continue
            if name in seen and seen[name] != _digest(mine):
                theirs = _shown(field, stored)
                marks[name] = _("Meanwhile it was saved as: %(value)s") % {"value": theirs}
                continue
            typed.setlist(name, _texts(stored))
            if name in seen and not self.merges:
                marks[name] = _("This was changed meanwhile, and now shows the new value.")
        return marks


def _mean_the_same(field: forms.Field, typed: Any, stored: Any) -> bool:
    with suppress(forms.ValidationError):
        return _texts(field.to_python(typed)) == _texts(field.to_python(stored))
    return False


def _shown(field: forms.Field, stored: Any) -> str:
    labels: dict[str, str] = {}
    for value, label in getattr(field, "choices", ()):
        members = label if isinstance(label, list | tuple) else [(value, label)]
        labels |= {str(each): str(words) for each, words in members}
    texts = [labels.get(text, text) for text in _texts(stored)]
    return Truncator(list_text(texts)).chars(_LONGEST_QUOTED) if texts else _("(blank)")
