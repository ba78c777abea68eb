"""Settings as a person wrote them, in the one spelling that the engine's readers take."""

import re
from collections.abc import Callable, Iterable, Mapping

from ..errors import MalformedError, Problem, quoted
from ..house.conduct import CHOICES as PROCEDURE_CHOICES
from ..house.conduct import FloorCall
from ..house.house_rules import CALLS
from ..house.irregularities import IN_SETS
from ..money import format_amount, parse_amount
from ..premiums import PREMIUMS
from ..reading import Reader, at, list_of, mapping
from ..rules import CHOICES
from ..side_bets.bets import SIDE_BETS
from .hints import FLAGS, WHOLE_NUMBERS, means_off, unknown_key
from .spelling import half_width, tidy_odds

_DIGITS = re.compile("[0-9]{1,18}")


def _as_given(value: object) -> object:
    return value


def _text(tidy: Callable[[str], str]) -> Reader[object]:
    return lambda value: tidy(value) if isinstance(value, str) else value


_odds = _text(tidy_odds)
_word = _text(lambda word: half_width(word).strip().lower())
_trimmed = _text(lambda text: half_width(text).strip())


def _amount(value: object) -> str:
    return format_amount(parse_amount(_trimmed(value)))


def _flag(value: object) -> object:
    word = _word(value)
    return word == "true" if word in ("true", "false") else value


def _whole_number(value: object) -> object:
    digits = _trimmed(value)
    return int(digits) if isinstance(digits, str) and _DIGITS.fullmatch(digits) else value


def _premium(value: object) -> object:
    if means_off(value):
        raise MalformedError(Problem.PREMIUM_NOT_LEFT_OUT, value=quoted(value))
    return _odds(value)


def _table(tidiers: Mapping[str, Reader[object]]) -> Callable[[object], dict[str, object]]:
    def tidy(value: object) -> dict[str, object]:
        tidied: dict[str, object] = {}
        for written, item in mapping(value).items():
            key = written.lower()
            if key not in tidiers:
                raise unknown_key(written, tidiers)
            if key in tidied:
                raise MalformedError(Problem.REPEATED_KEY, key=quoted(key))
            with at(key):
                tidied[key] = tidiers[key](item)
        return tidied

    return tidy


def _chips(value: object) -> list[dict[str, object]]:
    return list(list_of(_table({"value": _amount, "color": _word}))(value))


def _calls(names: Iterable[str], tidier: Reader[object]) -> Reader[object]:
    tidy_table = _table(dict.fromkeys(names, tidier))

    def tidy(value: object) -> dict[str, object]:
        for written, call in mapping(value).items():
            # The setting that shares a call's name.
            if written.lower() in FLAGS and isinstance(_flag(call), bool):
                raise MalformedError(Problem.MISPLACED_KEY, key=quoted(written))
        return tidy_table(value)

    return tidy


_procedure = _table(
    {
        **dict.fromkeys(PROCEDURE_CHOICES, _word),
        "remedies": _table(dict.fromkeys(IN_SETS, _word)),
        "floor_calls": _calls(FloorCall, _word),
    }
)

tidy_settings = _table(
    {
        **dict.fromkeys(FLAGS, _flag),
        **dict.fromkeys(WHOLE_NUMBERS, _whole_number),
        **dict.fromkeys(CHOICES, _word),
        **dict.fromkeys(PREMIUMS, _premium),
        "blackjack_pays": _odds,
        **dict.fromkeys(("min_bet", "max_bet", "smallest_chip", "bet_step"), _amount),
        **dict.fromkeys(("name", "note", "currency"), _as_given),
        "side_bets": _table(
            {bet: _table(dict.fromkeys(SIDE_BETS[bet].pay_table, _odds)) for bet in SIDE_BETS}
        ),
        "side_bet_limits": _table(
            dict.fromkeys(SIDE_BETS, _table({"min": _amount, "max": _amount}))
        ),
        "chips": _chips,
        "calls": _calls(CALLS, _as_given),
        "procedure": _procedure,
    }
)
