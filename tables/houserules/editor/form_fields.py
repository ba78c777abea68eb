"""The editor's fields, and what they hold for a given house."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.house_rules import BURN, LONGEST_CALL, House
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import CHOICES, DECKS, SPLIT_HANDS
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.lib.amounts import AmountField
from tables.wording.calls import STOCK_CALLS
from tables.wording.names import WAGERS
from tables.wording.side_bets import SIDE_BET_WORDS

from ..labels import SETTINGS, SIDE_LIMITS, call_label
from .field_names import CALL_FIELDS, CHIP_ROWS, chip_fields, limit_fields, line_fields, switch_of
from .fields import OddsField, WholeNumberField
from .procedure_fields import procedure_fields, procedure_values

AMOUNTS = ("min_bet", "max_bet", "bet_step", "smallest_chip")
_SHORT_RANGES = {"decks": DECKS, "max_split_hands": SPLIT_HANDS, "burn": BURN}
_NEW_CHIP_COLOR = "#2f6fc4"


def house_fields() -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for key, setting in SETTINGS.items():
        field = fields[key] = _field_for(key)
        field.label, field.help_text = setting.label, setting.help
        if key in PREMIUMS:
            fields[switch_of(key)] = field
            fields[key] = OddsField(label=_("Odds"))
    for bet in SIDE_BETS:
        fields[switch_of(bet)] = forms.BooleanField(
            label=WAGERS[bet], help_text=SIDE_BET_WORDS[bet].for_editor, required=False
        )
        for line, name in line_fields(bet).items():
            fields[name] = OddsField(label=SIDE_BET_WORDS[bet].lines[line].name, required=False)
        for end, name in limit_fields(bet).items():
            fields[name] = AmountField(label=SIDE_LIMITS[end], required=False)
    # Never typed in: it carries the faults of the set as a whole.
    fields["chips"] = forms.Field(label=_("Chip set"), required=False)
    for value, color in map(chip_fields, CHIP_ROWS):
        fields[value] = AmountField(label=_("Chip value"), required=False)
        fields[color] = forms.Field(label=_("Chip colour"), required=False, initial=_NEW_CHIP_COLOR)
        fields[color].widget = forms.ColorInput()
    for call, name in CALL_FIELDS.items():
        hints = {"placeholder": STOCK_CALLS[call].english, "maxlength": LONGEST_CALL}
        fields[name] = forms.CharField(
            label=call_label(call), required=False, widget=forms.TextInput(hints)
        )
    return fields | procedure_fields()


def _field_for(key: str) -> forms.Field:
    if key in AMOUNTS:
        return AmountField(required=key != "bet_step")
    if key == "currency":
        return forms.CharField(required=False)
    if key in _SHORT_RANGES:
        least, most = _SHORT_RANGES[key]
        numbers = [(number, number) for number in range(least, most + 1)]
        return WholeNumberField(widget=forms.Select(choices=numbers))
    if labels := SETTINGS[key].choices:
        words = [(word, labels[word]) for word in CHOICES[key]]
        return forms.Field(widget=forms.RadioSelect(choices=words))
    if key in ("penetration", "bet_seconds", "turn_seconds"):
        return WholeNumberField()
    if key == "blackjack_pays":
        return OddsField()
    return forms.BooleanField(required=False)


def value_of(house: House, key: str) -> Any:
    return getattr(house.rules if hasattr(house.rules, key) else house, key)


def initial_values(house: House) -> dict[str, object]:
    """Whatever is off holds its usual odds, ready to be switched on."""
    rules, written = house.rules, house.to_mapping()
    values: dict[str, object] = {name: str(each.usual_odds) for name, each in PREMIUMS.items()}
    values |= {key: written[key] for key in SETTINGS if key in written}
    values |= {key: value_of(house, key) for key in AMOUNTS}
    if house.bet_step == rules.smallest_chip:
        # So that it follows a change of the smallest chip.
        values["bet_step"] = None
    values |= {CALL_FIELDS[call]: words for call, words in house.calls.items()}
    values |= {switch_of(name): name in rules.premiums for name in PREMIUMS}
    for bet in SIDE_BETS:
        values[switch_of(bet)] = bet in rules.side_bets
        pay_table = rules.side_bets.get(bet, SIDE_BETS[bet]).pay_table
        values |= {name: str(pay_table.get(line, "")) for line, name in line_fields(bet).items()}
        if limits := house.side_bet_limits.get(bet):
            names = limit_fields(bet)
            values |= {names["min"]: limits.least, names["max"]: limits.most}
    for row, chip in zip(CHIP_ROWS, house.chips.chips, strict=False):
        values |= zip(chip_fields(row), chip, strict=True)
    return values | procedure_values(house.procedure)
