"""Settings as a person wrote them, in the one spelling that the engine's readers take."""

from collections.abc import Mapping
from functools import partial

from ..errors import MalformedError, Problem, quoted
from ..reading import at, list_of, mapping
from .hints import FILE_KEYS, FLAGS, unknown_key
from .kinds import Flag, Keyed, Kind, ListOf


def tidy_settings(value: object, kinds: Mapping[str, Kind] = FILE_KEYS) -> dict[str, object]:
    tidied: dict[str, object] = {}
    for written, item in mapping(value).items():
        key = written.lower()
        if key not in kinds:
            raise unknown_key(written, kinds)
        if key in tidied:
            raise MalformedError(Problem.REPEATED_KEY, key=quoted(key))
        with at(key):
            tidied[key] = _tidy(kinds[key], item)
    return tidied


def _tidy(kind: Kind, value: object) -> object:
    if isinstance(kind, ListOf):
        return list(list_of(partial(_tidy, kind.item))(value))
    if not isinstance(kind, Keyed):
        return kind.tidy(value)
    # Some calls share their names with settings, which a true or a false gives away.
    if not FLAGS.isdisjoint(kind.kinds):
        for written, item in mapping(value).items():
            if written.lower() in FLAGS and isinstance(Flag().tidy(item), bool):
                raise MalformedError(Problem.MISPLACED_KEY, key=quoted(written))
    lowered = {written.lower(): item for written, item in mapping(value).items()}
    return tidy_settings(value, kind.kinds_for(lowered))
