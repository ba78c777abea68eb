"""Readers for the plain values that JSON and TOML give. Each raises MalformedError."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from .errors import BlackjackError, MalformedError, Problem, quoted

T = TypeVar("T")
Word = TypeVar("Word", bound=str | int)
Reader = Callable[[object], T]


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Name the place of any error raised inside."""
    try:
        yield
    except BlackjackError as error:
        error.within(*path)
        raise


def text(value: object) -> str:
    if not isinstance(value, str):
        raise MalformedError(Problem.NOT_TEXT, value=quoted(value))
    return value


def mapping(value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise MalformedError(Problem.NOT_A_TABLE, value=quoted(value))
    return value


def one_of(*words: Word) -> Reader[Word]:
    def read(value: object) -> Word:
        for word in words:
            if word == value:
                return word
        allowed = ", ".join(map(str, words))
        raise MalformedError(Problem.NOT_ONE_OF, value=quoted(value), allowed=allowed)

    return read


def optional(reader: Reader[T]) -> Reader[T | None]:
    return lambda value: None if value is None else reader(value)


def list_of(reader: Reader[T]) -> Reader[tuple[T, ...]]:
    def read(value: object) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise MalformedError(Problem.NOT_A_LIST, value=quoted(value))
        items = []
        for number, item in enumerate(value, 1):
            with at(number):
                items.append(reader(item))
        return tuple(items)

    return read


def record(
    value: object, readers: Mapping[str, Reader[object]], required: Collection[str] = ()
) -> dict[str, Any]:
    """Read each key with its own reader, refusing unknown and missing keys by name."""
    fields = {}
    for key, item in mapping(value).items():
        if key not in readers:
            raise MalformedError(Problem.UNKNOWN_KEY, key=quoted(key))
        with at(key):
            fields[key] = readers[key](item)
    for key in required:
        if key not in fields:
            raise MalformedError(Problem.MISSING_KEY, key=quoted(key))
    return fields
