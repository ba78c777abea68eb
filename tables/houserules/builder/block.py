"""The block of a house's own side bets. Each form has one, fitted to the fields that it holds."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.errors import BlackjackError, Problem
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount
from tables.blackjack.side_bets.bets import MOST_SIDE_BETS, SIDE_BETS, as_written
from tables.wording.problems import explain

from ..settings.block import Block, Path, part_of
from ..settings.groups import SIDE_BETS as GROUP
from ..settings.typed import Typed, field_at
from .controls import CONTROLS
from .naming import can_name_a_bet, new_name
from .page import builder_context
from .slots import BetSlot, LineSlot, slots_in

# Never typed in: it carries the fault of having too many.
_ALL = "side_bets"
# The names that the editor opened with. A new bet never takes that of one just removed.
_SEEN = "bets_seen"
# The engine words these for a rules file.
_REWORDED = {
    Problem.KIND_BESIDE_RANKS: _(
        "This cannot go with certain ranks. For a pair of queens, type the ranks Q Q."
    ),
    Problem.NOT_FOR_THESE_CARDS: _(
        "This does not fit the cards that the bet looks at. Remove it, or choose other cards."
    ),
    Problem.NOT_A_SPAN: _("The second number is below the first."),
    Problem.STEP_LEFT_OUT: _(
        "A step that follows one of your rules is missing. Put it back, or change that rule."
    ),
}


def explain_in_editor(error: BlackjackError) -> str:
    return str(_REWORDED.get(error.problem) or explain(error))


def values_of_built_bets(house: House) -> dict[str, object]:
    built = [bet for bet in house.rules.side_bets.values() if bet.is_house_built]
    values: dict[str, object] = {_SEEN: " ".join(as_written(bet.name) for bet in built)}
    for number, bet in enumerate(built, 1):
        values |= BetSlot(field_at("bets", number)).initial(bet, house.side_bet_limits[bet.name])
    return values


class BuiltBets(Block):
    template = "houserules/builder/builder.html"

    def __init__(self, field_names: Iterable[str]) -> None:
        super().__init__(GROUP, [])
        self.bets = slots_in(field_names)

    def fields(self) -> dict[str, forms.Field]:
        return {
            _ALL: forms.Field(label=GROUP.title, required=False),
            _SEEN: forms.CharField(required=False, widget=forms.HiddenInput),
            **{name: field for bet in self.bets for name, field in bet.fields().items()},
        }

    def written(self, typed: Typed) -> dict[Path, object]:
        named = list(self._by_name(typed).items())
        if _ALL in typed.set_aside:
            named = named[: MOST_SIDE_BETS - len(SIDE_BETS)]
        written: dict[Path, object] = {}
        for name, bet in named:
            written["side_bets", name] = bet.written(typed)
            for end in ("min", "max"):
                written["side_bet_limits", name, end] = format_amount(typed.limit(bet.at(end), end))
        return written

    def field_at_fault(self, typed: Typed, error: BlackjackError) -> str | None:
        match error.where:
            case ("side_bets" | "side_bet_limits", str(name), *within) if name not in SIDE_BETS:
                return _field_of_bet(self._by_name(typed)[as_written(name)], within, typed, error)
        return None

    def context(self, form: forms.Form) -> dict[str, Any]:
        return {"field": form[_ALL], "seen": form[_SEEN], **builder_context(form, self.bets)}

    def full_labels(self, form: forms.Form) -> dict[str, StrOrPromise]:
        labels: dict[str, StrOrPromise] = {}
        for place, bet in enumerate(self.bets, 1):
            untitled = gettext("Side bet %(number)s") % {"number": place}
            title = (form[bet.at("title")].value() or "").strip() or untitled
            labels |= _labels_within(title, bet.fields())
            for number, line in enumerate(bet.lines, 1):
                numbered = pgettext("a pay line", "Line %(number)s") % {"number": number}
                labels |= _labels_within(part_of(title, numbered), line.fields())
        return labels

    def _by_name(self, typed: Typed) -> dict[str, BetSlot]:
        """The same form always gives the same names, so sending it twice publishes it once."""
        keys = [typed.values.get(bet.at("key"), "") for bet in self.bets]
        taken = {*keys, *typed.values.get(_SEEN, "").split()}
        named: dict[str, BetSlot] = {}
        for key, bet in zip(keys, self.bets, strict=True):
            is_kept = can_name_a_bet(key) and key not in named
            named[key if is_kept else new_name(bet.title(typed), {*taken, *named})] = bet
        return named


def _labels_within(
    whole: StrOrPromise, fields: Mapping[str, forms.Field]
) -> dict[str, StrOrPromise]:
    return {name: part_of(whole, f.label) if f.label else whole for name, f in fields.items()}


def _field_of_bet(bet: BetSlot, within: list[Any], typed: Typed, error: BlackjackError) -> str:
    match within:
        case ["lines", int(place), *rest]:
            line = bet.lines[place - 1]
            return line.at(rest[0]) if rest else _field_of_line(line, typed, error)
        case ["title" | "cards" | "min" | "max" as part]:
            return bet.at(part)
    return bet.name


def _field_of_line(line: LineSlot, typed: Typed, error: BlackjackError) -> str:
    match error.problem:
        case Problem.UNKNOWN_KEY:
            return line.at(next(key for key in line.conditions if _is_unknown(line, key, typed)))
        case Problem.NOT_FOR_THESE_CARDS:
            return line.at(error.params["key"])
        case Problem.KIND_BESIDE_RANKS:
            return line.at("of_a_kind")
    return line.name


def _is_unknown(line: LineSlot, key: str, typed: Typed) -> bool:
    return key not in CONTROLS and line.at(key) in typed.values
