from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House

from ..builder.block import BuiltBets, explain_in_editor
from ..models import RuleSet
from ..presets import true_note
from ..settings.entries import BLOCKS
from ..settings.typed import Typed
from .checking import check
from .searching import search_words
from .sections import Section, sections_of

NAME_TAKEN = _("Another rule set has this name.")
LONGEST_NOTE = 2000


class NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends each line break as two characters."""
        return "\n".join((super().to_python(value) or "").splitlines())


def house_fields(posted: Iterable[str]) -> dict[str, forms.Field]:
    """Of a form that holds fields of these names."""
    blocks = (*BLOCKS, BuiltBets(posted))
    return {name: field for block in blocks for name, field in block.fields().items()}


class RuleSetForm(forms.Form):
    """A valid form's `house` holds the rules that were typed."""

    use_required_attribute = False
    house: House

    name = forms.CharField(
        label=_("Name"),
        max_length=RuleSet._meta.get_field("name").max_length,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    note = NoteField(
        label=_("Note"),
        help_text=_("Kept with this version and printed on its rules card."),
        max_length=LONGEST_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    # What the editor saw on opening the form.
    based_on = forms.CharField(required=False, widget=forms.HiddenInput)
    name_seen = forms.CharField(required=False, widget=forms.HiddenInput)
    draft_key = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Any, rule_set: RuleSet | None, initial: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(data, initial=dict(initial or {}))
        self.rule_set = rule_set
        held = self.data if self.is_bound else self.initial
        self.built_bets = BuiltBets(held)
        self.blocks = (*BLOCKS, self.built_bets)
        self.fields.update(house_fields(held))

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> None:
        for block in self.blocks:
            for name in block.ignored(self.cleaned_data):
                self.cleaned_data.pop(name, None)
                self.errors.pop(name, None)
        typed = self.typed()
        values = typed.values
        house, faults = check(self.blocks, values, typed.set_aside)
        for name, error in faults.items():
            self.add_error(name if name in self.fields else None, explain_in_editor(error))
        if house:
            self.house = house
        for block in self.blocks:
            for name, objection in block.objections(values).items():
                self.add_error(name, objection)
        # With nothing else wrong the save decides, because it may be a form sent twice.
        if self.errors and self.name_is_taken():
            self.add_error("name", NAME_TAKEN)

    def typed(self) -> Typed:
        """The rules' values, without the blanks and without those refused so far."""
        refused = self.errors.keys() - self.base_fields.keys()
        values = {key: value for key, value in self.cleaned_data.items() if value not in (None, "")}
        return Typed(values, refused)

    @cached_property
    def sections(self) -> list[Section]:
        return sections_of(self, self.blocks)

    def search_words(self) -> dict[str, str]:
        return search_words()

    def faulty_fields(self) -> list[tuple[StrOrPromise, forms.BoundField]]:
        """Each with a label that makes sense at the top of the page."""
        labels: dict[str, StrOrPromise] = {}
        for block in self.blocks:
            labels |= block.full_labels(self)
        return [(labels.get(field.name, field.label), field) for field in self if field.errors]

    @property
    def has_sound_rules(self) -> bool:
        """Whether `house` is there to be analysed, whatever the name and the note."""
        return self.errors.keys() <= self.base_fields.keys()

    @property
    def version_note(self) -> str:
        return true_note(self.cleaned_data.get("note", ""), self.house)

    @property
    def loses_a_presets_note(self) -> bool:
        return bool(self.version_note != self.cleaned_data.get("note", ""))

    @property
    def version_seen(self) -> int:
        """Zero, which is older than any version, if the form does not say."""
        number: str = self.cleaned_data["based_on"]
        return int(number) if number.isdecimal() and len(number) < 10 else 0

    def catch_up(self, rule_set: RuleSet) -> None:
        """The editor has been shown the newest version, so the next save may replace it."""
        data = {name: self.data[name] for name in self.data}
        if self.cleaned_data["name"] == self.cleaned_data["name_seen"]:
            data["name"] = rule_set.name
        self.data = data | {"based_on": rule_set.current.number, "name_seen": rule_set.name}

    def name_is_taken(self) -> bool:
        others = RuleSet.objects.exclude(pk=self.rule_set.pk) if self.rule_set else RuleSet.objects
        return others.filter(name=self.cleaned_data.get("name", "")).exists()
