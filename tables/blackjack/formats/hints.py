"""Refusals of a rules file that guess what its writer meant."""

from collections.abc import Collection
from difflib import get_close_matches

from ..errors import MalformedError, Problem, quoted
from ..house.conduct import CHOICES as PROCEDURE_CHOICES
from ..house.conduct import FloorCall
from ..house.house_rules import CALLS, HOUSE_READERS
from ..house.irregularities import IN_SETS
from ..premiums import PREMIUMS
from ..reading import flag
from ..rules import READERS
from .spelling import half_width

FLAGS = frozenset(key for key, reader in READERS.items() if reader is flag)
WHOLE_NUMBERS = ("decks", "max_split_hands", "burn", "penetration", "bet_seconds", "turn_seconds")
_TOP_KEYS = frozenset({*READERS, *HOUSE_READERS, "name", "note"})
_HEADINGS: dict[str, str] = {
    **dict.fromkeys(PROCEDURE_CHOICES, "[procedure]"),
    "remedies": "[procedure.remedies]",
    "floor_calls": "[procedure.floor_calls]",
    **dict.fromkeys(IN_SETS, "[procedure.remedies]"),
    # `shuffle` has two homes, so it gets no guess.
    **{call: "[procedure.floor_calls]" for call in FloorCall if call not in CALLS},
}
_WORDS_FOR_OFF = frozenset({"", "0", "false", "no", "none", "null", "off"})
# Stricter than difflib's own, since a wrong guess is worse than none.
_LEAST_LIKENESS = 0.7


def unknown_key(written: str, known: Collection[str]) -> MalformedError:
    """`known` holds the keys of the table that it was written in."""
    key = written.lower()
    if key in _TOP_KEYS:
        return MalformedError(Problem.MISPLACED_KEY, key=quoted(written))
    if key in _HEADINGS:
        return MalformedError(Problem.WRONG_HEADING, key=quoted(written), heading=_HEADINGS[key])
    if near := get_close_matches(key, list(map(str, known)), 1, _LEAST_LIKENESS):
        return MalformedError(Problem.MISSPELT_KEY, key=quoted(written), near=quoted(near[0]))
    return MalformedError(Problem.UNKNOWN_KEY, key=quoted(written))


def means_off(value: object) -> bool:
    if isinstance(value, str):
        return half_width(value).strip().lower() in _WORDS_FOR_OFF
    return value == 0


def unreadable_value(line: str, table: str) -> MalformedError:
    """For a line whose value is not TOML, by the kind of value that its key takes."""
    key, _, value = half_width(line).partition("#")[0].partition("=")
    key = key.strip().lower()
    # `insurance`, `even_money` and `double_for_less` are also calls, and those take text.
    if key in FLAGS and table not in ("calls", "procedure"):
        return MalformedError(Problem.NOT_A_BARE_FLAG, value=quoted(line))
    if key in WHOLE_NUMBERS:
        return MalformedError(Problem.NOT_A_BARE_NUMBER, value=quoted(line))
    if key in PREMIUMS and means_off(value):
        return MalformedError(Problem.PREMIUM_NOT_LEFT_OUT, value=quoted(value.strip()))
    return MalformedError(Problem.NOT_A_TOML_VALUE, value=quoted(line))
