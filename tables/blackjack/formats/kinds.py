"""The kinds of value that a setting can have. Each reads, tidies and writes its own values.

A setting is one field of a dataclass, and `keyed_by` finds its kind from its type.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from ..errors import MalformedError, Problem, quoted
from ..money import Amount, Odds, format_amount, parse_amount
from ..reading import list_of, one_of, record, text
from .spelling import half_width, tidy_odds

_DIGITS = re.compile("[0-9]{1,18}")
_WORDS_FOR_OFF = frozenset({"", "0", "false", "no", "none", "null", "off"})


def _trimmed(value: object) -> object:
    return half_width(value).strip() if isinstance(value, str) else value


def tidy_word(value: object) -> object:
    return half_width(value).strip().lower() if isinstance(value, str) else value


def means_off(value: object) -> bool:
    return tidy_word(value) in _WORDS_FOR_OFF if isinstance(value, str) else value == 0


class Kind(ABC):
    @abstractmethod
    def read(self, value: object) -> Any:
        """From what JSON or TOML gives. Raises MalformedError."""

    def write(self, value: Any) -> object:
        """What `read` takes. Stored versions hold it, so it may never change."""
        return value

    def tidy(self, value: object) -> object:
        """From what a person wrote in a rules file to the one spelling that `read` takes."""
        return value


class Flag(Kind):
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise MalformedError(Problem.NOT_A_FLAG, value=quoted(value))
        return value

    def tidy(self, value: object) -> object:
        word = tidy_word(value)
        return word == "true" if word in ("true", "false") else value


@dataclass(frozen=True)
class WholeNumber(Kind):
    least: int
    most: int

    def read(self, value: object) -> int:
        least, most = self.least, self.most
        if isinstance(value, int) and not isinstance(value, bool) and least <= value <= most:
            return value
        raise MalformedError(Problem.OUT_OF_RANGE, value=quoted(value), lowest=least, highest=most)

    def tidy(self, value: object) -> object:
        digits = _trimmed(value)
        return int(digits) if isinstance(digits, str) and _DIGITS.fullmatch(digits) else value


@dataclass(frozen=True)
class Choice(Kind):
    """One of some words or numbers."""

    values: tuple[str | int, ...]

    def read(self, value: object) -> str | int:
        return one_of(*self.values)(value)

    def write(self, value: str | int) -> object:
        return value.value if isinstance(value, Enum) else value

    def tidy(self, value: object) -> object:
        return self.spelt(tidy_word(value))

    def spelt(self, word: object) -> object:
        """The value with this spelling, such as 2 for "2". Anything else is left to be refused."""
        return next((self.write(value) for value in self.values if str(value) == word), word)


class Text(Kind):
    def read(self, value: object) -> str:
        return text(value)


@dataclass(frozen=True)
class ShortText(Kind):
    most: int

    def read(self, value: object) -> str:
        words = " ".join(text(value).split())
        if len(words) > self.most or not words.isprintable():
            raise MalformedError(Problem.NOT_SHORT_TEXT, value=quoted(value), longest=self.most)
        return words


class Money(Kind):
    def read(self, value: object) -> Amount | None:
        amount = parse_amount(value)
        if amount <= 0:
            raise MalformedError(Problem.NOT_POSITIVE, amount=format_amount(amount))
        return amount

    def write(self, value: Amount) -> str:
        return format_amount(value)

    def tidy(self, value: object) -> str:
        return format_amount(parse_amount(_trimmed(value)))


class OptionalMoney(Money):
    def read(self, value: object) -> Amount | None:
        return None if value is None else super().read(value)


class Payout(Kind):
    def read(self, value: object) -> Odds | None:
        return Odds.parse(value)

    def write(self, value: Odds) -> str:
        return str(value)

    def tidy(self, value: object) -> object:
        return tidy_odds(value) if isinstance(value, str) else value


class OptionalPayout(Payout):
    """It is off when its key is left out."""

    def read(self, value: object) -> Odds | None:
        return None if value is None else super().read(value)

    def tidy(self, value: object) -> object:
        if means_off(value):
            raise MalformedError(Problem.PREMIUM_NOT_LEFT_OUT, value=quoted(value))
        return super().tidy(value)


class Keyed(Kind):
    """Keys that each have a kind. What is read is in the order of `kinds`."""

    def __init__(self, kinds: Mapping[Any, Kind], required: Collection[str] = ()) -> None:
        self.kinds, self.required = kinds, required
        self._readers = {key: kind.read for key, kind in kinds.items()}

    def read(self, value: object) -> Any:
        given = record(value, self._readers, self.required)
        return {key: given[key] for key in self.kinds if key in given}

    def write(self, value: Any) -> dict[str, object]:
        """From a mapping, or from the dataclass that declares the settings."""
        if not isinstance(value, Mapping):
            value = {key: getattr(value, key) for key in self.kinds}
        return {
            str(key): self.kinds[key].write(item) for key, item in value.items() if item is not None
        }

    def kinds_for(self, value: object) -> Mapping[Any, Kind]:
        """For a table whose keys are not all known beforehand."""
        return self.kinds

    def kind_at(self, path: Sequence[str]) -> Kind:
        kind = self.kinds[path[0]]
        return kind.kind_at(path[1:]) if path[1:] and isinstance(kind, Keyed) else kind

    def keys_of(self, sort: type[Kind]) -> list[str]:
        return [key for key, kind in self.kinds.items() if isinstance(kind, sort)]


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind

    def read(self, value: object) -> Any:
        return list_of(self.item.read)(value)

    def write(self, value: Any) -> list[Any]:
        return [self.item.write(item) for item in value]


_PLAIN_TYPES: dict[object, Kind] = {bool: Flag(), Odds: Payout(), Odds | None: OptionalPayout()}


def keyed_by(settings: type, *, leaving_out: Collection[str] = ()) -> Keyed:
    """A dataclass's fields. A flag, odds or a `Literal` needs no more; others are `Annotated`."""
    declared = (each for each in fields(settings) if each.name not in leaving_out)
    return Keyed({each.name: _kind_of(each.type) for each in declared})


def _kind_of(declared: object) -> Kind:
    if get_origin(declared) is Annotated:
        kind: Kind = get_args(declared)[1]
        return kind
    if get_origin(declared) is Literal:
        return Choice(get_args(declared))
    return _PLAIN_TYPES[declared]
