"""Settings as a person wrote them, in the one spelling that the engine's readers take."""

from collections.abc import Callable, Mapping

from .errors import MalformedError, Problem, quoted
from .house import CALLS
from .money import format_amount, parse_amount
from .reading import Reader, at, list_of, mapping
from .rules import CHOICES, PREMIUMS, READERS
from .side_bets import LINES, SideBet
from .spelling import half_width, tidy_odds


def _as_given(value: object) -> object:
    return value


def _text(tidy: Callable[[str], str]) -> Reader[object]:
    return lambda value: tidy(value) if isinstance(value, str) else value


_odds = _text(tidy_odds)
_word = _text(lambda word: half_width(word).strip().lower())
_trimmed = _text(lambda text: half_width(text).strip())


def _amount(value: object) -> str:
    return format_amount(parse_amount(_trimmed(value)))


def _unquoted(value: object) -> object:
    """Refused here, since "'true' is neither true nor false" would help nobody."""
    word = _word(value)
    if isinstance(word, str) and (word in {"true", "false"} or word.isdecimal()):
        raise MalformedError(Problem.NEEDLESS_QUOTES, value=quoted(value))
    return value


def _table(tidiers: Mapping[str, Reader[object]]) -> Callable[[object], dict[str, object]]:
    def tidy(value: object) -> dict[str, object]:
        tidied: dict[str, object] = {}
        for written, item in mapping(value).items():
            key = written.lower()
            if key not in tidiers:
                raise MalformedError(Problem.UNKNOWN_KEY, key=quoted(written))
            if key in tidied:
                raise MalformedError(Problem.REPEATED_KEY, key=quoted(key))
            with at(key):
                tidied[key] = tidiers[key](item)
        return tidied

    return tidy


def _chips(value: object) -> list[dict[str, object]]:
    return list(list_of(_table({"value": _amount, "color": _word}))(value))


tidy_settings = _table(
    {
        # The flags and the whole numbers; the keys below replace the others.
        **dict.fromkeys(
            (*READERS, "burn", "penetration", "bet_seconds", "turn_seconds"), _unquoted
        ),
        **dict.fromkeys(CHOICES, _word),
        **dict.fromkeys(("blackjack_pays", *PREMIUMS), _odds),
        **dict.fromkeys(("min_bet", "max_bet", "smallest_chip", "bet_step"), _amount),
        **dict.fromkeys(("name", "note", "currency"), _as_given),
        "side_bets": _table({bet: _table(dict.fromkeys(LINES[bet], _odds)) for bet in SideBet}),
        "side_bet_limits": _table(dict.fromkeys(SideBet, _table({"min": _amount, "max": _amount}))),
        "chips": _chips,
        "calls": _table(dict.fromkeys(CALLS, _as_given)),
    }
)
