"""Refusals of a rules file that guess what its writer meant."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from ..errors import MalformedError, Problem, quoted
from ..house.conduct import PROCEDURE_SETTINGS
from ..house.house_rules import ALL_SETTINGS, CALLS
from ..side_bets.written import CONDITIONS
from .kinds import Flag, Keyed, OptionalPayout, Text, WholeNumber, means_off
from .spelling import half_width

ABOUT = Keyed({"name": Text(), "note": Text()})
FILE_KEYS = {**ABOUT.kinds, **ALL_SETTINGS.kinds}
FLAGS = frozenset(ALL_SETTINGS.keys_of(Flag))
# Stricter than difflib's own, since a wrong guess is worse than none.
_LEAST_LIKENESS = 0.7
# Other words for the keys of a side bet and of its lines.
_MEANT = {"name": "title", "title": "name", "odds": "pays", "payout": "pays", "suited": "same_suit"}
_BELOW_A_SIDE_BET = {
    **dict.fromkeys(("min", "max"), "[side_bet_limits.…]"),
    **dict.fromkeys(("pays", *CONDITIONS), "[[side_bets.….lines]]"),
}


def _headings() -> Iterator[tuple[str, str]]:
    for key, kind in PROCEDURE_SETTINGS.kinds.items():
        if isinstance(kind, Keyed):
            # `shuffle` has two homes, so it gets no guess.
            names = (name for name in (key, *kind.kinds) if name not in CALLS)
            yield from ((name, f"[procedure.{key}]") for name in names)
        else:
            yield key, "[procedure]"


_HEADINGS = dict(_headings())


def unknown_key(written: str, known: Collection[str]) -> MalformedError:
    """`known` holds the keys of the table that it was written in."""
    key = written.lower()
    if _MEANT.get(key) in known:
        return MalformedError(Problem.MISSPELT_KEY, key=quoted(written), near=quoted(_MEANT[key]))
    if "lines" in known and (heading := _BELOW_A_SIDE_BET.get(key)):
        return MalformedError(Problem.WRONG_HEADING, key=quoted(written), heading=heading)
    if key in FILE_KEYS:
        return MalformedError(Problem.MISPLACED_KEY, key=quoted(written))
    if key in _HEADINGS:
        return MalformedError(Problem.WRONG_HEADING, key=quoted(written), heading=_HEADINGS[key])
    if near := get_close_matches(key, list(map(str, known)), 1, _LEAST_LIKENESS):
        return MalformedError(Problem.MISSPELT_KEY, key=quoted(written), near=quoted(near[0]))
    return MalformedError(Problem.UNKNOWN_KEY, key=quoted(written))


def unreadable_value(line: str, table: str) -> MalformedError:
    """For a line whose value is not TOML, by the kind of value that its key takes."""
    key, _, value = half_width(line).partition("#")[0].partition("=")
    match FILE_KEYS.get(key.strip().lower()):
        # `insurance`, `even_money` and `double_for_less` are also calls, and those take text.
        case Flag() if table not in ("calls", "procedure"):
            return MalformedError(Problem.NOT_A_BARE_FLAG, value=quoted(line))
        case WholeNumber():
            return MalformedError(Problem.NOT_A_BARE_NUMBER, value=quoted(line))
        case OptionalPayout() if means_off(value):
            return MalformedError(Problem.PREMIUM_NOT_LEFT_OUT, value=quoted(value.strip()))
    return MalformedError(Problem.NOT_A_TOML_VALUE, value=quoted(line))
