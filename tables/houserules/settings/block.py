"""A block is one part of the editor: one setting, or several that are shown together."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, auto
from typing import Any, NamedTuple

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats import kinds
from tables.blackjack.formats.rules_file import parse_rules
from tables.blackjack.house.house_rules import ALL_SETTINGS, House
from tables.blackjack.money import Odds
from tables.blackjack.rules import GAME_SETTINGS
from tables.lib.amounts import AmountField, display_amount
from tables.wording.names import odds_text

from .fields import OddsField, WholeNumberField
from .groups import Group
from .typed import Typed, field_at

Path = tuple[str, ...]

_DEFAULTS = parse_rules("").house()
_LONGEST_MENU = 10


class Effect(IntEnum):
    """How a setting moves the edge. Departures from the default rules are measured in this order.

    What takes a play away comes before what would make that play worth more.
    """

    BARS_SPLITS = auto()
    BARS_DOUBLES = auto()
    BARS_SURRENDER = auto()
    SURRENDER = auto()
    INSURANCE = auto()
    DEAL = auto()
    PAYOUT = auto()
    ADDS_PLAYS = auto()
    PREMIUM = auto()


class Fact(NamedTuple):
    label: str
    value: str


def part_of(whole: StrOrPromise, part: StrOrPromise) -> StrOrPromise:
    """A label that can stand alone, such as "Pairs, Suited pair"."""
    pattern = pgettext_lazy("a setting within another", "{whole}, {part}")
    return format_lazy(pattern, whole=whole, part=part)


def with_aside(words: str, aside: str) -> str:
    pattern = pgettext("a name, and what it stands for", "%(words)s (%(aside)s)")
    return pattern % {"words": words, "aside": aside}


def change_text(setting: str, old: str | None, new: str) -> str:
    words = {"setting": setting, "old": old, "new": new}
    if old is None:
        return gettext("%(setting)s: %(new)s") % words
    return gettext("%(setting)s: changed from “%(old)s” to “%(new)s”") % words


def on_or_off(is_on: bool) -> str:
    return pgettext("a setting", "On") if is_on else pgettext("a setting", "Off")


class Block:
    """One that `is_rare` is folded away under its `label`, below the rest of its group."""

    template = "houserules/blocks/fields.html"
    label: StrOrPromise = ""
    is_rare = False

    def __init__(self, group: Group, settings: Iterable["Setting"]) -> None:
        self.group, self.settings = group, tuple(settings)

    def fields(self) -> dict[str, forms.Field]:
        return {each.name: each.field() for each in self.settings}

    def initial(self, house: House) -> dict[str, object]:
        """What its fields hold for a house."""
        return {each.name: each.shown(house) for each in self.settings}

    def written(self, typed: Typed) -> dict[Path, object]:
        """What its fields say, as the engine reads it."""
        return {
            each.path: each.write(typed.values[each.name])
            for each in self.settings
            if each.name in typed.values
        }

    def facts(self, house: House) -> dict[Path, Fact]:
        return {each.path: Fact(str(each.label), each.in_words(house)) for each in self.settings}

    def context(self, form: forms.Form) -> dict[str, Any]:
        """What its template gets as `part`."""
        return {"fields": [form[each.name] for each in self.settings]}

    def is_missing_from(self, form: forms.Form) -> bool:
        """Whether the form is older than the block, which then shows its default."""
        return False

    def ignored(self, values: Mapping[str, Any]) -> list[str]:
        """The fields that do not count, whatever is in them."""
        return []

    def objections(self, values: Mapping[str, Any]) -> dict[str, str]:
        """What the editor refuses though the engine allows it, by field."""
        return {}

    def field_at_fault(self, typed: Typed, error: BlackjackError) -> str | None:
        """For a block whose fields are not named for the paths to their values."""
        return None

    def full_labels(self, form: forms.Form) -> dict[str, StrOrPromise]:
        """For the fields whose own labels make no sense away from the block."""
        return {}


class Setting(Block):
    """One value. The engine's kind of it decides its field and how it is put into words.

    `key` is as in a rules file, such as "procedure.pay_order". `help` may name the `{least}` and
    `{most}` of its kind. `words` names each value of a choice. `proviso` is a setting that only
    limits what this one gives, so that its effect is measured as part of this one's. Where a form
    or a draft lacks one that is not `required`, it has its default.
    """

    def __init__(
        self,
        key: str,
        group: Group,
        label: StrOrPromise,
        help: StrOrPromise = "",
        *,
        words: Mapping[Any, StrOrPromise] | None = None,
        effect: Effect | None = None,
        proviso: str | None = None,
        required: bool = True,
        rare: bool = False,
    ) -> None:
        super().__init__(group, [self])
        self.key, self.label, self.help, self.words = key, label, help, words or {}
        self.effect, self.proviso, self.required = effect, proviso, required
        self.is_rare = rare
        self.path = tuple(key.split("."))
        self.name = field_at(*self.path)
        self.kind = ALL_SETTINGS.kind_at(self.path)

    def value(self, house: House) -> Any:
        found: Any = house.rules if self.path[0] in GAME_SETTINGS.kinds else house
        for key in self.path:
            found = found.get(key) if isinstance(found, Mapping) else getattr(found, key, None)
        return found

    def field(self) -> forms.Field:
        field = self.control()
        field.label, field.help_text = self.label, self.help
        if isinstance(self.kind, kinds.WholeNumber | kinds.ShortText):
            field.help_text = format_lazy(self.help, **vars(self.kind))
        return field

    def control(self) -> forms.Field:
        required = self.required
        usual = None if required else self.shown(_DEFAULTS)
        match self.kind:
            case kinds.Flag():
                return forms.BooleanField(required=False)
            case kinds.Choice():
                radios = forms.RadioSelect(choices=list(self.words.items()))
                return forms.Field(required=required, initial=usual, widget=radios)
            case kinds.WholeNumber(least, most):
                menu = [(number, number) for number in range(least, most + 1)]
                widget = forms.Select(choices=menu) if len(menu) <= _LONGEST_MENU else None
                return WholeNumberField(required=required, initial=usual, widget=widget)
            case kinds.Money():
                return AmountField(required=required)
            case kinds.Payout():
                return OddsField(required=required)
            case kinds.ShortText():
                return forms.CharField(required=False)
        raise TypeError(f"{self.key} needs a block that has a control for its kind")

    def shown(self, house: House) -> object:
        """What its field holds. An amount's field takes hundredths."""
        value = self.value(house)
        is_as_held = value is None or isinstance(self.kind, kinds.Money)
        return value if is_as_held else self.kind.write(value)

    def write(self, cleaned: Any) -> object:
        if isinstance(self.kind, kinds.Choice):
            return self.kind.spelt(cleaned)
        return self.kind.write(cleaned)

    def in_words(self, house: House) -> str:
        value = self.value(house)
        if self.words:
            return str(self.words[value])
        if value is None or isinstance(value, bool):
            return on_or_off(bool(value))
        if isinstance(value, Odds):
            return odds_text(value)
        if isinstance(self.kind, kinds.Money):
            return display_amount(value)
        return str(value) or pgettext("a setting", "None")
