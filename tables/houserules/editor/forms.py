from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.wording.problems import explain

from ..models import RuleSet
from ..presets import true_note
from ..settings.entries import BLOCKS
from ..settings.groups import GROUPS, Group
from .checking import check

NAME_TAKEN = _("Another rule set has this name.")
LONGEST_NOTE = 2000


class NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends each line break as two characters."""
        return "\n".join((super().to_python(value) or "").splitlines())


def house_fields() -> dict[str, forms.Field]:
    return {name: field for block in BLOCKS for name, field in block.fields().items()}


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
        self.fields.update(house_fields())

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> None:
        for block in BLOCKS:
            for name in block.ignored(self.cleaned_data):
                self.cleaned_data.pop(name, None)
                self.errors.pop(name, None)
        values = {key: value for key, value in self.cleaned_data.items() if value not in (None, "")}
        house, faults = check(values, self.errors.keys() - self.base_fields.keys())
        for name, error in faults.items():
            self.add_error(name if name in self.fields else None, explain(error))
        if house:
            self.house = house
        for block in BLOCKS:
            for name, objection in block.objections(values).items():
                self.add_error(name, objection)
        # With nothing else wrong the save decides, because it may be a form sent twice.
        if self.errors and self.name_is_taken():
            self.add_error("name", NAME_TAKEN)

    @cached_property
    def sections(self) -> dict[Group, list[dict[str, Any]]]:
        """The fields as the page arranges them."""
        parts: dict[Group, list[dict[str, Any]]] = {group: [] for group in GROUPS}
        for block in BLOCKS:
            parts[block.group].append({"template": block.template, **block.context(self)})
        return parts

    def faulty_fields(self) -> list[tuple[StrOrPromise, forms.BoundField]]:
        """Each with a label that makes sense at the top of the page."""
        labels = {name: label for block in BLOCKS for name, label in block.full_labels().items()}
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
