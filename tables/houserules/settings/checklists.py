"""The block for one table routine's checklist, and its changes in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.errors import BlackjackError
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import (
    LANGUAGES,
    LONGEST_STEP,
    MOST_STEPS,
    STOCK_CHECKLISTS,
    Checklist,
    Routine,
    RoutineStep,
)
from tables.wording.routines import PROVISOS, TITLES, general_words
from tables.wording.sentences import labelled

from .block import Block, Fact, Path, change_text, part_of, with_aside
from .groups import ROUTINES
from .typed import Typed, field_at

_KEYS = ("step", *LANGUAGES)
_LANGUAGE_LABELS = {"en": gettext_lazy("In English"), "ja": gettext_lazy("In Japanese")}


class _Wording(NamedTuple):
    language: str
    label: StrOrPromise
    own: str
    stock: str


class _Row(NamedTuple):
    """`slot` starts the names of its fields. A row that is yet to be added is number 0."""

    slot: str
    stock: str
    words: str
    proviso: StrOrPromise
    wordings: list[_Wording]
    errors: list[str]


class RoutineChecklist(Block):
    """The form has room for the longest list. A row with nothing in it is no step.

    The field named for the routine says that the rows were sent at all, which an older draft's
    were not, and carries the faults of the list as a whole.
    """

    template = "houserules/blocks/checklist.html"

    def __init__(self, routine: Routine) -> None:
        super().__init__(ROUTINES, [])
        self.routine, self.label = routine, TITLES[routine]
        self.path = ("procedure", "checklists", str(routine))
        self.name = field_at(*self.path)
        self._slots = [field_at(self.name, number) for number in range(1, MOST_STEPS + 1)]

    def fields(self) -> dict[str, forms.Field]:
        names = [self.name, *(field_at(slot, key) for slot in self._slots for key in _KEYS)]
        return {name: forms.Field(label=self.label, required=False) for name in names}

    def initial(self, house: House) -> dict[str, object]:
        values: dict[str, object] = {self.name: "listed"}
        steps = house.procedure.written_checklist(self.routine)
        for slot, step in zip(self._slots, steps, strict=False):
            written = zip(_KEYS, (step.stock, step.en, step.ja), strict=True)
            values |= {field_at(slot, key): value for key, value in written if value}
        return values

    def _filled(self, values: Mapping[str, Any]) -> dict[str, dict[str, str]]:
        rows = {
            slot: {key: str(values.get(field_at(slot, key)) or "").strip() for key in _KEYS}
            for slot in self._slots
        }
        filled = {slot: {k: v for k, v in row.items() if v} for slot, row in rows.items()}
        return {slot: row for slot, row in filled.items() if row}

    def written(self, typed: Typed) -> dict[Path, object]:
        has_a_fault = any(name.startswith(self.name) for name in typed.set_aside)
        if has_a_fault or self.name not in typed.values:
            return {}
        return {self.path: list(self._filled(typed.values).values())}

    def field_at_fault(self, typed: Typed, error: BlackjackError) -> str | None:
        """A step's faults all go to its first field. The engine counts only the filled rows."""
        place = error.where[len(self.path) :]
        if error.where[: len(self.path)] != self.path or not place:
            return None
        return field_at(list(self._filled(typed.values))[int(place[0]) - 1], "step")

    def full_labels(self, form: forms.Form) -> dict[str, StrOrPromise]:
        return {
            field_at(slot, "step"): part_of(self.label, _("step %(number)s") % {"number": number})
            for number, slot in enumerate(self._slots, 1)
        }

    def is_missing_from(self, form: forms.Form) -> bool:
        return not form[self.name].value()

    def context(self, form: forms.Form) -> dict[str, Any]:
        stock, blank = STOCK_CHECKLISTS[self.routine], field_at(self.name, 0)
        if self.is_missing_from(form):
            filled = {slot: {"step": s.stock} for slot, s in zip(self._slots, stock, strict=False)}
        else:
            filled = self._filled(form.data if form.is_bound else form.initial)
        rows = [
            self._row(slot, typed, list(map(str, form[field_at(slot, "step")].errors)))
            for slot, typed in filled.items()
        ]
        return {
            "field": form[self.name],
            "rows": rows,
            "stock_rows": [self._row(blank, {"step": step.stock}, []) for step in stock],
            "blank_row": self._row(blank, {}, []),
            "is_open": bool(form[self.name].errors) or any(row.errors for row in rows),
            "is_shuffle": self.routine is Routine.SHUFFLE,
            "most": MOST_STEPS,
            "longest": LONGEST_STEP,
        }

    def _row(self, slot: str, typed: Mapping[str, str], errors: list[str]) -> _Row:
        stock = next(
            (step for step in STOCK_CHECKLISTS[self.routine] if step.stock == typed.get("step")),
            None,
        )
        own = {language: typed.get(language, "") for language in LANGUAGES}
        step = RoutineStep(self.routine, stock.stock if stock else "", **own)
        wordings = [
            _Wording(language, label, own[language], _words_in(language, stock) if stock else "")
            for language, label in _LANGUAGE_LABELS.items()
        ]
        words = general_words(step) if stock or any(own.values()) else ""
        proviso = PROVISOS[step.proviso] if step.proviso else ""
        return _Row(slot, step.stock, words, proviso, wordings, errors)

    def facts(self, house: House) -> dict[Path, Fact]:
        steps = house.procedure.written_checklist(self.routine)
        lines = (f"{number}. {_described(step)}" for number, step in enumerate(steps, 1))
        return {self.path: Fact(str(self.label), "\n".join(lines))}


def _words_in(language: str, step: RoutineStep) -> str:
    with translation.override(language):
        return general_words(step)


def _worded(step: RoutineStep) -> str:
    """With the house's words for readers of the other language too, so that no edit is hidden."""
    return " / ".join(dict.fromkeys(filter(None, (general_words(step), step.en, step.ja))))


def _described(step: RoutineStep) -> str:
    words = _worded(step)
    return with_aside(words, str(PROVISOS[step.proviso])) if step.proviso else words


def checklist_changes(before: House, after: House, routine: Routine) -> list[str]:
    old, new = (house.procedure.written_checklist(routine) for house in (before, after))
    title = str(TITLES[routine])
    if old != new == STOCK_CHECKLISTS[routine]:
        return [labelled(title, _("back to the standard checklist"))]
    return list(step_changes(title, old, new))


def step_changes(title: str, before: Checklist, after: Checklist) -> Iterator[str]:
    old, new = ({step.code: step for step in steps} for steps in (before, after))
    for code, step in old.items():
        if code not in new:
            yield labelled(title, _("“%(step)s” was removed") % {"step": _worded(step)})
    for number, (code, step) in enumerate(new.items(), 1):
        told = {"step": _worded(step), "number": number}
        if code not in old:
            yield labelled(title, _("“%(step)s” was added as step %(number)s") % told)
        elif old[code] != step:
            label = part_of(title, _("step %(number)s") % told)
            yield change_text(str(label), _worded(old[code]), _worded(step))
    if [code for code in old if code in new] != [code for code in new if code in old]:
        order = " → ".join(map(general_words, after))
        yield labelled(title, _("the order is now %(order)s") % {"order": order})
